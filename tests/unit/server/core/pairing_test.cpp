#include "server/core/tournaments/pairing/pairing.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "common/random.hpp"
#include "server/core/tournaments/standings.hpp"
#include "tests/support/catch.hpp"

namespace ttt::server {
namespace {

using Pairs = std::vector<Pair>;

std::vector<int> numbers_from(int first, int count) {
    std::vector<int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), first);
    return numbers;
}

// Results at random, forfeits of one side and of both among them.
struct Field {
    StoredTournament tournament;
    SeededRandom random;

    Field(Format format, int size)
        : tournament{{.options = {format}}, {TournamentStatus::running}}, random(size) {
        while (std::ssize(tournament.entrants) < size) {
            enter();
        }
    }

    void enter() {
        tournament.entrants.push_back({.seed = static_cast<int>(tournament.entrants.size()) + 1});
    }

    void come_and_go() {
        if (random.below(2) == 0) {
            enter();
        }
        for (Entrant& entrant : tournament.entrants) {
            if (random.below(entrant.is_playing() ? 12 : 2) == 0) {
                entrant.attendance = entrant.is_playing() ? Attendance::withdrawn : Attendance::playing;
            }
        }
    }

    std::vector<Contender> contenders() const {
        std::vector<int> playing = numbers_from(0, static_cast<int>(tournament.entrants.size()));
        std::erase_if(playing, [&](int number) { return !tournament.entrants[number].is_playing(); });
        return contenders_in(tournament, playing);
    }

    void play(const Pairs& pairs, bool is_new_stage = true) {
        constexpr std::array<HalfPoints, 6> results{{{2, 0}, {2, 0}, {0, 2}, {0, 2}, {1, 1}, {0, 0}}};
        tournament.progress.stage += is_new_stage ? 1 : 0;
        for (const Pair& pair : pairs) {
            tournament.pairings.push_back({tournament.progress.stage,
                                           pair,
                                           {},
                                           results[pair[1] == nobody ? 0 : random.below(results.size())]});
        }
    }
};

// The score of whoever has the bye, then the pairs that put someone on one side a third time more, and then
// the squares of the gaps in score.
using Cost = std::array<int, 3>;

Cost sum_of(const Cost& one, const Cost& other) {
    return {one[0] + other[0], one[1] + other[1], one[2] + other[2]};
}

std::optional<Cost> cost_of(const Contender& one, const Contender* other) {
    if (other == nullptr) {
        return one.has_had_bye ? std::nullopt : std::optional(Cost{one.half_points});
    }
    if (std::ranges::count(one.opponents, other->entrant) > 0) {
        return std::nullopt;
    }
    const int gap = one.half_points - other->half_points;
    const bool is_unfair =
        std::min(one.balance, other->balance) >= 2 || std::max(one.balance, other->balance) <= -2;
    return Cost{0, is_unfair ? 1 : 0, gap * gap};
}

// Over every way to pair them. Null stands for the bye.
std::optional<Cost> least_cost(const std::vector<const Contender*>& left) {
    std::optional<Cost> least = left.empty() ? std::optional(Cost()) : std::nullopt;
    for (std::size_t index = 1; index < left.size(); ++index) {
        std::vector rest(left.begin() + 1, left.end());
        rest.erase(rest.begin() + static_cast<int>(index) - 1);
        const auto pair = cost_of(*left[0], left[index]);
        if (const auto others = pair ? least_cost(rest) : std::nullopt) {
            const Cost sum = sum_of(*pair, *others);
            least = std::min(least.value_or(sum), sum);
        }
    }
    return least;
}

void require_the_best(const std::vector<Contender>& contenders, const Pairs& pairs) {
    std::vector<const Contender*> all;
    std::map<int, const Contender*> by_entrant{{nobody, nullptr}};
    all.reserve(contenders.size() + 1);
    for (const Contender& contender : contenders) {
        all.push_back(by_entrant[contender.entrant] = &contender);
    }
    all.resize(all.size() + (all.size() % 2));
    std::optional<Cost> cost;
    for (const auto [one, other] : pairs) {
        cost = sum_of(cost.value_or(Cost()), cost_of(*by_entrant[one], by_entrant[other]).value());
    }
    REQUIRE(cost == least_cost(all));
}

std::multiset<int> entrants_in(const Pairs& pairs) {
    std::multiset<int> entrants;
    for (const Pair& pair : pairs) {
        entrants.insert(pair.begin(), pair.end());
    }
    entrants.erase(nobody);
    return entrants;
}

}  // namespace

// As FIDE's handbook has them.
TEST_CASE("a round robin follows the published Berger tables") {
    const std::map<int, std::vector<Pairs>> tables{
        {4, {{{1, 4}, {2, 3}}, {{4, 3}, {1, 2}}, {{2, 4}, {3, 1}}}},
        {6,
         {{{1, 6}, {2, 5}, {3, 4}},
          {{6, 4}, {5, 3}, {1, 2}},
          {{2, 6}, {3, 1}, {4, 5}},
          {{6, 5}, {1, 4}, {2, 3}},
          {{3, 6}, {4, 2}, {5, 1}}}},
        {8,
         {{{1, 8}, {2, 7}, {3, 6}, {4, 5}},
          {{8, 5}, {6, 4}, {7, 3}, {1, 2}},
          {{2, 8}, {3, 1}, {4, 7}, {5, 6}},
          {{8, 6}, {7, 5}, {1, 4}, {2, 3}},
          {{3, 8}, {4, 2}, {5, 1}, {6, 7}},
          {{8, 7}, {1, 6}, {2, 5}, {3, 4}},
          {{4, 8}, {5, 3}, {6, 2}, {7, 1}}}}};
    for (const auto& [size, stages] : tables) {
        for (int stage = 1; stage < size; ++stage) {
            Pairs expected = stages[stage - 1];
            CHECK(round_robin_pairs(numbers_from(1, size), stage) == expected);
            expected.push_back(
                {std::ranges::min(expected[0]), nobody});  // with one fewer, the last is the bye
            expected.erase(expected.begin());
            CHECK(round_robin_pairs(numbers_from(1, size - 1), stage) == expected);
        }
    }
}

TEST_CASE("in a round robin every two meet once, and the sides even out") {
    for (int size = 2; size <= 64; ++size) {
        Field field(Format::round_robin, size);
        while (field.tournament.progress.stage < stages_for({Format::round_robin}, size)) {
            field.play(scheduled_pairs(field.tournament));
        }
        for (const Contender& contender : field.contenders()) {
            REQUIRE(std::ssize(contender.opponents) == size - 1);
            REQUIRE(std::ssize(std::set(contender.opponents.begin(), contender.opponents.end())) == size - 1);
            REQUIRE(std::abs(contender.balance) <= 1);
        }
    }
}

TEST_CASE("a Swiss has no rematch, no second bye and no withdrawn player, however people come and go") {
    for (int size = 2; size <= 200; size += size < 40 ? 1 : 16) {
        CAPTURE(size);
        Field field(Format::swiss, size);
        std::set<std::pair<int, int>> met;
        for (int stage = 0; stage < stages_for({}, size) + 2; ++stage, field.come_and_go()) {
            const std::vector<Contender> contenders = field.contenders();
            const Pairs pairs = swiss_pairs(contenders);
            if (contenders.size() >= 2 && contenders.size() <= 10) {
                require_the_best(contenders, pairs);
            }
            std::multiset<int> playing;
            std::ranges::transform(contenders, std::inserter(playing, playing.end()), &Contender::entrant);
            REQUIRE((entrants_in(pairs) == playing || (pairs.empty() && contenders.size() <= 10)));
            for (const auto [one, other] : pairs) {
                REQUIRE(met.insert(std::minmax(one, other)).second);
            }
            field.play(pairs);
        }
        for (const Contender& contender : size > 12 ? field.contenders() : std::vector<Contender>()) {
            REQUIRE(std::abs(contender.balance) <= 2);
        }
    }
}

TEST_CASE("a Swiss begins with the top half against the bottom half") {
    CHECK(swiss_pairs(Field(Format::swiss, 7).contenders()) == Pairs{{0, 3}, {1, 4}, {2, 5}, {6, nobody}});
}

TEST_CASE("a Swiss's bye goes to the lowest scorer who hasn't had one, whatever that costs the other pairs") {
    Field field(Format::swiss, 5);
    field.tournament.pairings = {
        {1, {0, 2}, {}, HalfPoints{2, 0}},      {1, {1, 3}, {}, HalfPoints{1, 1}},
        {1, {4, nobody}, {}, HalfPoints{2, 0}}, {2, {3, 0}, {}, HalfPoints{2, 0}},
        {2, {4, 1}, {}, HalfPoints{0, 2}},      {2, {2, nobody}, {}, HalfPoints{2, 0}}};
    CHECK(swiss_pairs(field.contenders()).back() == Pair{0, nobody});
}

TEST_CASE("a stage is repaired around those who left while it was being paired") {
    Field field(Format::swiss, GENERATE(150, 151));
    for (int stage = 0; stage < 6; ++stage) {
        const Pairs stale = swiss_pairs(field.contenders());
        for (int leaver = 0; leaver <= stage; ++leaver) {
            field.tournament.entrants[field.random.below(150)].attendance = Attendance::withdrawn;
        }
        const std::vector<Contender> contenders = field.contenders();
        const auto cost_of_all = [&](const Pairs& pairs) {
            const auto find = [&](int entrant) {
                return entrant == nobody ? nullptr
                                         : &*std::ranges::find(contenders, entrant, &Contender::entrant);
            };
            Cost cost{};
            for (const auto [one, other] : pairs) {
                cost = sum_of(cost, cost_of(*find(one), find(other)).value());
            }
            return cost;
        };
        const Pairs repaired = repaired_swiss_pairs(contenders, stale);
        const Pairs best = swiss_pairs(contenders);
        REQUIRE(entrants_in(repaired) == entrants_in(best));
        CHECK(cost_of_all(repaired)[0] == cost_of_all(best)[0]);
        CHECK(cost_of_all(repaired)[2] <= cost_of_all(best)[2] + 4);
        field.play(repaired);
    }
}

TEST_CASE("a knockout keeps the top seeds apart, gives them the byes, and leaves one winner") {
    CHECK(bracket_pairs(numbers_from(1, 6)) == Pairs{{1, nobody}, {4, 5}, {2, nobody}, {3, 6}});
    for (int size = 2; size <= 200; size += size < 40 ? 1 : 16) {
        Field field(Format::knockout, size);
        const StoredTournament& tournament = field.tournament;
        while (tournament.progress.stage < stages_for({Format::knockout}, size)) {
            field.play(scheduled_pairs(tournament));
            for (int replay = 0; replay < 3; ++replay) {
                for (const Duel& duel : duels_in(tournament, tournament.progress.stage)) {
                    REQUIRE(duel.needs_replay == (duel.winner == nobody));
                    REQUIRE((replay < 2 || !duel.needs_replay));
                    field.play(duel.needs_replay ? Pairs{duel.latest} : Pairs(), false);
                }
            }
        }
        const std::vector<Place> places = standings_of(tournament);
        REQUIRE(places[0].entrant == duels_in(tournament, tournament.progress.stage).at(0).winner);
        REQUIRE(places[1].rank == 2);
        REQUIRE((size < 4 || (places[2].rank == 3 && places[3].rank == 3)));
    }
}

TEST_CASE("an arena pairs all that it can, and not with their last opponents") {
    for (int size = 2; size <= 200; size += size < 40 ? 1 : 16) {
        Field field(Format::arena, size);
        for (int stage = 0; stage < 8; ++stage, field.come_and_go()) {
            const std::vector<Contender> contenders = field.contenders();
            const Pairs pairs = arena_pairs(contenders);
            const std::multiset<int> paired = entrants_in(pairs);
            REQUIRE(std::set(paired.begin(), paired.end()).size() == 2 * pairs.size());
            REQUIRE((pairs.size() == contenders.size() / 2 || contenders.size() <= 6));
            for (const Contender& one : contenders) {
                const int last = one.opponents.empty() ? nobody : one.opponents.back();
                REQUIRE(std::ranges::count(pairs, Pair{one.entrant, last}) +
                            std::ranges::count(pairs, Pair{last, one.entrant}) ==
                        0);
            }
            field.play(pairs);
        }
    }
}

TEST_CASE(
    "ties in points go by Buchholz in a Swiss and by Sonneborn-Berger elsewhere, and a bye is a win against "
    "an equal") {
    Field field(Format::swiss, 5);
    field.tournament.pairings = {
        {1, {0, 1}, {}, HalfPoints{2, 0}},      {1, {2, 3}, {}, HalfPoints{1, 1}},
        {1, {4, nobody}, {}, HalfPoints{2, 0}}, {2, {4, 0}, {}, HalfPoints{0, 2}},
        {2, {1, 2}, {}, HalfPoints{2, 0}},      {2, {3, nobody}, {}, HalfPoints{2, 0}}};
    const auto table = [&] {
        std::vector<std::tuple<int, int, double, double, double>> rows;
        for (const auto& [entrant, rank, points, buchholz, sonneborn_berger] :
             standings_of(field.tournament)) {
            rows.emplace_back(entrant, rank, points, buchholz, sonneborn_berger);
        }
        return rows;
    };
    CHECK(table() == decltype(table()){{0, 1, 2, 2, 2},
                                       {3, 2, 1.5, 2, 1.75},
                                       {4, 3, 1, 3, 1},
                                       {1, 4, 1, 2.5, 0.5},
                                       {2, 5, 0.5, 2.5, 0.75}});
    field.tournament.setup.has_bye_tie_breaks = false;
    CHECK(table() == decltype(table()){{0, 1, 2, 2, 2},
                                       {3, 2, 1.5, 0.5, 0.25},
                                       {1, 3, 1, 2.5, 0.5},
                                       {4, 4, 1, 2, 0},
                                       {2, 5, 0.5, 2.5, 0.75}});
    field.tournament.pairings.resize(3);
    CHECK(std::get<1>(table()[1]) == 1);  // equals share a rank
}

}  // namespace ttt::server
