// ttt-train: makes a network's weights from nothing but its own games. Each generation plays with the last
// one's weights, and then learns from the later games so far.

#include <algorithm>
#include <deque>
#include <fstream>
#include <iostream>
#include <memory>

#include "common/text.hpp"
#include "server/ai/training/gomoku.hpp"
#include "server/ai/training/ultimate.hpp"

namespace ttt::training {
namespace {

// The learning rate falls to zero, so that the weights settle.
template <class Learner>
Loss study(Learner& learner, const std::deque<typename Learner::Sample>& samples, std::size_t steps,
           Random& random) {
    Loss mean;
    std::vector<const typename Learner::Sample*> batch(Learner::batch_size);
    for (std::size_t step = 0; step < steps; ++step) {
        std::ranges::generate(batch, [&] { return &samples[random.below(samples.size())]; });
        const Loss loss = learner.learn(
            batch, Learner::highest_rate * static_cast<float>(steps - step) / static_cast<float>(steps));
        mean.of_scores += loss.of_scores / static_cast<double>(steps);
        mean.of_moves += loss.of_moves / static_cast<double>(steps);
    }
    return mean;
}

bool save(const std::vector<std::int16_t>& weights, const char* path) {
    constexpr std::size_t numbers_in_a_line = 16;
    std::ofstream file(path);
    file << "// Written by ttt-train; docs/computer.md has the command.\n";
    for (std::size_t index = 0; index < weights.size(); ++index) {
        file << weights[index]
             << ((index + 1) % numbers_in_a_line == 0 || index + 1 == weights.size() ? ",\n" : ",");
    }
    return file.flush().good();
}

template <class Learner>
bool train(int generations, int games, int nodes_per_move, const char* path) {
    SeededRandom random(1);
    const auto learner = std::make_unique<Learner>(random);
    std::deque<typename Learner::Sample> samples;
    for (int generation = 1; generation <= generations; ++generation) {
        const std::size_t old_count = samples.size();
        std::ranges::move(learner->play(generation, games, nodes_per_move, random),
                          std::back_inserter(samples));
        const std::size_t new_count = samples.size() - old_count;
        const std::size_t kept =
            std::min(Learner::max_samples, new_count + (old_count - std::min(old_count, new_count / 4)));
        samples.erase(samples.begin(), samples.end() - static_cast<std::ptrdiff_t>(kept));
        const std::size_t times =
            generation < generations ? Learner::times_learned : Learner::times_learned_at_last;
        const std::size_t steps = samples.empty() ? 0 : 500 + (times * new_count / Learner::batch_size);
        const Loss loss = study(*learner, samples, steps, random);
        std::cout << "generation " << generation << ": " << samples.size() << " positions, loss "
                  << loss.of_scores << " on scores";
        if (loss.of_moves > 0) {
            std::cout << " and " << loss.of_moves << " on moves";
        }
        std::cout << '\n' << std::flush;
        if (!save(learner->weights(), path)) {
            std::cerr << "ttt-train: can't write " << path << '\n';
            return false;
        }
    }
    return true;
}

}  // namespace
}  // namespace ttt::training

int main(int argc, char** argv) {
    namespace training = ttt::training;
    const auto number = [&](int index) {
        return argc == 6 ? ttt::parse_integer(argv[index]).value_or(0) : 0;
    };
    const std::string_view game = argc == 6 ? argv[1] : "";
    if (std::min({number(2), number(3), number(4)}) < 1 || (game != "gomoku" && game != "ultimate")) {
        std::cerr
            << "usage: ttt-train gomoku|ultimate GENERATIONS GAMES_IN_EACH NODES_PER_MOVE OUTPUT_FILE\n";
        return 2;
    }
    const auto train = game == "gomoku" ? training::train<training::gomoku::Learner>
                                        : training::train<training::ultimate::Learner>;
    return train(number(2), number(3), number(4), argv[5]) ? 0 : 1;
}
