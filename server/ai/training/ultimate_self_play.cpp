#include <atomic>
#include <thread>

#include "server/ai/training/ultimate.hpp"
#include "server/ai/ultimate/search.hpp"

namespace ttt::training::ultimate {
namespace {

using ttt::ultimate::Move;

constexpr std::size_t most_random_opening_moves = 8;
constexpr std::size_t moves_for_a_stray_one = 14;

// The share of a score that comes from the scores after it, rather than from its own search.
constexpr double hindsight = 0.7;

// Plays one game from a random opening, with a few stray moves so that poor positions are seen too.
std::vector<Sample> samples_from_game(Variant variant, const NeuralNet& network, int nodes_per_move,
                                      Random& random) {
    BitBoard position(Game({.variant = variant, .size = 9}));
    const auto opening_moves = static_cast<int>(1 + random.below(most_random_opening_moves));
    // Strong players open in the very centre, so three games in four do.
    if (random.below(4) != 0) {
        position.play({4, 4});
    }
    Budget budget(INT64_MAX);

    const Effort whole_game = budget;
    std::vector<Turn<Sample>> turns;
    while (!position.is_over()) {
        const Analysis analysis = ttt::ultimate::training_search(position, network, random,
                                                                 whole_game.with_at_most(nodes_per_move));
        const bool strays = position.moves_made() < opening_moves || random.below(moves_for_a_stray_one) == 0;
        turns.push_back({position.can_win_now() ? std::nullopt : std::optional(Sample{position}),
                         analysis.score, strays || analysis.outcome});
        const std::vector<Move> moves = position.moves();
        position.play(strays ? moves[random.below(moves.size())] : Move::at(analysis.best));
    }
    return scored_samples(turns, (1 + position.result()) / 2.0, hindsight);
}

}  // namespace

std::vector<Sample> Learner::play(int generation, int games, int nodes_per_move, Random& random) const {
    const NeuralNet network{NeuralNet::Weights(weights())};
    // The first generations are short, since their games teach only the plainest things.
    std::vector<std::vector<Sample>> by_game(std::min(games, 400 * generation * generation));
    const std::uint64_t first_seed = random.next();
    std::atomic<std::size_t> next_game = 0;
    std::vector<std::jthread> threads(std::max(std::thread::hardware_concurrency(), 1U));
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            for (std::size_t game = next_game++; game < by_game.size(); game = next_game++) {
                SeededRandom own(first_seed + game);
                by_game[game] = samples_from_game(game % 2 == 0 ? Variant::ultimate : Variant::majority,
                                                  network, nodes_per_move, own);
            }
        });
    }
    threads.clear();
    auto samples = by_game | std::views::join;
    return {samples.begin(), samples.end()};
}

}  // namespace ttt::training::ultimate
