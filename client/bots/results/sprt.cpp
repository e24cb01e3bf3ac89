#include "client/bots/results/sprt.hpp"

#include <cmath>
#include <numeric>

#include "client/bots/results/elo.hpp"

namespace ttt::client {
namespace {

// If a claim is true, the likelihood ratio against it ever reaches 1/p with a chance of at most p.
constexpr double ratio_for_a_lead = 40;    // 2.5% for each bot
constexpr double ratio_for_equality = 20;  // 5%

double score_of_pair(std::size_t half_points) {
    return static_cast<double>(half_points) / 4;
}

}  // namespace

int SequentialTest::games() const {
    return 2 * static_cast<int>(std::reduce(pairs_.begin(), pairs_.end()));
}

// The evidence that the first bot's mean score lies beyond `score`, upwards or downwards. Each alternative
// tilts the chances of a pair's five results, whatever those are, so ties and lopsided openings need no
// model. The mean over several tilts finds a large difference soon, and a small one in the end.
double SequentialTest::likelihood_ratio(double score, int direction) const {
    constexpr std::array tilts{0.12, 0.25, 0.5, 1.0, 1.75};
    double sum = 0;
    for (const double tilt : tilts) {
        double log_ratio = 0;
        for (std::size_t result = 0; result < pairs_.size(); ++result) {
            log_ratio += pairs_[result] * std::log1p(direction * tilt * (score_of_pair(result) - score));
        }
        sum += std::exp(log_ratio);
    }
    return sum / tilts.size();
}

SequentialTest::Verdict SequentialTest::verdict() const {
    if (likelihood_ratio(0.5, 1) >= ratio_for_a_lead) {
        return Verdict::first_is_stronger;
    }
    if (likelihood_ratio(0.5, -1) >= ratio_for_a_lead) {
        return Verdict::second_is_stronger;
    }
    const double highest = expected_score(equal_within_elo / elo_for_each_unit);
    return likelihood_ratio(highest, -1) >= ratio_for_equality &&
                   likelihood_ratio(1 - highest, 1) >= ratio_for_equality
               ? Verdict::equal
               : Verdict::open;
}

// The lead is the table's, if every game counts. The spread counts one more pair of games that chance
// decides, since a few like results don't prove that the next would be like them.
SequentialTest::Estimate SequentialTest::estimate() const {
    int half_points = 0;
    for (std::size_t result = 0; result < pairs_.size(); ++result) {
        half_points += static_cast<int>(pairs_[result]) * static_cast<int>(result);
    }
    const int wins = half_points / 2;
    const std::vector<Elo> fit =
        fit_elo(2, {{0, 1, wins, games() - wins - (half_points % 2), half_points % 2}});
    const double lead = fit[0].rating - fit[1].rating;
    const double mean = expected_score(lead / elo_for_each_unit);
    const double pairs = (games() / 2.0) + 0.25;
    double squares = 0.125;
    for (std::size_t result = 0; result < pairs_.size(); ++result) {
        squares += pairs_[result] * std::pow(score_of_pair(result) - mean, 2);
    }
    return {lead, elo_for_each_unit * deviations_for_95 * std::sqrt(squares) / pairs / (mean * (1 - mean))};
}

int SequentialTest::games_to_a_verdict() const {
    constexpr double growth = 1.05;
    constexpr int most_steps = 300;
    SequentialTest later = *this;
    for (int steps = 0; steps < most_steps && later.verdict() == Verdict::open; ++steps) {
        for (double& pairs : later.pairs_) {
            pairs *= growth;
        }
    }
    return later.games() - games();
}

}  // namespace ttt::client
