#include <algorithm>

#include "common/game/game.hpp"
#include "common/game/rules.hpp"

namespace ttt {
namespace {

constexpr std::size_t max_marks = 6;  // three of each player's, which are always the game's last moves
constexpr std::size_t max_moves = 100;

constexpr int times_that_tie = 3;

// How often the position has occurred with the same ages of marks and the same mover, including this time.
int times_seen(std::span<const Position> moves) {
    int times = 0;
    for (std::size_t end = moves.size(); end >= max_marks; end -= 2) {
        times += std::ranges::equal(moves.first(end).last(max_marks), moves.last(max_marks)) ? 1 : 0;
    }
    return times;
}

class Vanishing final : public VariantRules {
public:
    Vanishing()
        : VariantRules({.shortcut = "v",
                        .label = "Only your last three marks stay",
                        .boards = {.largest = 3,
                                   .win = 3,
                                   .has_early_tie = false,
                                   .in_words = "Vanishing is played on size 3, with 3 in a row."},
                        .legend = {"* is a free cell. The mark that is about to go still blocks its cell."},
                        .max_marks = max_marks,
                        .max_moves = max_moves}) {}

    std::string goal(int /*win*/) const override { return "Vanishing: 3 in a row wins"; }

    std::vector<std::string> explanation(int /*win*/) const override {
        return {"Vanishing: you keep 3 marks. As you place a fourth, your oldest (~) goes.",
                "3 in a line win. The same position 3 times, or 100 moves, is a tie."};
    }

    std::optional<Outcome> outcome(const Game& game) const override {
        if (longest_run_through(game.board(), game.moves().back()) == 3) {
            return Outcome{other(game.mover()), Reason::line};
        }
        if (game.moves().size() == max_moves || times_seen(game.moves()) == times_that_tie) {
            return Outcome{std::nullopt, Reason::dead};
        }
        return std::nullopt;
    }

    std::vector<Position> line(const Game& game) const override { return classic_rules().line(game); }
};

}  // namespace

const VariantRules& vanishing_rules() {
    static const Vanishing rules;
    return rules;
}

}  // namespace ttt
