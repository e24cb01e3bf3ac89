#pragma once

#include <array>
#include <string>
#include <string_view>

#include "common/game/board.hpp"

// The one game that the load generator plays, and what the server must say of it. Messages are read as
// text rather than by the server's codec: that makes the check independent, and leaves the CPU to the server.
namespace ttt::load {

inline constexpr std::array<Position, 9> tie{
    {{0, 0}, {0, 1}, {0, 2}, {1, 1}, {1, 0}, {1, 2}, {2, 1}, {2, 0}, {2, 2}}};

// The JSON text of the first field of that name, or nothing.
std::string_view field(std::string_view message, std::string_view name);

// One player's view of a match in which every round is `tie`.
class Script {
public:
    Script() = default;
    Script(std::array<std::string, 2> names, int seat, int rounds);

    // Throws unless the state is the next one, or the last one again with someone having come or gone.
    // False for such a repeat.
    bool follow(std::string_view state);

    // The next state may be a repeat.
    void reconnected() { is_interrupted_ = true; }

    int seat() const { return seat_; }
    int ply() const { return ((round_ - 1) * static_cast<int>(tie.size())) + moves_; }
    bool has_begun() const { return !match_.empty(); }
    bool is_round_over() const { return moves_ == std::ssize(tie); }
    bool is_match_over() const { return is_round_over() && round_ == rounds_; }
    bool is_own_turn() const { return has_begun() && !is_round_over() && mover_of(moves_) == seat_; }
    bool has_opponent_just_moved() const { return moves_ > 0 && mover_of(moves_ - 1) != seat_; }

    std::string move_request() const;

private:
    int mover_of(int move) const { return (round_ - 1 + move) % 2; }
    std::string board() const;
    void check(std::string_view state) const;

    std::array<std::string, 2> names_;
    int seat_ = 0;
    int rounds_ = 1;
    std::string match_;  // as JSON
    std::string symbols_;
    int round_ = 1;
    int moves_ = 0;
    bool is_interrupted_ = false;
};

}  // namespace ttt::load
