#include "client/bots/results/movement.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <functional>
#include <map>
#include <ranges>

#include <climits>
#include <fmt/core.h>

namespace ttt::client {
namespace {

constexpr std::int64_t seconds_in_an_hour = 3600;

}  // namespace

const Ranking::Row* Ranking::find(const std::string& name) const {
    const auto row = std::ranges::find(rows, name, &Row::name);
    return row == rows.end() ? nullptr : &*row;
}

void RankingHistory::add(Ranking ranking) {
    if (!all.empty() && all.back().rows == ranking.rows) {
        return;
    }
    // A ranking from the future is left by a clock that was wrong.
    while (all.size() > 1 && all.back().at / seconds_in_an_hour >= ranking.at / seconds_in_an_hour) {
        all.pop_back();
    }
    all.push_back(std::move(ranking));
    all.erase(all.begin(), all.begin() + (&yesterdays(all.back().at) - all.data()));
}

const Ranking& RankingHistory::yesterdays(std::int64_t now) const {
    assert(!all.empty());
    const auto later = std::find_if(all.begin() + 1, all.end(), [now](const Ranking& one) {
        return one.at > now - (24 * seconds_in_an_hour);
    });
    return *(later - 1);
}

std::vector<std::string> movement_lines(const Ranking& before, const Ranking& now) {
    std::multimap<int, std::string, std::greater<>> by_change;
    for (const Ranking::Row& row : now.rows) {
        if (const Ranking::Row* was = before.find(row.name); was == nullptr) {
            by_change.emplace(INT_MAX, fmt::format("{} comes in at {}.", row.name, row.rank));
        } else if (was->rank != row.rank) {
            by_change.emplace(
                std::abs(row.elo - was->elo),
                fmt::format("{} is {} from {} to {} ({:+} Elo).", row.name,
                            row.rank < was->rank ? "up" : "down", was->rank, row.rank, row.elo - was->elo));
        }
    }
    for (const Ranking::Row& row : before.rows) {
        if (now.find(row.name) == nullptr) {
            by_change.emplace(INT_MAX, fmt::format("{} has left, from {}.", row.name, row.rank));
        }
    }
    const auto lines = std::views::values(by_change);
    return {lines.begin(), lines.end()};
}

std::string change_text(const Ranking& before, const Ranking::Row& now) {
    const Ranking::Row* was = before.find(now.name);
    if (was == nullptr) {
        return "new";
    }
    const int places = was->rank - now.rank;
    const std::string elo = fmt::format("{:+} Elo", now.elo - was->elo);
    if (places == 0) {
        return now.elo == was->elo ? "" : elo;
    }
    return fmt::format("{} {}, {}", places > 0 ? "up" : "down", std::abs(places), elo);
}

}  // namespace ttt::client
