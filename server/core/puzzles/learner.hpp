#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "common/name.hpp"
#include "protocol/puzzles.hpp"

// What is kept of a player's puzzles and progress, and the changes that bring it up to date.
namespace ttt::server {

inline constexpr int rounds_searched_for_mistakes = 100;  // of each player's, the latest
inline constexpr int max_searched_rounds_kept = 500;
inline constexpr int max_own_puzzles = 200;

// Later rounds have higher keys.
struct RoundKey {
    std::int64_t match = 0;  // a `MatchKey`
    int number = 1;

    auto operator<=>(const RoundKey&) const = default;
};

// When a player's mistake comes back.
struct Repetition {
    std::optional<std::int64_t> due_at = 0;  // Unix seconds; nothing for never
    int times_solved = 0;                    // since it was last missed

    bool operator==(const Repetition&) const = default;
    bool is_due(std::int64_t now) const { return due_at && *due_at <= now; }
};

// A proved mistake, as a puzzle for whoever made it.
struct OwnPuzzle {
    Puzzle puzzle;
    Position played;
    Symbol symbol = Symbol::x;
    Repetition repetition;

    bool operator==(const OwnPuzzle&) const = default;

    // It differs from the id that the same position has in the server's set.
    std::string id() const { return "m" + puzzle.id(); }
};

// All that is stored of one player's learning.
struct Learner {
    struct OnBoard {
        std::vector<Skill> beaten;  // unaided
        std::vector<int> mistakes;  // in each of the latest games, oldest first
        PuzzleScore score;
    };

    std::vector<OwnPuzzle> own_puzzles;  // from the latest round first, and within it in order of play
    std::map<std::string, std::int64_t> days_tried;  // the last day for each puzzle of the set, by its id
    std::map<Category, OnBoard> boards;
};

// A mistake that the player has made before is due again, unless this round is the older. Beyond
// `max_own_puzzles`, those that are done with go first, and then the oldest.
struct RoundSearched {
    Name player;
    RoundKey round;
    std::optional<int> mistakes;  // nothing if the round doesn't count as a game of theirs
    std::vector<OwnPuzzle> puzzles;
};

// A verdict that counts.
struct PuzzleTried {
    Name player;
    std::string puzzle;
    Category category;
    PuzzleScore score;
    std::optional<Repetition> repetition;  // for a puzzle of the player's own
    std::int64_t day = 0;
};

}  // namespace ttt::server
