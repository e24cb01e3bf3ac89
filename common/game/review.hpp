#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "common/game/board.hpp"
#include "common/game/outcome.hpp"

namespace ttt {

// The best that a player can make of a position against perfect play.
enum class Prospect : std::uint8_t { loss, tie, win };

constexpr auto spellings(Prospect /*tag*/) {
    return spelled("loss", "tie", "win");
}

constexpr Prospect prospect_for(Symbol side, const Outcome& outcome) {
    if (!outcome.winner) {
        return Prospect::tie;
    }
    return outcome.winner == side ? Prospect::win : Prospect::loss;
}

constexpr std::optional<Prospect> for_the_other(std::optional<Prospect> prospect) {
    if (!prospect || prospect == Prospect::tie) {
        return prospect;
    }
    return prospect == Prospect::win ? Prospect::loss : Prospect::win;
}

// What a search makes of a position, for the mover.
struct Analysis {
    static constexpr std::string_view type = "analysis";
    static constexpr std::size_t max_line = 9;

    Position best;
    std::vector<Position> line;       // the best move, and what is likely to follow
    double score = 0.5;               // the expected result, with a tie as half a win
    std::optional<Prospect> outcome;  // if it is proved

    // `plies_to_win` and `safe_plies` aren't sent to clients.
    int plies_to_win = 0;  // at most, if a win is proved; 0 if that isn't known
    int safe_plies = 0;    // within which the best move certainly doesn't lose

    // Keeps the score off 0 and 1, which only a proof gives.
    void estimate(double chance) { score = std::clamp(std::round(chance * 100), 1.0, 99.0) / 100; }

    void prove(Prospect prospect) {
        outcome = prospect;
        score = static_cast<int>(prospect) / 2.0;
    }
};

// How a move worsened its maker's prospect. A prospect that analysis hasn't proved is left empty.
struct Mistake {
    std::optional<Prospect> before;
    std::optional<Prospect> after;
    std::vector<Position> better;

    bool operator==(const Mistake&) const = default;
};

// A turning point: one of the few moves of a game that lost the most score.
struct Turning {
    double before = 0.5;         // the score, with the best move
    std::vector<Position> line;  // the best move, and what follows it
    std::optional<Prospect> proved_before;
    std::optional<Prospect> proved_after;

    bool operator==(const Turning&) const = default;
};

struct MoveReview {
    std::optional<bool> blunder;  // empty where it isn't known
    std::optional<Mistake> mistake;
    std::optional<double> score;  // for the mover, after the move
    std::optional<Turning> turning;

    bool operator==(const MoveReview&) const = default;
};

}  // namespace ttt
