#include "client/bots/results/elo.hpp"

#include <cmath>

#include "common/random.hpp"
#include "tests/support/catch.hpp"

namespace ttt::client {
namespace {

double chance(Random& random) {
    constexpr int steps = 1'000'000;
    return static_cast<double>(random.below(steps)) / steps;
}

// `tie_share` of what could be ties are.
std::vector<Meeting> round_robin(const std::vector<double>& ratings, int games, double tie_share,
                                 Random& random) {
    std::vector<Meeting> meetings;
    for (int one = 0; one < std::ssize(ratings); ++one) {
        for (int other = 0; other < one; ++other) {
            const double score = 1 / (1 + std::pow(10, (ratings[other] - ratings[one]) / 400));
            const double ties = tie_share * 2 * std::min(score, 1 - score);
            Meeting& meeting = meetings.emplace_back(Meeting{one, other});
            for (int game = 0; game < games; ++game) {
                const double luck = chance(random);
                int& decided = luck < score + (ties / 2) ? meeting.wins : meeting.losses;
                ++(luck < ties ? meeting.ties : decided);
            }
        }
    }
    return meetings;
}

}  // namespace

TEST_CASE("three points in four are 191 Elo, with a margin that theory gives") {
    const std::vector<Elo> fit = fit_elo(2, {{0, 1, 7500, 2500, 0}});
    CHECK(std::abs(fit[0].rating - fit[1].rating - 190.85) < 0.1);
    CHECK(std::abs(fit[0].rating + fit[1].rating - (2 * average_elo)) < 1e-6);
    CHECK(std::abs(fit[0].margin - 3.93) < 0.01);  // 1.96 * 173.7 / sqrt(10000 * 3/16) / 2
}

TEST_CASE("perfect scores and players who never played get finite ratings, in order") {
    const std::vector<Elo> fit = fit_elo(4, {{0, 1, 99, 0, 0}, {0, 2, 99, 0, 0}, {1, 2, 99, 0, 0}});
    CHECK(fit[0].rating > fit[1].rating + 400);
    CHECK(fit[1].rating > fit[2].rating + 400);
    for (const Elo& elo : fit) {
        CHECK(std::abs(elo.rating - average_elo) < 1500);
        CHECK((elo.margin > 100 && elo.margin < 1500));
    }
}

TEST_CASE("the margins hold the known strengths about 95 times in 100") {
    const std::vector<double> truth{1200, 1300, 1400, 1450, 1500, 1500, 1550, 1600, 1700, 1800};
    constexpr int arenas = 300;
    SeededRandom random(1);
    for (const double tie_share : {0.0, 0.5}) {
        int held = 0;
        for (int arena = 0; arena < arenas; ++arena) {
            for (std::size_t player = 0;
                 const Elo& elo : fit_elo(10, round_robin(truth, 10, tie_share, random))) {
                held += std::abs(elo.rating - truth[player++]) <= elo.margin ? 1 : 0;
            }
        }
        INFO(tie_share);
        CHECK(held > 0.935 * arenas * 10);
        CHECK(held < 0.975 * arenas * 10);
    }
}

}  // namespace ttt::client
