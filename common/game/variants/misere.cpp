#include "common/game/game.hpp"

namespace ttt {
namespace {

// The classic game, with the winner and the loser swapped.
class Misere final : public VariantRules {
public:
    Misere()
        : VariantRules(
              {.shortcut = "m",
               .label = "Whoever makes a line loses",
               .other_spelling = "misère",
               .boards = {.largest = 4,
                          .in_words = "Misere is played on size 3, or on size 4 with 3 or 4 in a row."},
               .does_line_lose = true}) {}

    std::string goal(int win) const override { return "Misere: " + std::to_string(win) + " in a row loses"; }

    std::vector<std::string> explanation(int win) const override {
        return {"Misere: whoever gets " + std::to_string(win) + " of their own marks in a line loses.",
                "You can't pass, so leave your opponent no safe cell."};
    }

    std::optional<Outcome> outcome(const Game& game) const override {
        std::optional<Outcome> outcome = classic_rules().outcome(game);
        if (outcome && outcome->winner) {
            outcome->winner = game.mover();
        }
        return outcome;
    }

    std::vector<Position> line(const Game& game) const override { return classic_rules().line(game); }
};

}  // namespace

const VariantRules& misere_rules() {
    static const Misere rules;
    return rules;
}

}  // namespace ttt
