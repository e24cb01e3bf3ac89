#include <memory>

#include "common/game/game.hpp"
#include "server/ai/engine/engine.hpp"
#include "server/ai/engine/moves.hpp"
#include "server/ai/training/gomoku.hpp"

namespace ttt::training::gomoku {
namespace {

constexpr std::size_t moves_for_a_stray_one = 12;
constexpr std::size_t longest_game = 100;

// The share of a score that comes from the scores after it, rather than from its own search.
constexpr double hindsight = 0.6;

// Mostly five in a row on 15x15, which matters most.
Settings random_settings(Random& random) {
    const std::size_t choice = random.below(10);
    if (choice == 0) {
        return {.size = 5 + static_cast<int>(random.below(1 + random.below(11))), .win = 4};
    }
    return {.size = choice == 1 ? 7 + static_cast<int>(random.below(8)) : 15, .win = 5};
}

// Up to six marks close together, anywhere on the board.
Game random_opening(Random& random) {
    Game game(random_settings(random));
    const auto below = [&](int bound) { return static_cast<int>(random.below(bound)); };
    const int side = std::min(4 + below(4), game.board().size());
    const Position corner{below(game.board().size() - side + 1), below(game.board().size() - side + 1)};
    for (int tries = 1 + below(game.settings().win + 1); tries > 0; --tries) {
        if (const Position cell{corner.row + below(side), corner.col + below(side)}; !game.validate(cell)) {
            game.play(cell);
        }
    }
    return game;
}

std::vector<Sample::Tally> tally(const Field& field, Symbol player) {
    std::array<std::uint16_t, kind_count> cells{};
    field.free_squares().for_each([&](Square square) { ++cells[field.cell_pattern(player, square).kind()]; });
    std::vector<Sample::Tally> tallies;
    for (std::uint16_t kind = 0; kind < kind_count; ++kind) {
        if (cells[kind] > 0) {
            tallies.push_back({kind, cells[kind]});
        }
    }
    tallies.shrink_to_fit();
    return tallies;
}

Sample sample_of(const Field& field, const Analysis& analysis) {
    Sample sample{.tallies = {tally(field, field.mover()), tally(field, field.waiter())},
                  .is_defence = field.has(field.waiter(), Threat::decisive)};
    const auto add_choice = [&](Square square) {
        const auto kind_for = [&](Symbol player) {
            return static_cast<std::uint16_t>(field.cell_pattern(player, square).kind());
        };
        sample.choices.push_back({kind_for(field.mover()), kind_for(field.waiter())});
    };
    if (analysis.outcome != Prospect::loss) {
        Squares best;
        best.add(square_of(analysis.best));
        best.for_each(add_choice);
        likely_moves(field, sample.is_defence).without(best).for_each(add_choice);
        sample.choices.shrink_to_fit();
    }
    return sample;
}

// The search asks the network only about quiet positions.
bool is_quiet(const Field& field) {
    return !field.has(field.mover(), Threat::win) && !field.has(field.waiter(), Threat::win) &&
           !field.has(field.mover(), Threat::decisive);
}

// A random move among the dozen or so of the highest priority.
Position stray_move(const Field& field, Random& random) {
    const bool is_defence = field.has(field.waiter(), Threat::decisive);
    Moves moves;
    (likely_moves(field, is_defence) | field.squares_with(field.waiter(), Threat::decisive))
        .for_each([&](Square square) { moves.add(square, move_priority(field, square, is_defence)); });
    Square move = field.free_squares().first();
    for (std::size_t count = 1 + random.below(14); count > 0 && !moves.is_empty(); --count) {
        move = moves.take_best().square;
    }
    return cell_of(move);
}

// Plays one game from a random opening, with a few stray moves so that poor positions are seen too.
std::vector<Sample> samples_from_game(const NeuralNet& network, int nodes_per_move, Random& random) {
    Game game = random_opening(random);
    Field field(game.board(), game.mover(), game.settings().variant, network);
    Budget budget(INT64_MAX);
    const Effort whole_game = budget;
    std::vector<Turn<Sample>> turns;
    while (!game.outcome() && turns.size() < longest_game) {
        const int nodes = field.has(field.waiter(), Threat::win) ? nodes_per_move / 4 : nodes_per_move;
        const Analysis analysis = engine_analysis(field, random, whole_game.with_at_most(nodes));
        const bool strays = is_quiet(field) && random.below(moves_for_a_stray_one) == 0;
        turns.push_back({is_quiet(field) ? std::optional(sample_of(field, analysis)) : std::nullopt,
                         analysis.score, strays || analysis.outcome});
        const Position cell = strays ? stray_move(field, random) : analysis.best;
        game.play(cell);
        field.play(square_of(cell));
    }
    const double later = game.outcome() ? 0.5 : 1 - turns.back().score;  // a won game's last score is final
    return scored_samples(turns, later, hindsight);
}

}  // namespace

std::vector<Sample> Learner::play(int generation, int games, int nodes_per_move, Random& random) const {
    const auto network =
        std::make_unique<NeuralNet>(std::span<const std::int16_t, NeuralNet::weight_count>(weights()));
    std::vector<Sample> samples;
    for (int game = 0; game < std::min(games, 300 * generation); ++game) {
        std::ranges::move(samples_from_game(*network, std::min(nodes_per_move, 500 * generation), random),
                          std::back_inserter(samples));
    }
    return samples;
}

}  // namespace ttt::training::gomoku
