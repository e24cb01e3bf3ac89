#include <algorithm>
#include <cmath>

#include "client/bots/arena/openings.hpp"
#include "server/ai/computer.hpp"

namespace ttt::client {
namespace {

constexpr double even_within = 0.08;

// The marks lie within a square of 6x6, which may be near an edge: in the open, the first player wins gomoku.
Game random_start(const Settings& settings, Random& random) {
    const auto below = [&](int bound) { return static_cast<int>(random.below(bound)); };
    const int side = settings.traits().has_small_boards ? settings.size : std::min(settings.size, 6);
    const Position corner{below(settings.size - side + 1), below(settings.size - side + 1)};
    Game game(settings);
    for (int moves = (side < 6 ? 1 : 3) + below(3); moves > 0; --moves) {
        std::vector<Position> cells = game.legal_moves();
        std::erase_if(cells, [&](Position cell) {
            return !Board(side).contains({cell.row - corner.row, cell.col - corner.col}) ||
                   game.with(cell).outcome();
        });
        game.play(cells[random.below(cells.size())]);
    }
    return game;
}

// The quick search drops most openings cheaply. The budgets are in nodes, so every machine agrees.
double unevenness_of(const Game& game) {
    double most = 0;
    for (const int nodes : {2000, 30'000}) {
        Budget budget(nodes);
        most = most > even_within ? most : std::max(most, std::abs(analyse(game, budget).score - 0.5));
    }
    return most;
}

}  // namespace

Openings random_openings(const Settings& settings, int count, std::uint64_t seed, const CheckIn& check_in) {
    constexpr int most_tries = 60;
    SeededRandom random(seed);
    Openings openings;
    while (std::ssize(openings) < count) {
        std::pair<double, Opening> best{1, {}};
        for (int tries = 0; tries < most_tries && best.first > even_within; ++tries) {
            check_in();
            const Game game = random_start(settings, random);
            const bool is_repeated = std::ranges::count(openings, game.moves()) > 0;
            const double unevenness = unevenness_of(game) + (is_repeated ? 2 * even_within : 0);
            best = unevenness < best.first ? std::pair(unevenness, game.moves()) : best;
        }
        openings.push_back(best.second);
    }
    return openings;
}

}  // namespace ttt::client
