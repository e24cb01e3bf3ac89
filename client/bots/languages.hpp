#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/match.hpp"

// The lines sent to a program and read from it, in our own protocol, in CodinGame's and in Gomocup's.
namespace ttt::client {

// The line that tells the mover of its turn. In it, whoever began the round is X.
std::string turn_line(const State& state, int ms_left);

// Accepts "ROW COL" and nothing else. The cell may be off the board.
std::optional<Position> parse_move_line(std::string_view line);

// Accepts a move, or a side: "X" or "O".
std::optional<Decision> parse_swap2_line(std::string_view line);

namespace codingame {

bool can_play(const Settings& settings);

// The opponent's last move, the number of legal moves, and those, each on a line.
std::string turn_lines(const State& state);

// Accepts "ROW COL", with any message after it.
std::optional<Position> parse_answer(std::string_view line);

inline constexpr std::string_view started_too_late =
    "was started during the round, which CodinGame's protocol can't catch up with";

}  // namespace codingame

namespace gomocup {

bool can_play(const Settings& settings);

// What an engine is told before its first move.
std::string limits_lines(const Settings& settings, int memory_mib);

// Asks for a move. `known` is the board as the engine last saw it.
std::string move_request(const State& state, const Board& known, int ms_left);

// Asks for the first three stones, or for what to do about three or five. `with_sides` writes the stones as
// BOARD has them.
std::string swap2_request(const State& state, int ms_left, bool with_sides);

// The stones of an answer to that request, of which SWAP has none. Nothing for any other line.
std::optional<std::vector<Position>> parse_swap2_reply(std::string_view line);

struct Reply {
    enum class Kind : std::uint8_t { ok, error, move, suggestion };

    Kind kind = Kind::ok;
    Position cell;
};

// Nothing for a line that needs no attention, such as MESSAGE.
std::optional<Reply> parse_reply(std::string_view line);

std::string acceptance_of(Position suggestion);

}  // namespace gomocup
}  // namespace ttt::client
