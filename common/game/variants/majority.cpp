#include "common/game/game.hpp"
#include "common/game/variants/ultimate.hpp"

namespace ttt {
namespace {

VariantTraits majority_traits() {
    VariantTraits traits = ultimate_rules().traits;
    traits.shortcut = "j";
    traits.label = "Ultimate, but with no line, more small boards win";
    traits.boards.in_words = "Majority is played on size 9, with 3 in a row.";
    traits.legend.emplace_back("If nobody makes a line of boards, whoever has won more of them wins.");
    traits.why_full = "no small board is left, and each has won as many";
    traits.counts_small_boards = true;
    return traits;
}

// Ultimate under CodinGame's rule for a game without a line.
class Majority final : public VariantRules {
public:
    Majority() : VariantRules(majority_traits()) {}

    std::string goal(int /*win*/) const override { return "3 boards in a row, or most"; }

    std::vector<std::string> explanation(int /*win*/) const override {
        return {"Majority: a line wins a small board. Win a line of boards, or else more boards.",
                ultimate_rules().explanation(3).back()};
    }

    bool allows(const Game& game, Position cell) const override {
        return ultimate_rules().allows(game, cell);
    }

    std::optional<Outcome> outcome(const Game& game) const override {
        std::optional<Outcome> outcome = ultimate_rules().outcome(game);
        if (outcome && outcome->reason == Reason::full) {
            const std::vector<std::string> boards = ultimate::small_boards(game.board());
            if (const int lead =
                    ultimate::boards_won(boards, Symbol::x) - ultimate::boards_won(boards, Symbol::o)) {
                outcome->winner = lead > 0 ? Symbol::x : Symbol::o;
            }
        }
        return outcome;
    }

    std::vector<Position> line(const Game& game) const override { return ultimate_rules().line(game); }
};

}  // namespace

const VariantRules& majority_rules() {
    static const Majority rules;
    return rules;
}

}  // namespace ttt
