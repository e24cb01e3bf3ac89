#include <algorithm>

#include "server/storage/sqlite/administration.hpp"
#include "server/storage/sqlite/sqlite_store.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/temporary_folder.hpp"

namespace ttt {
namespace {

struct League {
    TemporaryFolder folder;
    std::unique_ptr<Store> store = open_sqlite_store(folder.path() / "server.db");
    std::unique_ptr<StoreReader> reader = open_sqlite_reader(folder.path() / "server.db");
    MatchKey last_key = 0;

    // Player 1 is X. Gives the match's id.
    std::string play(const std::string& one, const std::string& two, Outcome outcome,
                     Opponent opponent = Opponent::anyone, std::int64_t at = 0) {
        ++last_key;
        const MatchSetup setup{
            last_key, std::to_string(last_key), opponent, {}, {*parse_name(one), *parse_name(two)}};
        store->commit({{MatchBegan{setup}, RoundChanged{last_key, 1, {{}, outcome}},
                        MatchEnded{last_key, outcome, at}}});
        return setup.id;
    }
};

constexpr Outcome first_wins{Symbol::x, Reason::resign};

}  // namespace

TEST_CASE_METHOD(League, "a match between two people moves both ratings, from where they stood before it") {
    const Summary summary = reader->summary(play("Ada", "Bo", first_wins)).value();
    CHECK(summary.ratings.value()[0].before == 1500);
    CHECK(summary.ratings.value()[0].after == 1662.31);
    CHECK(summary.ratings.value()[1].after == 1337.69);
    const Standing top = reader->leaderboard({}, 0).players.at(0);
    CHECK(top.name == "Ada");
    CHECK(top.rating == 1662.31);
    CHECK(top.deviation == 290.32);
    CHECK(top.provisional);
    CHECK(top.matches == 1);
    CHECK(reader->leaderboard({}, 86'400).players.at(0).deviation == 290.51);
}

TEST_CASE_METHOD(League, "a trend follows the rating through either seat, for 30 matches") {
    play("Ada", "Bo", first_wins);
    play("Bo", "Ada", first_wins);
    const Profile::OnBoard early = reader->profile("Ada", 0).value().ratings.at(0);
    CHECK(early.trend == std::vector{1500.0, 1662.31, early.standing.rating});
    for (int match = 0; match < 30; ++match) {
        play("Ada", "Bo", first_wins);
    }
    const auto trend = reader->profile("Ada", 0).value().ratings.at(0).trend;
    CHECK(trend.size() == 31);
    CHECK(trend.front() == early.standing.rating);
}

TEST_CASE_METHOD(League, "aborted matches and guests aren't rated") {
    CHECK_FALSE(reader->summary(play("Ada", "Bo", {std::nullopt, Reason::abort})).value().ratings);
    CHECK_FALSE(reader->summary(play("Ada", "Bo", first_wins, Opponent::guest)).value().ratings);
    CHECK(reader->leaderboard({}, 0).players.empty());
}

TEST_CASE_METHOD(League, "one's own rank is one's place in the pages, equal ratings included") {
    play("Ada", "Bo", first_wins);
    play("Cy", "Di", first_wins);
    play("Ed", "Flo", {std::nullopt, Reason::full});
    std::string order;
    for (int offset = 0; offset < 6; ++offset) {
        const Standing listed = reader->leaderboard({.page = {1, offset}}, 0).players.at(0);
        CHECK(listed.rank == offset + 1);
        CHECK(reader->leaderboard({.name = listed.name}, 0).own.value().rank == listed.rank);
        order += listed.name;
    }
    CHECK(order == "AdaCyEdFloBoDi");
}

TEST_CASE_METHOD(League,
                 "every page of a list is a slice of the whole, whichever end it is nearer, bans or not") {
    for (int match = 0; match < 12; ++match) {
        play("A" + std::to_string(match % 5), "B" + std::to_string(match % 4), first_wins);
    }
    const std::size_t banned = GENERATE(0, 1, 2);
    if (banned > 0) {
        ban(folder.path() / "server.db", "B1");
        ban(folder.path() / "server.db", "B1");
    }
    if (banned > 1) {  // their first rating comes after the ban, as when it ends their first match
        ban(folder.path() / "server.db", "Cy");
        play("A0", "Cy", first_wins);
    }
    const auto players = reader->stats({}).value().players;
    const auto standings = reader->leaderboard({}, 0).players;
    const std::int64_t length = banned > 0 ? 8 : 9;
    REQUIRE(std::ssize(players) == length);
    REQUIRE(std::ssize(standings) == length);
    for (std::int64_t offset = 0; offset <= length + 1; ++offset) {
        const auto some_players = reader->stats({.page = {3, offset}}).value().players;
        const auto some_standings = reader->leaderboard({.page = {3, offset}}, 0).players;
        REQUIRE(std::ssize(some_players) == std::clamp<std::int64_t>(length - offset, 0, 3));
        REQUIRE(some_standings.size() == some_players.size());
        for (std::size_t index = 0; index < some_players.size(); ++index) {
            const Standing& standing = some_standings[index];
            CHECK(some_players[index].name == players.at(offset + index).name);
            CHECK(standing.name == standings.at(standing.rank - 1).name);
            CHECK(standing.rank == offset + static_cast<std::int64_t>(index) + 1);
            CHECK(reader->leaderboard({.name = standing.name}, 0).own.value().rank == standing.rank);
        }
    }
}

TEST_CASE_METHOD(League, "a guest who comes before the server has noticed their host's ban is hidden too") {
    play("Ada", "Bo", first_wins);
    ban(folder.path() / "server.db", "Bo");
    play("Bo", "Cy", first_wins, Opponent::guest);
    const Stats stats = reader->stats({}).value();
    CHECK(stats.player_count == 1);
    CHECK(stats.players.size() == 1);
}

// The files hold the same games, as each schema's server wrote them.
TEST_CASE("a database of any released schema opens whole, and its games count in the newer records") {
    const int schema = GENERATE(1, 2, 3);
    const TemporaryFolder folder;
    const auto path = folder.path() / "server.db";
    std::filesystem::copy_file("released/server-" + std::to_string(schema) + ".db", path);
    const auto store = open_sqlite_store(path);
    const auto reader = open_sqlite_reader(path);

    CHECK(reader->stats({}).value().games == 6);
    CHECK(store->recover().remote_matches.at(0).rounds.at(0).moves.size() == 3);
    const auto zoe =
        store->commit({.sign_ins = {{{}, *parse_name("Zoë"), "0123456789abcdef0123456789abcdef"}}}).at(0);
    CHECK(zoe.local_match.value().rounds.at(0).moves.size() == 2);

    // Ada won, won, tied, lost and won against Bo, and then a match was aborted.
    const Profile ada = reader->profile("Ada", 0).value();
    CHECK(ada.streak == 1);
    CHECK(ada.best_streak == 2);
    CHECK(ada.ratings.size() == (schema == 1 ? 0U : 1U));
    CHECK(reader->leaderboard({}, 0).players.size() == (schema == 1 ? 0U : 2U));
    CHECK(reader->stats({}).value().players.size() == 4);
    CHECK(store->poll_bans().size() == (schema == 3 ? 1U : 0U));
    CHECK(reader->history({"Ada"}).value().matches.size() == 6);
    CHECK(reader->summary(ada.recent.at(0).match).value().head_to_head == Tally{3, 1, 1});
    CHECK(reader->profile("Bo", 0).value().streak == 0);
    CHECK(reader->profile("Zoë", 0).value().computers.at(0).tally == Tally{0, 1, 0});
}

}  // namespace ttt
