#include <set>
#include <sstream>

#include "client/console/screen/large_letters.hpp"
#include "client/console/screen/scene.hpp"
#include "client/shared/pages/layout.hpp"
#include "client/shared/tournaments/crosstable.hpp"
#include "client/shared/tournaments/tournament_pages.hpp"
#include "common/text.hpp"
#include "tests/support/catch.hpp"

namespace ttt::client {
namespace {

using Points = std::array<double, 2>;

Tournament of_three(Format format, int stage) {
    return {.about = {.options = {.format = format, .stages = 2},
                      .status = TournamentStatus::running,
                      .stage = stage,
                      .entrant_count = 3},
            .standings = {{.rank = 1, .name = "Cy", .points = 1, .entrant = 3},
                          {.rank = 1, .name = "Ada", .points = 1, .entrant = 1},
                          {.rank = 3, .name = "Bo", .entrant = 2}}};
}

std::string grid_text(const Tournament& tournament, std::vector<PairingEntry> pairings) {
    for (PairingEntry& pairing : pairings) {  // most tests give only names
        for (const TournamentStanding& standing : tournament.standings) {
            for (const int side : {0, 1}) {
                if (!pairing.entrants[side] && pairing.players[side] == standing.name) {
                    pairing.entrants[side] = standing.entrant;
                }
            }
        }
    }
    return lay_out(Page{{grid_of(tournament, pairings).value().table}});
}

}  // namespace

TEST_CASE("a crosstable has a column for each opponent, or in a Swiss for each stage") {
    const std::vector<PairingEntry> pairings{{1, 1, {"Bo", "Cy"}, "m", Points{0, 1}},
                                             {2, 1, {"Ada", std::nullopt}, {}, Points{1, 0}},
                                             {3, 2, {"Ada", "Cy"}, "n"}};
    CHECK(contains(grid_text(of_three(Format::swiss, 2), pairings), "Cy      1     0    0  +Bo   Ada\n"));
    CHECK(grid_text(of_three(Format::round_robin, 2), pairings) ==
          "Rank  Name  Pts  S-B  Cy  Ada  Bo  Bye\n"
          "   1  Cy      1    0   x    ?   1\n"
          "   1  Ada     1    0   ?    x   .    1\n"
          "   3  Bo      0    0   0    .   x    3\n");
}

TEST_CASE("banned entrants have a row each, under numbers that don't follow the ranking") {
    Tournament tournament = of_three(Format::swiss, 1);
    for (TournamentStanding& standing : tournament.standings) {
        standing.name = banned_name;
    }
    const std::vector<PairingEntry> pairings{{.number = 1,
                                              .stage = 1,
                                              .players = {banned_name, banned_name},
                                              .points = Points{0, 1},
                                              .forfeit = true,
                                              .entrants = {2, 3}}};
    CHECK(grid_text(tournament, pairings) ==
          "Rank  Name         Pts  Buch  S-B   1\n"
          "   1  #3 (banned)    1     0    0  +#2*\n"
          "   1  #1 (banned)    1     0    0\n"
          "   3  #2 (banned)    0     0    0  -#3*\n");
}

TEST_CASE("the wall chart of a large round robin fits a page's width, and has every pairing once") {
    Tournament tournament{.about = {.options = {.format = Format::round_robin}, .entrant_count = 21}};
    for (int entrant = 1; entrant <= 21; ++entrant) {
        tournament.standings.push_back(
            {.name = "A long name " + std::to_string(entrant), .entrant = entrant});
    }
    std::istringstream lines(lay_out(wall_chart(tournament, {})));
    int pairings = 0;
    for (std::string line; std::getline(lines, line);) {
        CHECK(line.size() <= 80);
        pairings += static_cast<int>(std::ranges::count(line, 'v'));
    }
    CHECK(pairings == 21 * 20 / 2);
}

TEST_CASE("the winner of a tie in points is told by which tie-break") {
    Tournament tournament = of_three(Format::swiss, 2);
    tournament.about.status = TournamentStatus::ended;
    tournament.standings[0].sonneborn_berger = 1;
    tournament.standings[1].rank = 2;
    CHECK(tournament_screen(tournament, {}, {}).winners.at(1) ==
          "Level on points with Ada, and ahead on Sonneborn-Berger.");
}

TEST_CASE("a bye doesn't win a tournament that was ended before any result") {
    Tournament tournament = of_three(Format::swiss, 1);
    tournament.about.status = TournamentStatus::ended;
    tournament.unfinished = 1;
    CHECK(tournament_screen(tournament, {}, {}).winners.front() == "No match was played out.");
}

TEST_CASE("large letters have one width, and twice the size at twice the scale") {
    const std::vector<std::string> small = in_large_letters("ssh -p 2222 K7QM2X", 1);
    const std::vector<std::string> large = in_large_letters("ssh -p 2222 K7QM2X", 2);
    CHECK(large.size() == 2 * small.size());
    for (const std::string& line : small) {
        CHECK(2 * display_width(line) == display_width(large.front()));
    }
    CHECK(in_large_letters("T", 1) == std::vector<std::string>{"▀▀█▀▀", "  █  ", "  █  ", "  ▀  ", "     "});
}

TEST_CASE("a knockout says why someone went on where the points don't") {
    const PairingEntry tie{
        .players = {"Bo", "Cy"}, .points = Points{0.5, 0.5}, .advances = Advance{1, Decider::seed}};
    CHECK(contains(lay_out(pairings_page({{tie}}, true)), "Cy beats Bo as the higher seed."));
}

TEST_CASE("a bye's result is one player's points, and not a tie's") {
    CHECK(result_text({1, 1, {"Ada", std::nullopt}, {}, Points{0, 0}}) == "0");
    CHECK(result_text({2, 1, {"Bo", "Cy"}, "m", Points{0.5, 0.5}}) == "0.5-0.5");
}

TEST_CASE("a bracket shows a duel once, however often it was played") {
    const std::vector<PairingEntry> pairings{{1, 1, {"Ada", std::nullopt}, {}, Points{1, 0}},
                                             {2, 1, {"Bo", "Cy"}, "m", Points{0.5, 0.5}},
                                             {3, 1, {"Cy", "Bo"}, "n", Points{1, 0}}};
    CHECK(grid_text(of_three(Format::knockout, 1), pairings) ==
          "Stage 1  Final  Winner\n"
          "  Ada \\  Ada \\\n"
          "(bye) /            ...\n"
          "   Bo \\   Cy /\n"
          "   Cy /\n");
}

TEST_CASE("the projector keeps within any window, and shows every board in its turn") {
    const Variant variant = GENERATE(Variant::classic, Variant::ultimate, Variant::exact);
    Scene scene{.content = Scene::Content::tournament,
                .tournament = tournament_screen(of_three(Format::swiss, 1), {}, {})};
    for (int number = 0; number < 16; ++number) {
        State state{.settings = *settings_for(Opponent::anyone, {.variant = variant}),
                    .players = {{{"P" + std::to_string(number)}}}};
        state.players[0].connected = true;
        state.show(Game(state.settings));
        scene.tournament.boards.push_back({state});
    }
    for (const Area window : {Area{0, 0, 12, 30}, {0, 0, 24, 80}, {0, 0, 60, 220}}) {
        std::set<std::string> names;
        for (int turn = 0; turn < 16; ++turn) {
            Picture picture{window};
            draw_scene(picture, scene, Instant() + (turn * std::chrono::seconds(8)));
            for (const Picture::Span& span : picture.spans) {
                REQUIRE(window.contains(span.at));
                names.insert(span.text.starts_with('P') && is_digits(span.text.substr(1)) ? span.text : "");
            }
        }
        CHECK(names.size() == (window.width < 80 ? 1U : 17U));
    }
}

TEST_CASE("a forfeit names who forfeited, and a pairing that outlasts the end isn't counted") {
    PairingEntry pairing{1, 1, {"Cy", "Fay"}, "m"};
    CHECK(pairings_table({pairing}, true).rows.at(0).back() == "not counted");
    pairing.points = Points{0, 1};
    pairing.forfeit = true;
    CHECK(pairing_text(pairing) == "Cy forfeited to Fay");
}

TEST_CASE("whoever the ranks put through a knockout's duel goes on, though they scored less") {
    Tournament tournament = of_three(Format::knockout, 1);
    const PairingEntry cut_short{2, 1, {"Bo", "Cy"}, "m", Points{2, 1}};
    CHECK(contains(grid_text(tournament, {{1, 1, {"Ada", std::nullopt}, {}, Points{3, 0}}, cut_short}),
                   "Bo \\   Cy /"));
    tournament.own_pairing = cut_short;
    for (const TournamentStanding& own : {tournament.standings.front(), tournament.standings.back()}) {
        tournament.own = own;
        CHECK(contains(lay_out(tournament_page(tournament, {}, {}, {})), "You are out.") ==
              (own.name == "Bo"));
    }
}

TEST_CASE("a bye makes nobody the winner, and names that begin alike go by number") {
    Tournament tournament = of_three(Format::knockout, 1);
    tournament.standings = {{.rank = 1, .name = "student 1", .entrant = 1},
                            {.rank = 2, .name = "student 2", .entrant = 2},
                            {.rank = 2, .name = "student 3", .entrant = 3}};
    const std::vector<PairingEntry> pairings{{1, 1, {"student 1", std::nullopt}, {}, Points{1, 0}},
                                             {2, 1, {"student 2", "student 3"}, "m"}};
    CHECK(contains(grid_text(tournament, pairings), " ...\n"));
    tournament.about.options.format = Format::swiss;
    CHECK(contains(grid_text(tournament, pairings), "#2 student 2    0     0    0   #3"));
}

}  // namespace ttt::client
