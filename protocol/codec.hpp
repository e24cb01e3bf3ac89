#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/error.hpp"
#include "protocol/wire.hpp"

namespace ttt {

// A request's `id` as JSON text, such as 7 or "a" with its quotes. Empty if there is none.
using RequestId = std::string;

struct DecodedRequest {
    RequestId id;  // found even in a bad request, wherever that is possible
    Expected<Request> request;
};

struct DecodedMessage {
    RequestId id;
    Message message;
};

// One JSON object, with no line ending.
std::string encode(const Request& request);
std::string encode(const Message& message);

// Appends an encoded object to `output` as a line, with the id if there is one. Ids are added this late
// so that a state is encoded once for all its recipients.
void append_line(std::string& output, std::string_view object, std::string_view id = {});

// Checks all that a request alone can show to be a `bad_request`.
DecodedRequest decode_request(std::string_view line);

// Passes over whatever it doesn't know. A reply that can't be read at all becomes an error, and any other
// such line gives nothing. All text in the result is printable.
std::optional<DecodedMessage> decode_message(std::string_view line);

// A short cut past the JSON library, for what nearly every request is: a flat object of small integers, ASCII
// strings without escapes, true, false and null. It gives what the library's tree would give, or else
// nothing. docs/performance.md has what it saves.
std::optional<DecodedRequest> read_simple_request(std::string_view line);

}  // namespace ttt
