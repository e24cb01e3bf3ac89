// Plays the hard level against its sparring partners. With a budget in nodes, the scores are repeatable.

#include <iostream>
#include <span>

#include "server/ai/computer.hpp"
#include "tests/bench/trial_arguments.hpp"
#include "tests/support/line_counter.hpp"

namespace ttt {
namespace {

struct StrengthResult {
    const char* title;
    int size;
    int win;
    bool against_line_counter;
    bool alternates;
};

constexpr std::array<StrengthResult, 4> bouts{{
    {"15x15, 5 in a row, sides alternating, against medium", 15, 5, false, true},
    {"15x15, 5 in a row, sides alternating, against the line counter", 15, 5, true, true},
    {"6x6, 4 in a row, moving first, against medium", 6, 4, false, false},
    {"6x6, 4 in a row, moving first, against the line counter", 6, 4, true, false},
}};

class Trial {
public:
    explicit Trial(int nodes_per_move) : nodes_per_move_(nodes_per_move) {}

    // Hard is X.
    std::optional<Symbol> play(const StrengthResult& bout, int seed) {
        SeededRandom random(seed);
        Game game({.size = bout.size, .win = bout.win},
                  bout.alternates && seed % 2 == 1 ? Symbol::o : Symbol::x);
        while (!game.outcome()) {
            Budget budget(nodes_per_move_);
            const Instant began = SteadyClock::now();
            if (game.mover() == Symbol::x) {
                game.play(choose_move(game, Level::hard, random, budget));
                nodes_ += budget.nodes();
                thinking_ += SteadyClock::now() - began;
            } else {
                game.play(bout.against_line_counter ? line_counter_move(game, random)
                                                    : choose_move(game, Level::medium, random, budget));
            }
        }
        return game.outcome()->winner;
    }

    std::int64_t nodes_per_second() const {
        return std::llround(static_cast<double>(nodes_) / thinking_.count());
    }

private:
    int nodes_per_move_;
    std::int64_t nodes_ = 0;
    std::chrono::duration<double> thinking_{};
};

void run(int games, int nodes_per_move, int first_seed) {
    for (const StrengthResult& bout : bouts) {
        Trial trial(nodes_per_move);
        int wins = 0;
        int losses = 0;
        for (int game = 0; game < games; ++game) {
            const auto winner = trial.play(bout, first_seed + game);
            wins += winner == Symbol::x ? 1 : 0;
            losses += winner == Symbol::o ? 1 : 0;
        }
        std::cout << bout.title << ": won " << wins << ", lost " << losses << ", tied "
                  << games - wins - losses << "; " << trial.nodes_per_second() << " nodes a second\n"
                  << std::flush;
    }
}

}  // namespace
}  // namespace ttt

int main(int argc, char** argv) {
    const auto arguments = ttt::parse_trial_arguments(std::span(argv, argc));
    if (!arguments) {
        std::cerr << "usage: ttt-strength GAMES NODES_PER_MOVE FIRST_SEED\n";
        return 2;
    }
    ttt::run(arguments->games, arguments->effort_per_move, arguments->first_seed);
    return 0;
}
