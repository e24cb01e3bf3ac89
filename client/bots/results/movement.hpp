#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace ttt::client {

// A ladder's table at one time.
struct Ranking {
    struct Row {
        std::string name;
        int rank = 0;
        int elo = 0;
        int margin = 0;
        double points = 0;
        int faults = 0;

        bool operator==(const Row&) const = default;
    };

    std::int64_t at = 0;  // Unix seconds
    std::vector<Row> rows;

    const Row* find(const std::string& name) const;
};

// The rankings of the last day, at most one for each hour, and the latest one from before.
struct RankingHistory {
    std::vector<Ranking> all;  // the oldest first

    void add(Ranking ranking);

    // The ranking that stood 24 hours before `now`, or the first one if none did. There must be one.
    const Ranking& yesterdays(std::int64_t now) const;
};

// A line for each bot that is new, has left or has another rank, such as "Ada is up from 5 to 2 (+140 Elo)."
// The largest change comes first.
std::vector<std::string> movement_lines(const Ranking& before, const Ranking& now);

// "up 3, +140 Elo", "-12 Elo", "new", or nothing
std::string change_text(const Ranking& before, const Ranking::Row& now);

}  // namespace ttt::client
