#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "server/core/tournaments/pairing/matching/matching.hpp"
#include "server/core/tournaments/pairing/pairing.hpp"

namespace ttt::server {
namespace {

// The costs of a pair. One unit of each cost outweighs all that the 512 pairs of a stage can sum of the costs
// before it.
constexpr int farthest_place = 7;  // from the ideal opponent: the top half of a score meets its bottom half
constexpr std::int64_t same_side_due = std::int64_t{1} << 12;
constexpr std::int64_t score_gap_squared = std::int64_t{1} << 22;
constexpr std::int64_t widest_gap = 1000;
constexpr std::int64_t third_turn_on_one_side = std::int64_t{1} << 51;

std::int64_t cost_of_gap(int half_points) {
    const std::int64_t gap = std::min<std::int64_t>(half_points, widest_gap);
    return gap * gap * score_gap_squared;
}

std::int64_t cost_of_sides(const Contender& one, const Contender& other) {
    if (one.balance * other.balance <= 0) {
        return 0;
    }
    return std::min(std::abs(one.balance), std::abs(other.balance)) >= 2 ? third_turn_on_one_side
                                                                         : same_side_due;
}

void add_edges_down_from(int higher, const std::vector<Contender>& contenders, std::vector<Edge>& edges) {
    const Contender& one = contenders[higher];
    const auto equals =
        static_cast<int>(std::ranges::count(contenders, one.half_points, &Contender::half_points));
    for (int lower = higher + 1; lower < std::ssize(contenders); ++lower) {
        const Contender& other = contenders[lower];
        if (std::ranges::count(one.opponents, other.entrant) == 0) {
            const int ideal_distance = other.half_points == one.half_points ? equals / 2 : 1;
            const int off_the_ideal = std::min(std::abs(lower - higher - ideal_distance), farthest_place);
            edges.push_back({{higher, lower},
                             -(cost_of_sides(one, other) + cost_of_gap(one.half_points - other.half_points) +
                               off_the_ideal)});
        }
    }
}

// The scores of those who haven't had a bye, lowest first.
std::set<int> scores_due_a_bye(const std::vector<Contender>& contenders) {
    std::set<int> scores;
    for (const Contender& contender : contenders) {
        if (!contender.has_had_bye) {
            scores.insert(contender.half_points);
        }
    }
    return scores;
}

// The bye is one more node. Each score is tried in turn, since no weight that fits could outweigh the others.
Matching matching_with_a_bye(const std::vector<Contender>& contenders, std::vector<Edge> edges) {
    const int count = static_cast<int>(contenders.size());
    for (const int score : scores_due_a_bye(contenders)) {
        for (int place = count - 1, from_last = 0; place >= 0; --place) {
            if (contenders[place].half_points == score && !contenders[place].has_had_bye) {
                edges.push_back({{place, count}, -std::min(from_last++, farthest_place)});
            }
        }
        if (Matching matching = heaviest_perfect_matching(count + 1, edges); !matching.empty()) {
            return matching;
        }
    }
    return {};
}

// The last entrant of each score group, sampled from all down the table. Their pairs are made afresh, so that
// a player can be passed from one score to the next.
std::set<int> links_between_scores(const std::vector<Contender>& contenders) {
    constexpr std::size_t most_links = 48;
    std::vector<int> last_of_a_score;
    for (std::size_t place = 0; place < contenders.size(); ++place) {
        if (place + 1 == contenders.size() ||
            contenders[place + 1].half_points != contenders[place].half_points) {
            last_of_a_score.push_back(contenders[place].entrant);
        }
    }
    std::set<int> links;
    for (std::size_t link = 0; link < most_links; ++link) {
        links.insert(last_of_a_score[link * last_of_a_score.size() / most_links]);
    }
    return links;
}

}  // namespace

std::vector<Pair> swiss_pairs(const std::vector<Contender>& contenders) {
    const int count = static_cast<int>(contenders.size());
    if (count < 2) {
        return {};
    }
    std::vector<Edge> edges;
    for (int place = 0; place < count; ++place) {
        add_edges_down_from(place, contenders, edges);
    }
    std::vector<Pair> pairs;
    for (const auto [higher, lower] : count % 2 == 0 ? heaviest_perfect_matching(count, edges)
                                                     : matching_with_a_bye(contenders, std::move(edges))) {
        pairs.push_back(lower == count ? Pair{contenders[higher].entrant, nobody}
                                       : seated(contenders[higher], contenders[lower]));
    }
    std::ranges::stable_partition(pairs, [](const Pair& pair) { return pair[1] != nobody; });
    return pairs;
}

std::vector<Pair> repaired_swiss_pairs(const std::vector<Contender>& contenders,
                                       const std::vector<Pair>& pairs) {
    constexpr std::size_t most_paired_afresh = 200;
    if (contenders.size() < 2) {
        return {};
    }
    std::map<int, int> place_of;
    const Contender* due_a_bye = nullptr;
    for (int place = 0; const Contender& contender : contenders) {
        place_of[contender.entrant] = place++;
        due_a_bye = contender.has_had_bye ? due_a_bye : &contender;
    }
    std::set<int> links = links_between_scores(contenders);
    links.insert(due_a_bye != nullptr ? due_a_bye->entrant : nobody);

    std::vector<Pair> repaired;
    std::set<int> settled;
    for (const Pair& pair : pairs) {
        if (std::ranges::all_of(pair,
                                [&](int one) { return place_of.contains(one) && !links.contains(one); })) {
            repaired.push_back(pair);
            settled.insert(pair.begin(), pair.end());
        }
    }
    std::vector<Contender> unsettled;
    std::ranges::copy_if(contenders, std::back_inserter(unsettled),
                         [&](const Contender& one) { return !settled.contains(one.entrant); });
    const std::vector<Pair> fresh =
        unsettled.size() <= most_paired_afresh ? swiss_pairs(unsettled) : std::vector<Pair>();
    if (fresh.empty() || (fresh.back()[1] == nobody && due_a_bye != nullptr &&
                          contenders[place_of.at(fresh.back()[0])].half_points != due_a_bye->half_points)) {
        return {};
    }
    repaired.insert(repaired.end(), fresh.begin(), fresh.end());
    std::ranges::sort(repaired, {}, [&](const Pair& pair) {
        return pair[1] == nobody ? static_cast<int>(contenders.size())
                                 : std::min(place_of.at(pair[0]), place_of.at(pair[1]));
    });
    return repaired;
}

}  // namespace ttt::server
