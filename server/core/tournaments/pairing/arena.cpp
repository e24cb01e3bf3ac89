#include <algorithm>

#include "server/core/tournaments/pairing/matching/matching.hpp"
#include "server/core/tournaments/pairing/pairing.hpp"

namespace ttt::server {
namespace {

// A pair's weight is `one_more_pair` less its costs. As in the Swiss, each constant outweighs all of those
// before it.
constexpr int farthest = 20;  // places apart in the standings, which cost their square
constexpr std::int64_t match_played = std::int64_t{1} << 18;  // so that nobody is always the one left out
constexpr std::int64_t most_matches = 1000;
constexpr std::int64_t repeat = std::int64_t{1} << 38;
constexpr std::int64_t one_more_pair = std::int64_t{1} << 48;

bool was_last_opponent(const Contender& of, const Contender& other) {
    return !of.opponents.empty() && of.opponents.back() == other.entrant;
}

std::int64_t cost_of_playing(const Contender& contender) {
    return match_played * std::min<std::int64_t>(std::ssize(contender.opponents), most_matches);
}

}  // namespace

std::vector<Pair> arena_pairs(const std::vector<Contender>& contenders) {
    const int count = static_cast<int>(contenders.size());
    std::vector<Edge> edges;
    for (int higher = 0; higher < count; ++higher) {
        for (int lower = higher + 1; lower < std::min(count, higher + 1 + farthest); ++lower) {
            const Contender& one = contenders[higher];
            const Contender& other = contenders[lower];
            const bool is_repeat = was_last_opponent(one, other) || was_last_opponent(other, one);
            const std::int64_t distance = lower - higher;
            if (!is_repeat || (one.may_repeat && other.may_repeat)) {
                edges.push_back({{higher, lower},
                                 one_more_pair - (is_repeat ? repeat : 0) - cost_of_playing(one) -
                                     cost_of_playing(other) - (distance * distance)});
            }
        }
    }
    std::vector<Pair> pairs;
    for (const auto [higher, lower] : heaviest_matching(count, edges)) {
        pairs.push_back(seated(contenders[higher], contenders[lower]));
    }
    return pairs;
}

}  // namespace ttt::server
