// Plays the hard level at Ultimate against plain UCT.

#include <iostream>
#include <span>

#include "server/ai/computer.hpp"
#include "tests/bench/plain_uct.hpp"
#include "tests/bench/trial_arguments.hpp"

namespace ttt {
namespace {

constexpr int uct_playouts = 20'000;

// The work that one side has done, and the time that it took.
struct Pace {
    std::int64_t work = 0;
    std::chrono::duration<double> time{};

    std::int64_t per_second() const { return std::llround(static_cast<double>(work) / time.count()); }
};

class Trial {
public:
    explicit Trial(std::chrono::milliseconds time_per_move) : time_per_move_(time_per_move) {}

    // Hard is X, and moves first with an even seed.
    void play(int seed) {
        SeededRandom random(seed);
        Game game({.variant = Variant::ultimate, .size = 9}, seed % 2 == 0 ? Symbol::x : Symbol::o);
        while (!game.outcome()) {
            const Instant began = SteadyClock::now();
            Pace& pace = game.mover() == Symbol::x ? hard_ : uct_;
            if (game.mover() == Symbol::x) {
                const std::atomic<Instant> stop_at = began + time_per_move_;
                Budget budget(stop_at);
                game.play(choose_move(game, Level::hard, random, budget));
                pace.work += budget.nodes();
            } else {
                game.play(ultimate::PlainUct(game, random).best_move(uct_playouts));
                pace.work += uct_playouts;
            }
            pace.time += SteadyClock::now() - began;
        }
        const auto winner = game.outcome().value_or(Outcome()).winner;
        if (winner) {
            ++(winner == Symbol::x ? wins_ : losses_);
        } else {
            ++ties_;
        }
    }

    void report() const {
        std::cout << "hard won " << wins_ << ", lost " << losses_ << ", tied " << ties_ << ": "
                  << 50.0 * ((2 * wins_) + ties_) / (wins_ + losses_ + ties_) << "%; " << hard_.per_second()
                  << " nodes a second against " << uct_.per_second() << " playouts\n";
    }

private:
    std::chrono::milliseconds time_per_move_;
    Pace hard_;
    Pace uct_;
    int wins_ = 0;
    int losses_ = 0;
    int ties_ = 0;
};

}  // namespace
}  // namespace ttt

int main(int argc, char** argv) {
    const auto arguments = ttt::parse_trial_arguments(std::span(argv, argc));
    if (!arguments) {
        std::cerr << "usage: ttt-ultimate GAMES MS_PER_MOVE FIRST_SEED\n";
        return 2;
    }
    ttt::Trial trial{std::chrono::milliseconds(arguments->effort_per_move)};
    for (int game = 0; game < arguments->games; ++game) {
        trial.play(arguments->first_seed + game);
    }
    trial.report();
    return 0;
}
