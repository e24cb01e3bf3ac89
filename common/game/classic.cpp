#include "common/game/rules.hpp"
#include "common/game/variant.hpp"

namespace ttt {
namespace {

// Enough marks in a row win, and so do more.
class Classic final : public Variant {
public:
    std::optional<Outcome> outcome(const Game& game) const override {
        const Board& board = game.board();
        if (longest_run_through(board, game.moves().back()) >= board.win_length()) {
            return Outcome{other(game.mover()), Reason::line};
        }
        if (board.free_count() == 0) {
            return Outcome{std::nullopt, Reason::full};
        }
        if (game.settings().early_tie && can_nobody_win(board, game.mover())) {
            return Outcome{std::nullopt, Reason::dead};
        }
        return std::nullopt;
    }

    std::vector<Position> line(const Game& game) const override {
        return winning_line(game.board(), other(game.mover()));
    }
};

}  // namespace

const Variant& classic_variant() {
    static const Classic classic;
    return classic;
}

}  // namespace ttt
