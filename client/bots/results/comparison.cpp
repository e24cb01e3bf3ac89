#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "client/bots/options.hpp"
#include "client/bots/results/results.hpp"
#include "client/shared/pages/sentences.hpp"

namespace ttt::client {
namespace {

int half_points_of_first_row(const Results::Round& round) {
    return round.winner ? 2 * (1 - *round.winner) : 1;
}

// Rounds up to one significant digit, or to two if the first is 1.
int roughly(int count) {
    int unit = 1;
    while (count >= 20 * unit) {
        unit *= 10;
    }
    return (count + unit - 1) / unit * unit;
}

}  // namespace

// A pair that is played again is no new evidence, unless it had a fault. A pair with a round that both lost
// is none at all.
Comparison::Comparison(const Results& results) {
    std::set<std::set<std::pair<int, std::vector<Position>>>> seen;
    for (std::size_t index = 1; index < results.rounds.size(); ++index) {
        const Results::Round& one = results.rounds[index - 1];
        const Results::Round& other = results.rounds[index];
        if (other.number % 2 != 0) {
            continue;
        }
        const auto is_void = [](const Results::Round& round) {
            return is_cut_short(round.reason) && !round.winner;
        };
        const bool is_new = seen.insert({{one.first, one.moves}, {other.first, other.moves}}).second ||
                            one.reason == Reason::resign || other.reason == Reason::resign;
        if (is_new && !is_void(one) && !is_void(other)) {
            test.add_pair(half_points_of_first_row(one) + half_points_of_first_row(other));
            pairs_since_a_new_one = 0;
        } else {
            ++pairs_since_a_new_one;
        }
    }
}

bool Comparison::is_repeating() const {
    const int enough_pairs = test.games() == 0 ? 5 : 50;
    return pairs_since_a_new_one >= enough_pairs;
}

std::vector<std::string> comparison_lines(const Results& results, int rounds) {
    using enum SequentialTest::Verdict;
    if (const auto broken = std::ranges::find_if(results.rows, &Results::Row::always_faults);
        broken != results.rows.end()) {
        return {fmt::format("There is nothing to compare, since {} faults in every round.", broken->name)};
    }
    const Comparison comparison(results);
    const auto verdict = comparison.test.verdict();
    const auto [lead, margin] = comparison.test.estimate();
    const std::string& leader = results.rows[lead >= 0 ? 0 : 1].name;
    const std::string by = fmt::format("by {} ± {} Elo", std::lround(std::abs(lead)), std::lround(margin));
    if (verdict == first_is_stronger || verdict == second_is_stronger) {
        return {margin < std::abs(lead)
                    ? fmt::format("{} is stronger, {}.", leader, by)
                    : fmt::format("{} is stronger, and wins too often to say by how much.", leader)};
    }
    if (verdict == equal) {
        return {fmt::format("They are as strong as each other, to within {} Elo.",
                            SequentialTest::equal_within_elo)};
    }
    const bool is_lopsided = results.rows[0].points > 3 * results.rows[1].points;
    const std::string opening =
        is_lopsided ? results.rows[0].name + " leads, but it is too early to tell" : "Too close to tell";
    if (comparison.is_repeating()) {
        return {opening + ", and more games would only repeat these."};
    }
    constexpr int fewest = 20;
    const int more = roughly(std::max(comparison.test.games_to_a_verdict(), fewest));
    const int enough = std::min(roughly(std::max(rounds + (2 * more), 1000)), max_rounds_of_two);
    std::vector lines{fmt::format("{}; about {} would do.", opening, counted(more, "more game"))};
    if (enough > rounds) {
        lines.push_back(
            fmt::format("With --rounds {} it plays on, and stops as soon as the answer is clear.", enough));
    }
    return lines;
}

}  // namespace ttt::client
