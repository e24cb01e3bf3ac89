#include "server/ai/ultimate/review.hpp"

#include "server/ai/ultimate/search.hpp"

namespace ttt::ultimate {
namespace {

Proof proof_of(const Game& game, Effort effort) {
    if (const auto& outcome = game.outcome()) {
        return {outcome->winner ? Prospect::loss : Prospect::tie};
    }
    return prove(game, effort);
}

std::optional<Prospect> for_the_other(std::optional<Prospect> prospect) {
    if (!prospect || prospect == Prospect::tie) {
        return prospect;
    }
    return prospect == Prospect::win ? Prospect::loss : Prospect::win;
}

// From what is proved before the move, and for the opponent after it.
MoveReview review_of(Position move, const Proof& before, const Proof& answer) {
    const std::optional<Prospect> after = for_the_other(answer.prospect);
    const Mistake mistake{before.prospect, after, {before.move}};
    if (before.prospect == Prospect::loss || after == Prospect::win ||
        (before.prospect && (before.prospect == after || before.move == move))) {
        return {false};
    }
    if (before.prospect && after) {
        return {true, mistake};
    }
    const bool could_last_longer =
        after == Prospect::loss && before.plies > answer.plies && before.move != move;
    return {std::nullopt,
            before.prospect == Prospect::win || could_last_longer ? std::optional(mistake) : std::nullopt};
}

}  // namespace

// From the end backwards, since that is where there is something to prove. Each position may take a large
// share, and most of the last ones need little of it.
std::vector<MoveReview> review_game(const Game& game, Effort effort) {
    constexpr double share = 0.25;
    std::vector<Game> positions{game.restarted()};
    for (const Position cell : game.moves()) {
        positions.push_back(positions.back().with(cell));
    }
    std::vector<MoveReview> reviews(game.moves().size());
    Proof answer = proof_of(positions.back(), effort.portion(share));
    for (std::size_t index = reviews.size(); index-- > 0;) {
        const Proof before = prove(positions[index], effort.portion(share));
        reviews[index] = review_of(game.moves()[index], before, answer);
        answer = before;
    }
    return reviews;
}

}  // namespace ttt::ultimate
