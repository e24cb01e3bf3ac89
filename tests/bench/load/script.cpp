#include "tests/bench/load/script.hpp"

#include <stdexcept>
#include <utility>

#include <fmt/format.h>

namespace ttt::load {
namespace {

void expect(std::string_view state, std::string_view object, std::string_view name, std::string_view wanted) {
    if (field(object, name) != wanted) {
        throw std::runtime_error(fmt::format("'{}' should be {} in {}", name, wanted, state));
    }
}

std::string quoted(std::string_view text) {
    return std::string("\"").append(text).append("\"");
}

}  // namespace

// No string in these messages holds a quote, a bracket or a comma, but for an error's text.
std::string_view field(std::string_view message, std::string_view name) {
    std::size_t start = 0;
    do {
        start = message.find(name, start + 1);
    } while (start != std::string_view::npos &&
             (message[start - 1] != '"' || message.substr(start + name.size(), 2) != "\":"));
    if (start == std::string_view::npos) {
        return {};
    }
    const std::string_view rest = message.substr(start + name.size() + 2);
    int depth = 0;
    for (std::size_t length = 0; length < rest.size(); ++length) {
        const char byte = rest[length];
        depth += static_cast<int>(byte == '[' || byte == '{') - static_cast<int>(byte == ']' || byte == '}');
        if (depth < 0 || (depth == 0 && byte == ',')) {
            return rest.substr(0, length);
        }
    }
    return {};
}

Script::Script(std::array<std::string, 2> names, int seat, int rounds)
    : names_(std::move(names)), seat_(seat), rounds_(rounds) {}

bool Script::follow(std::string_view state) {
    const bool is_anyone_away = state.find(R"("connected":false)") != std::string_view::npos;
    const bool may_repeat = std::exchange(is_interrupted_, is_anyone_away) || is_anyone_away;
    const bool is_repeat = has_begun() && may_repeat && field(state, "ply") == std::to_string(ply()) &&
                           field(state, "round") == std::to_string(round_);
    if (!has_begun()) {
        match_ = field(state, "match");
        symbols_ = field(state, "symbol") == R"("X")" ? "XO" : "OX";
    } else if (!is_repeat && is_round_over()) {
        ++round_;
        moves_ = 0;
    } else if (!is_repeat) {
        ++moves_;
    }
    check(state);
    return !is_repeat;
}

std::string Script::move_request() const {
    const Position cell = tie.at(moves_);
    return fmt::format(R"({{"type":"move","row":{},"col":{},"match":{},"ply":{}}})", cell.row, cell.col,
                       match_, ply());
}

std::string Script::board() const {
    std::string rows = R"(["***","***","***"])";
    for (int move = 0; move < moves_; ++move) {
        rows[2 + (6 * tie.at(move).row) + tie.at(move).col] = symbols_[mover_of(move)];
    }
    return rows;
}

void Script::check(std::string_view state) const {
    const auto expect_field = [&](std::string_view name, std::string_view wanted) {
        expect(state, state, name, wanted);
    };
    expect_field("match", match_);
    expect_field("round", std::to_string(round_));
    expect_field("ply", std::to_string(ply()));
    expect_field("board", board());
    expect_field("last", moves_ == 0
                             ? "null"
                             : fmt::format("[{},{}]", tie.at(moves_ - 1).row, tie.at(moves_ - 1).col));
    expect_field("turn", is_round_over() ? "null" : quoted(symbols_.substr(mover_of(moves_), 1)));
    expect_field("result", is_round_over() ? R"({"winner":null,"reason":"full","line":null})" : "null");
    expect_field("match_result", is_match_over() ? R"({"winner":null,"reason":"score"})" : "null");
    std::string_view players = field(state, "players");
    for (const int seat : {0, 1}) {
        expect(state, players, "name", quoted(names_.at(seat)));
        expect(state, players, "symbol", quoted(symbols_.substr(seat, 1)));
        expect(state, players, "score", "0");
        players.remove_prefix(players.find('}') + 1);
    }
}

}  // namespace ttt::load
