#include <algorithm>
#include <functional>
#include <numeric>

#include "server/ai/computer.hpp"
#include "server/ai/solver/solver.hpp"

namespace ttt {
namespace {

constexpr std::size_t max_turnings = 3;
constexpr double least_turning = 0.15;        // a smaller fall may be the estimates' own noise
constexpr double least_for_the_loser = 0.03;  // the loser may never have had much to lose
constexpr int plies_of_a_plain_loss = 3;

// The review is empty if the effort runs out.
MoveReview exact_verdict(const Game& before, Position cell, Effort effort) {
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

// There may be several ways to win, and a quiet one takes longer to prove.
bool may_still_win(const Analysis& before, const Analysis& answer, bool went_on_to_win) {
    return before.outcome == Prospect::win && !answer.outcome &&
           answer.score <= (went_on_to_win ? 0.6 : 0.25);
}

// Judges a move from the analysis before it, and the opponent's analysis after it.
MoveReview verdict_on(Position move, const Analysis& before, const Analysis& answer, bool went_on_to_win) {
    const std::optional<Prospect> after = for_the_other(answer.outcome);
    const bool could_last_longer =
        answer.plies_to_win > 0 && before.safe_plies > answer.plies_to_win && before.best != move;
    const Mistake quick_loss{std::nullopt, Prospect::loss, {before.best}};
    if (before.outcome == Prospect::loss) {
        return {false, could_last_longer && answer.plies_to_win <= plies_of_a_plain_loss
                           ? std::optional(quick_loss)
                           : std::nullopt};
    }
    if (after == Prospect::win || (before.outcome && (before.outcome == after || before.best == move))) {
        return {false};
    }
    const Mistake mistake{before.outcome, after, {before.best}};
    if (before.outcome && after) {
        return {true, mistake};
    }
    const bool seems_to_miss_a_win =
        before.outcome == Prospect::win && !may_still_win(before, answer, went_on_to_win);
    return {std::nullopt, seems_to_miss_a_win || could_last_longer ? std::optional(mistake) : std::nullopt};
}

class Reviewer {
public:
    Reviewer(const Game& game, std::size_t opening_moves) : game_(game), opening_moves_(opening_moves) {
        positions_.reserve(game.moves().size() + 1);
        positions_.push_back(game.restarted());
        for (const Position cell : game.moves()) {
            positions_.push_back(positions_.back().with(cell));
        }
        analyses_.resize(positions_.size());
    }

    std::vector<MoveReview> review(Effort effort) {
        constexpr double first_look = 0.65;
        look_at_all(effort.portion(first_look));
        const std::vector<std::size_t> suspects = turnings();
        for (std::size_t left = 2 * suspects.size(); const std::size_t index : suspects) {
            look_at(index + 1, effort.portion(1.0 / static_cast<double>(left--)));
            look_at(index, effort.portion(1.0 / static_cast<double>(left--)));
        }
        std::vector<MoveReview> reviews(game_.moves().size());
        for (std::size_t index = 0; index < reviews.size(); ++index) {
            reviews[index] = review_of(index, effort);
        }
        for (const std::size_t index : turnings()) {
            const Analysis before = analyses_[index].value_or(Analysis());
            reviews[index].turning = {before.score, before.line, before.outcome,
                                      for_the_other(analyses_[index + 1].value_or(Analysis()).outcome)};
        }
        return reviews;
    }

private:
    // From the end backwards, so that each search knows what came of the move that was played.
    void look_at_all(Effort effort) {
        for (std::size_t index = positions_.size(); index-- > 0;) {
            // A solver takes no more effort than it needs. Other searches get most near the end of the game,
            // where they can prove results.
            const bool is_exact = is_solvable(game_) || is_five_by_five(game_);
            look_at(index, effort.portion(is_exact ? 1 : 1.5 / (static_cast<double>(index) + 1.5)));
        }
    }

    void look_at(std::size_t index, Effort effort) {
        std::optional<Analysis>& analysis = analyses_[index];
        if (const auto& outcome = positions_[index].outcome()) {
            analysis.emplace().prove(prospect_for(positions_[index].mover(), *outcome));
        } else if (!(analysis && analysis->outcome) && (!effort.is_used_up() || needs_no_time())) {
            analysis = analyse(positions_[index], effort);
        }
    }

    bool needs_no_time() const {
        return is_solvable(game_) &&
               (game_.board().size() == Board::min_size || game_.traits().does_line_lose);
    }

    // How much of its maker's score the move lost.
    double fall_at(std::size_t index) const {
        const auto& before = analyses_[index];
        const auto& answer = analyses_[index + 1];
        if (!before || !answer || index < opening_moves_ || before->best == game_.moves()[index] ||
            may_still_win(*before, *answer, is_winners(index))) {
            return 0;
        }
        return before->score - (1 - answer->score);
    }

    bool is_winners(std::size_t index) const { return game_.is_won_by(positions_[index].mover()); }

    bool is_losers(std::size_t index) const { return game_.is_won_by(other(positions_[index].mover())); }

    std::vector<std::size_t> turnings() const {
        std::vector<std::size_t> moves(game_.moves().size());
        std::iota(moves.begin(), moves.end(), 0);
        std::ranges::stable_sort(moves, std::greater(), [&](std::size_t index) { return fall_at(index); });
        const auto losers_worst =
            std::ranges::find_if(moves, [&](std::size_t index) { return is_losers(index); });
        std::vector<std::size_t> chosen;
        for (auto move = moves.begin(); move != moves.end() && chosen.size() < max_turnings; ++move) {
            if (fall_at(*move) >= (move == losers_worst ? least_for_the_loser : least_turning)) {
                chosen.push_back(*move);
            }
        }
        return chosen;
    }

    MoveReview review_of(std::size_t index, Effort effort) const {
        const auto& before = analyses_[index];
        const auto& answer = analyses_[index + 1];
        const Position move = game_.moves()[index];
        MoveReview review;
        if (index < opening_moves_) {
            review.blunder = false;
        } else if (is_solvable(game_)) {
            review = exact_verdict(positions_[index], move, effort);
        } else if (before && answer) {
            review = verdict_on(move, *before, *answer, is_winners(index));
        }
        if (answer) {
            review.score = std::round(100 * (1 - answer->score)) / 100;
        }
        if (before && before->outcome && before->best == move) {
            review.score = before->score;
        }
        return review;
    }

    const Game& game_;
    std::size_t opening_moves_;
    std::vector<Game> positions_;  // before each move, and after the last
    std::vector<std::optional<Analysis>> analyses_;
};

}  // namespace

std::vector<MoveReview> review_game(const Game& game, Effort effort, std::size_t opening_moves) {
    return Reviewer(game, opening_moves).review(effort);
}

}  // namespace ttt
