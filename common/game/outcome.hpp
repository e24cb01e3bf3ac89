#pragma once

#include <cstdint>
#include <optional>

#include "common/game/board.hpp"

namespace ttt {

enum class Reason : std::uint8_t {
    line,     // a round was won
    full,     // no move was left: a tie, unless the variant counts small boards
    dead,     // a round was tied early
    score,    // a match was played to its end
    resign,   // the loser gave up
    time,     // the loser's clock ran out
    abandon,  // the loser stayed away
    abort,    // called off: no winner, and the round isn't counted
    unknown,
};

constexpr auto spellings(Reason /*tag*/) {
    return spelled("line", "full", "dead", "score", "resign", "time", "abandon", "abort");
}

// Whether something other than a move ended the round or the match.
constexpr bool is_cut_short(Reason reason) {
    return reason == Reason::resign || reason == Reason::time || reason == Reason::abandon ||
           reason == Reason::abort;
}

// How a round or a match ended.
struct Outcome {
    std::optional<Symbol> winner;
    Reason reason = Reason::abort;

    bool operator==(const Outcome&) const = default;
};

inline constexpr Outcome agreed_tie{std::nullopt, Reason::dead};
inline constexpr Outcome double_forfeit{std::nullopt, Reason::resign};
inline constexpr Outcome called_off{std::nullopt, Reason::abort};

}  // namespace ttt
