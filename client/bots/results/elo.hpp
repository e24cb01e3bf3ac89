#pragma once

#include <cmath>
#include <numbers>
#include <vector>

namespace ttt::client {

inline constexpr double elo_for_each_unit = 400 / std::numbers::ln10;  // of log-odds
inline constexpr double deviations_for_95 = 1.96;

// `lead` is in log-odds.
inline double expected_score(double lead) {
    return 1 / (1 + std::exp(-lead));
}

// The games between two players, who are counted from 0.
struct Meeting {
    int one = 0;
    int other = 0;
    int wins = 0;  // of `one`
    int losses = 0;
    int ties = 0;
};

struct Elo {
    double rating = 0;
    double margin = 0;  // half-width of the 95% interval for the distance from the average
};

inline constexpr double average_elo = 1500;

// The ratings under which the results are most likely, with a tie as half a win. Each player is also given
// one tie against a player of middling strength, so that a perfect score has a finite rating.
std::vector<Elo> fit_elo(int players, const std::vector<Meeting>& meetings);

}  // namespace ttt::client
