#pragma once

#include <cstdint>
#include <span>

// Glicko-2, after Mark Glickman, "Example of the Glicko-2 system"
// (https://www.glicko.net/glicko/glicko2.pdf).
namespace ttt::server {

struct Rating {
    double value = 1500;
    double deviation = 350;
    double volatility = 0.06;

    // Whether the values are in the ranges that the formulas can work with.
    bool is_possible() const {
        return value > -1e6 && value < 1e6 && deviation >= 1e-6 && deviation <= 350 && volatility >= 1e-6 &&
               volatility < 1e6;
    }

    bool is_provisional() const { return deviation > 110; }
};

struct Encounter {
    Rating opponent;
    double score = 0;  // 1 for a win, 0.5 for a tie
};

// The rating after one rating period with at least one encounter.
Rating rated_after(const Rating& rating, std::span<const Encounter> encounters);

// Each whole day without a match is an idle rating period, and widens the deviation.
Rating after_idling(Rating rating, std::int64_t idle_seconds);

}  // namespace ttt::server
