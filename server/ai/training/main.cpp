// ttt-train: makes the engine's weights from nothing but its own games. Each generation plays with the last
// one's weights, and then learns from the later games so far.

#include <algorithm>
#include <deque>
#include <fstream>
#include <iostream>
#include <memory>

#include "common/text.hpp"
#include "server/ai/training/training.hpp"

namespace ttt::training {
namespace {

constexpr std::size_t batch_size = 512;
constexpr std::size_t max_lessons = 2'000'000;  // about 1.5 GiB
constexpr float highest_rate = 0.004F;

// The first generations are short and shallow, since their games teach only the plainest things.
struct Generation {
    int games;
    int nodes_per_move;

    Generation(int number, int games_at_most, int nodes_at_most)
        : games(std::min(games_at_most, 300 * number)),
          nodes_per_move(std::min(nodes_at_most, 500 * number)) {}
};

// The learning rate falls to zero, so that the weights settle.
Learner::Loss study(Learner& learner, const std::deque<Sample>& samples, std::size_t steps, Random& random) {
    Learner::Loss mean;
    std::vector<const Sample*> batch(batch_size);
    for (std::size_t step = 0; step < steps; ++step) {
        std::ranges::generate(batch, [&] { return &samples[random.below(samples.size())]; });
        const auto loss =
            learner.learn(batch, highest_rate * static_cast<float>(steps - step) / static_cast<float>(steps));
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

bool train(int generations, int games, int nodes_per_move, const char* path) {
    constexpr std::size_t times_learned = 12;
    SeededRandom random(1);
    Learner learner(random);
    std::deque<Sample> samples;
    for (int number = 1; number <= generations; ++number) {
        const Generation generation(number, games, nodes_per_move);
        const auto network = std::make_unique<NeuralNet>(
            std::span<const std::int16_t, NeuralNet::weight_count>(learner.weights()));
        const std::size_t old_count = samples.size();
        for (int game = 0; game < generation.games; ++game) {
            std::ranges::move(samples_from_game(*network, generation.nodes_per_move, random),
                              std::back_inserter(samples));
        }
        const std::size_t new_count = samples.size() - old_count;
        const std::size_t kept =
            std::min(max_lessons, new_count + (old_count - std::min(old_count, new_count / 4)));
        samples.erase(samples.begin(), samples.end() - static_cast<std::ptrdiff_t>(kept));
        const auto loss = study(learner, samples,
                                samples.empty() ? 0 : 500 + (times_learned * new_count / batch_size), random);
        std::cout << "generation " << number << ": " << samples.size() << " positions, loss "
                  << loss.of_scores << " on scores and " << loss.of_moves << " on moves\n"
                  << std::flush;
        if (!save(learner.weights(), path)) {
            std::cerr << "ttt-train: can't write " << path << '\n';
            return false;
        }
    }
    return true;
}

}  // namespace
}  // namespace ttt::training

int main(int argc, char** argv) {
    const auto number = [&](int index) {
        return argc == 5 ? ttt::parse_integer(argv[index]).value_or(0) : 0;
    };
    if (std::min({number(1), number(2), number(3)}) < 1) {
        std::cerr << "usage: ttt-train GENERATIONS GAMES_IN_EACH NODES_PER_MOVE OUTPUT_FILE\n";
        return 2;
    }
    return ttt::training::train(number(1), number(2), number(3), argv[4]) ? 0 : 1;
}
