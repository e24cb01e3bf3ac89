#include "server/ai/review.hpp"

#include <utility>

#include "server/ai/engine/moves.hpp"
#include "server/ai/engine/threat_search.hpp"
#include "server/ai/solver/solver.hpp"
#include "server/ai/ultimate/review.hpp"

namespace ttt {
namespace {

// Says nothing if the effort runs out.
MoveReview review_exactly(const Game& before, Position cell, Effort effort) {
    const auto after = exact_prospect(before, cell, effort);
    Mistake mistake{after, after};
    for (const Position instead : before.legal_moves()) {
        const auto prospect = exact_prospect(before, instead, effort);
        if (!after || !prospect) {
            return {};
        }
        if (prospect > mistake.before) {
            mistake = {prospect, after};
        }
        if (prospect == mistake.before) {
            mistake.better.push_back(instead);
        }
    }
    return mistake.before == after ? MoveReview{false} : MoveReview{true, std::move(mistake)};
}

// Follows a round on a large board, a move at a time.
class Prover {
public:
    explicit Prover(const Game& game)
        : field_(game.board(), game.mover(), game.settings().variant), threats_(field_) {}

    MoveReview review(Square move, Effort effort) {
        const bool was_lost = std::exchange(is_lost_, false);
        const auto had = std::exchange(win_, std::nullopt);
        if (field_.threat(field_.mover(), move) == Threat::win) {
            return {false};
        }
        field_.play(move);
        is_lost_ = (had && had->move == move) || threats_.is_lost(effort.portion(0.5));
        if (!is_lost_) {
            win_ = threats_.find_win(effort);
        }
        if (was_lost || is_lost_) {  // there was nothing to throw away, or nothing was
            return {false};
        }
        if (had) {
            Mistake mistake{Prospect::win, std::nullopt, {Field::cell_of(had->move)}};
            if (win_) {
                mistake.after = Prospect::loss;
            }
            return {win_ ? std::optional(true) : std::nullopt, mistake};
        }
        return {std::nullopt, win_ ? quick_loss(move, win_->plies, effort) : std::nullopt};
    }

private:
    // The game may have been lost anyway, but within three plies it is certain which moves last longer.
    std::optional<Mistake> quick_loss(Square played, int plies, Effort effort) {
        if (plies > 3) {
            return std::nullopt;
        }
        field_.undo(played);
        Moves others(field_);
        if (field_.count(field_.waiter(), Threat::win) > 0) {
            others.add(field_.squares_with(field_.waiter(), Threat::win));
        } else if (field_.count(field_.waiter(), Threat::decisive) > 0) {
            others.add_defences();
        }
        std::optional<Mistake> mistake;
        for (Square move = others.take_best(); move != no_square && !mistake; move = others.take_best()) {
            field_.play(move);
            if (threats_.win_within(plies, effort) == no_square) {
                mistake = {std::nullopt, Prospect::loss, {Field::cell_of(move)}};
            }
            field_.undo(move);
        }
        field_.play(played);
        return mistake;
    }

    Field field_;
    ThreatSearch threats_;

    // What has been proved for whoever is to move.
    std::optional<ThreatSearch::Win> win_;
    bool is_lost_ = false;
};

}  // namespace

std::vector<MoveReview> review_game(const Game& game, Effort effort) {
    if (game.settings().variant == Variant::ultimate) {
        return ultimate::review_game(game, effort);
    }
    const std::vector<Position>& moves = game.moves();
    Game so_far = game.restarted();
    std::vector<MoveReview> reviews;
    reviews.reserve(moves.size());
    if (is_solvable(game)) {
        for (const Position cell : moves) {
            reviews.push_back(review_exactly(so_far, cell, effort));
            so_far.play(cell);
        }
        return reviews;
    }
    Prover prover(so_far);
    for (const Position cell : moves) {
        // Twice an even share, since most positions have nothing to search.
        const double share = 2.0 / static_cast<double>(moves.size() - reviews.size() + 1);
        reviews.push_back(prover.review(Field::square_of(cell), effort.portion(share)));
    }
    return reviews;
}

}  // namespace ttt
