#include "tests/fuzz/targets.hpp"

#include <algorithm>

#include "client/export.hpp"
#include "client/model/input.hpp"
#include "client/model/sitting.hpp"
#include "client/model/stats.hpp"
#include "client/model/wording.hpp"
#include "client/plain/keyboard.hpp"
#include "client/plain/layout.hpp"
#include "common/text.hpp"
#include "protocol/codec.hpp"
#include "protocol/line_buffer.hpp"
#include "tests/support/require.hpp"

namespace ttt {
namespace {

// In reads whose size the input decides, so that lines are cut in many places.
void for_each_line(std::string_view bytes, std::size_t limit, auto visit) {
    LineBuffer buffer(limit);
    const std::size_t read_size = 1 + (bytes.size() % 97);
    for (std::size_t start = 0; start < bytes.size() && !buffer.overflowed(); start += read_size) {
        buffer.append(bytes.substr(start, read_size));
        while (const auto line = buffer.next_line()) {
            require(!line->empty() && line->size() <= limit && line->find('\n') == std::string_view::npos,
                    "a bad line");
            visit(*line);
        }
    }
}

void require_printable(std::string text) {
    std::erase(text, '\n');
    require(printable(text) == text, "a control character got through");
}

void check_name(std::string_view text) {
    if (const auto name = parse_name(text)) {
        require_printable(name->text);
        require(*parse_name(name->text) == *name, "a name changes when it is parsed again");
        require(name->key.find('(') == std::string::npos, "a name could pass for a computer's or a guest's");
    }
}

}  // namespace

void fuzz_request(std::string_view bytes) {
    for_each_line(bytes, max_request_bytes, [](std::string_view line) {
        const auto [id, request] = decode_request(line);
        std::string reply;
        append_line(reply, encode(Error{ErrorCode::bad_request, request ? "" : request.error().message}), id);
        require(decode_message(reply).value().id == id, "an id doesn't come back");
        if (request) {
            const std::string encoded = encode(*request);
            require(encode(*decode_request(encoded).request) == encoded, "a request changes in a round trip");
            if (const auto* hello = std::get_if<request::Hello>(&*request)) {
                check_name(hello->name);
            }
        }
    });
}

void fuzz_message(std::string_view bytes) {
    std::optional<State> before;
    Sitting sitting;
    for_each_line(bytes, max_message_bytes, [&](std::string_view line) {
        const auto decoded = decode_message(line);
        if (!decoded) {
            return;
        }
        const std::string encoded = encode(decoded->message);
        require_printable(encoded);
        require(encode(decode_message(encoded).value().message) == encoded,
                "a message changes in a round trip");
        if (const auto* state = std::get_if<State>(&decoded->message)) {
            require_printable(lay_out(match_screen(before ? &*before : nullptr, *state, "Ada", 1)));
            sitting.count_between(before.value_or(*state), *state);
            before = *state;
        } else if (const auto* stats = std::get_if<Stats>(&decoded->message)) {
            require_printable(lay_out(stats_page(*stats)) + players_as_csv(stats->players));
        }
    });
}

void fuzz_input(std::string_view bytes) {
    Keyboard keyboard;
    keyboard.feed(bytes);
    keyboard.end();
    for (; const auto line = keyboard.peek(); keyboard.drop()) {
        require_printable(*line);
        if (const auto numbers = parse_coordinates(*line, 15, 1)) {
            require(std::ranges::all_of(*numbers, [](int number) { return number >= 0 && number < 15; }),
                    "off the board");
            require(!parse_command(*line), "a line is both a move and a command");
        }
        if (const auto token = parse_recovery_code(*line)) {
            require(is_valid_token(*token) && *parse_recovery_code(recovery_code_of(*token)) == *token,
                    "a bad token");
        }
        if (const auto address = parse_address(*line)) {
            require(parse_address(address->text())->text() == address->text(),
                    "an address changes in a round trip");
        }
        find_entry({{"1", "online", ""}, {"2", "other", ""}}, *line);
        check_name(*line);
    }
}

}  // namespace ttt
