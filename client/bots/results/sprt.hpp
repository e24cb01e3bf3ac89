#pragma once

#include <array>
#include <cstdint>

namespace ttt::client {

// Whether one of two bots is stronger. The evidence is pairs of rounds, in which each bot begins once from
// the same opening. The test may be asked after every pair, and its error rates still hold.
class SequentialTest {
public:
    enum class Verdict : std::uint8_t { open, first_is_stronger, second_is_stronger, equal };

    // Bots count as equal when they are less than this apart.
    static constexpr int equal_within_elo = 20;

    // The first bot's lead.
    struct Estimate {
        double elo = 0;
        double margin = 0;  // for 95%
    };

    // `half_points` are the first bot's in both rounds, from 0 to 4.
    void add_pair(int half_points) { ++pairs_.at(half_points); }

    int games() const;
    Verdict verdict() const;
    Estimate estimate() const;

    // How many more games would give a verdict, if they went as these have.
    int games_to_a_verdict() const;

private:
    double likelihood_ratio(double score, int direction) const;

    std::array<double, 5> pairs_{};  // by the first bot's half points
};

}  // namespace ttt::client
