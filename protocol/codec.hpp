#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "common/expected.hpp"
#include "protocol/messages.hpp"
#include "protocol/requests.hpp"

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

}  // namespace ttt
