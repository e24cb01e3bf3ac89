#include <fstream>

#include <fmt/core.h>

#include "server/core/backend.hpp"
#include "server/core/jobs.hpp"
#include "server/storage/sqlite/connection.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/test_database.hpp"
#include "tests/support/well_formed.hpp"

namespace ttt::server {
namespace {

// Rows 1 to 3 are ended matches of Ada's and Bo's, 4 is Ada's sleeping one, and 5 is between Cy and Di.
struct Damaged {
    TestDatabase database;

    Damaged() {
        database.sign_in("Ada");
        for (int match = 0; match < 3; ++match) {
            database.play("Ada", "Bo");
        }
        database.begin("Ada", "easy", usual_terms(Opponent::computer), {Level::easy});
        database.begin("Cy", "Di");
    }

    void run_sql(const std::string& sql) const {
        sqlite::Connection(database.file(), sqlite::Connection::Access::read_write)
            .run_script("PRAGMA foreign_keys = OFF;" + sql);
    }

    // `sql` gives the page's number. The server restarts, since it may have the page in its cache.
    void break_page(const char* sql) {
        std::int64_t offset = 0;
        {
            sqlite::Connection file(database.file(), sqlite::Connection::Access::read_write);
            file.checkpoint();
            offset = (file.value<std::int64_t>(sql).value() - 1) *
                     file.value<std::int64_t>("PRAGMA page_size").value();
        }
        std::fstream(database.file(), std::ios::in | std::ios::out).seekp(offset) << std::string(8, '\0');
        database.restart();
    }

    std::string history(request::Page page = {}) {
        const History history = database.server().history({"Bo", page}).value();
        std::string ids;
        for (const MatchEntry& entry : history.matches) {
            ids += entry.match.back();
        }
        return ids;
    }

    bool has_warned_of(const std::string& text) const { return contains(database.warnings(), text); }
};

}  // namespace

TEST_CASE_METHOD(Damaged, "a damaged match is named, refused and left out of the lists") {
    const std::string sql = GENERATE(
        "UPDATE rounds SET moves = x'0000' WHERE match_id = 2",
        "UPDATE rounds SET moves = x'ff' WHERE match_id = 2",
        "UPDATE rounds SET reason = 'line' WHERE match_id = 2",
        "UPDATE rounds SET winner = 'Z' WHERE match_id = 2",
        "UPDATE rounds SET winner = NULL WHERE match_id = 2",
        "UPDATE rounds SET number = 7 WHERE match_id = 2", "DELETE FROM rounds WHERE match_id = 2",
        "UPDATE matches SET reason = 'boredom' WHERE id = 2",
        "UPDATE matches SET reason = 'line' WHERE id = 2",
        "UPDATE matches SET size = 4294967299 WHERE id = 2", "UPDATE matches SET rounds = 0 WHERE id = 2",
        "UPDATE matches SET opponent = 'unknown' WHERE id = 2",
        "UPDATE matches SET player1 = 99 WHERE id = 2",
        "INSERT INTO live_matches (match_id, moves) VALUES (2, x'')",
        "UPDATE rounds SET times = x'ffffffffffffffffffffffff01' WHERE match_id = 2",
        "UPDATE matches SET openings = x'22ff' WHERE id = 2",
        "UPDATE rounds SET note = char(27) WHERE match_id = 2");
    CAPTURE(sql);
    run_sql(sql);
    CHECK_THROWS_AS(database.server().find_match("match2"), DamagedRecord);
    CHECK(history() == "31");
    CHECK(has_warned_of("match match2 (row 2) is damaged"));
    CHECK(history({1, 0}) + history({1, 1}) + history({1, 2}) == "31");
    CHECK(contains(database.command()->check().damage.listed.back(), "match match2"));
}

TEST_CASE_METHOD(Damaged, "no damage keeps a server from starting, or a player from signing in and playing") {
    const std::string sql =
        GENERATE("UPDATE live_matches SET moves = x'0000'", "UPDATE live_matches SET moves = x'0010011102'",
                 "UPDATE live_matches SET moves = NULL", "UPDATE live_matches SET local_player = NULL",
                 "UPDATE matches SET reason = 'boredom'", "UPDATE matches SET player1_symbol = '?'",
                 "UPDATE matches SET level = 'easy'", "UPDATE matches SET win = 9",
                 "DELETE FROM matches WHERE id > 2", "UPDATE players SET symbol = '?'",
                 "UPDATE players SET name = CAST(x'ff1b' AS TEXT)", "UPDATE players SET wins = -5",
                 "DELETE FROM players WHERE name = 'Di'", "UPDATE ratings SET rating = 9e999",
                 "UPDATE ratings SET volatility = 0", "UPDATE leaderboards SET size = 99",
                 "DELETE FROM leaderboards", "UPDATE rating_changes SET after = 9e999", "DELETE FROM server",
                 "UPDATE players SET name_key = 'cx' WHERE name = 'Cy'");
    CAPTURE(sql);
    run_sql(sql);
    CHECK(database.command()->check().damage.count > 0);

    database.restart();
    Backend& backend = database.server();
    CHECK(backend.recover().last_match_key == 5);
    CHECK(database.sign_in("Ada").verdict == Verdict::known);
    CHECK(database.sign_in("Ada").name.text == "Ada");
    database.play("Ada", "easy", {Symbol::x, Reason::resign}, usual_terms(Opponent::computer));
    database.play("Ada", "Bo");
    require_well_formed(backend.stats({}).value());
    require_well_formed(backend.leaderboard({.name = "Ada"}, 0).value());
    const std::vector<std::function<void()>> queries{
        [&] { require_well_formed(backend.profile({"Bo"}, 0).value_or(Profile())); },
        [&] { require_well_formed(backend.history({"Bo"}).value_or(History())); },
        [&] { require_well_formed(backend.summary("match1").value_or(Summary())); }};
    for (const auto& query : queries) {
        try {
            query();
        } catch (const DamagedRecord& damage) {
            CHECK(contains(damage.what(), "is damaged"));
        }
    }
}

TEST_CASE_METHOD(Damaged, "a damaged match in play is left as it is, and goes on once it is mended") {
    run_sql("UPDATE live_matches SET moves = x'1111'");
    CHECK(database.server().recover().remote_matches.empty());
    CHECK_FALSE(database.sign_in("Ada").local_match);
    CHECK(has_warned_of("match match4"));
    CHECK(has_warned_of("match match5"));
    run_sql("UPDATE live_matches SET moves = substr(moves, 1, 1)");
    CHECK(database.server().recover().remote_matches.at(0).rounds.at(0).moves.size() == 1);
    CHECK(database.sign_in("Ada").local_match);
}

TEST_CASE_METHOD(Damaged, "a check tells wrong totals from damage") {
    const std::string sql =
        GENERATE("UPDATE server SET ties = 1", "UPDATE server SET player_count = 9",
                 "UPDATE players SET losses = 1 WHERE name = 'Cy'", "DELETE FROM rivalries",
                 "UPDATE ratings SET matches = 2 WHERE rating > 1500", "UPDATE leaderboards SET length = 3");
    CAPTURE(sql);
    CHECK(database.command()->check().miscounts.count == 0);
    run_sql(sql);
    const Findings findings = database.command()->check();
    CHECK(findings.damage.count == 0);
    CHECK(findings.miscounts.count == 1);
}

TEST_CASE_METHOD(Damaged, "a damaged page keeps no server from starting, and no player from signing in") {
    break_page("SELECT rootpage FROM sqlite_schema WHERE name = 'rounds'");
    CHECK(database.server().recover().last_match_key == 5);
    CHECK(database.sign_in("Ada").verdict == Verdict::known);
    CHECK(has_warned_of("match match4"));
    database.begin("Ada", "easy", usual_terms(Opponent::computer), {Level::easy});
    CHECK(database.command()->check().damage.count > 0);
}

TEST_CASE_METHOD(Damaged, "a damaged page of players costs the lists only those who are on it") {
    run_sql(R"sql(
WITH RECURSIVE numbers(n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM numbers WHERE n < 699)
INSERT INTO players (id, name, name_key, symbol, wins, listed) SELECT n, 'p' || n, 'p' || n, 'X', 9 + n % 20, 1 FROM numbers;
INSERT INTO ratings SELECT id, 1, 2000 + wins, 90, 0.06, 0, 1, 0 FROM players WHERE id >= 100;
UPDATE server SET player_count = player_count + 600;
UPDATE leaderboards SET length = length + 600;
)sql");
    break_page("SELECT pageno FROM dbstat WHERE name = 'players' AND pagetype = 'leaf' LIMIT 1 OFFSET 3");
    for (const std::int64_t offset : {0, 100, 500}) {
        CHECK(database.server().stats({.page = {50, offset}}).value().players.size() == 50);
        CHECK(database.server().leaderboard({.page = {50, offset}}, 0).value().players.size() == 50);
    }
    CHECK(has_warned_of("malformed"));
}

TEST_CASE_METHOD(Damaged, "a damaged index fails its list, which doesn't pass for an empty one") {
    break_page("SELECT rootpage FROM sqlite_schema WHERE name = 'ratings_in_order'");
    CHECK_THROWS_AS(database.server().leaderboard({}, 0), DamagedRecord);
}

TEST_CASE_METHOD(Damaged, "a total that can't grow fails no commit") {
    run_sql(
        "UPDATE server SET player1_wins = ~(1 << 63), ties = ~(1 << 63), player_count = ~(1 << 63);"
        "UPDATE rivalries SET elder_wins = ~(1 << 63), younger_wins = ~(1 << 63);"
        "UPDATE players SET wins = ~(1 << 63), streak = ~(1 << 63);"
        "UPDATE ratings SET matches = ~(1 << 63); UPDATE leaderboards SET length = ~(1 << 63)");
    database.play("Ada", "Bo");
    database.play("Eve", "Fay");
    CHECK(database.server().stats({"Eve"}).value().players.at(0).wins == 1);
    CHECK(database.command()->check().miscounts.count > 0);
}

TEST_CASE_METHOD(Damaged, "a damaged player leaves no page short, which would end a client's list") {
    database.play("Eve", "Fay");
    run_sql("UPDATE players SET symbol = '?' WHERE name = 'Ada'");
    CHECK(database.server().stats({.page = {2}}).value().players.size() == 2);
    CHECK(database.server().stats({}).value().players.size() == 3);
    CHECK(database.server().leaderboard({.page = {2}}, 0).value().players.size() == 2);
}

TEST_CASE_METHOD(Damaged, "a new player inherits nothing from one whose row is lost") {
    database.play("Ada", "Eve");
    run_sql("DELETE FROM players WHERE name = 'Eve'");
    database.sign_in("Zed");
    CHECK(database.server().history({"Zed"}).value().matches.empty());
}

TEST_CASE_METHOD(Damaged, "a new leaderboard inherits nothing from one whose row is lost") {
    run_sql("DELETE FROM leaderboards");
    database.play("Ada", "Eve");
    const auto players = database.server().leaderboard({}, 0).value().players;
    REQUIRE(players.size() == 2);
    CHECK(players[0].matches + players[1].matches == 2);
}

TEST_CASE_METHOD(Damaged,
                 "a damaged rating or name leaves the leaderboard's page full, and its ranks as they were") {
    database.play("Eve", "Fay");
    const std::string best = database.server().leaderboard({}, 0).value().players.at(0).name;
    const std::string sql = GENERATE(
        "UPDATE ratings SET volatility = 0 WHERE player IN (SELECT id FROM players WHERE name = '{}')",
        "UPDATE players SET name = char(27) WHERE name = '{}'", "DELETE FROM players WHERE name = '{}'");
    CAPTURE(sql);
    run_sql(fmt::format(fmt::runtime(sql), best));
    const auto players = database.server().leaderboard({.page = {2}}, 0).value().players;
    REQUIRE(players.size() == 2);
    CHECK(players[0].rank == 2);
    CHECK(players[1].rank == 3);
    CHECK(has_warned_of("the rating of"));
}

TEST_CASE_METHOD(Damaged, "a player whose key is damaged doesn't count as their own look-alike") {
    run_sql(
        "UPDATE players SET name_key = 'adx' WHERE name = 'Ada'; UPDATE server SET name_shapes_version = "
        "NULL");
    database.restart();
    CHECK(is_admitted(database.sign_in("Ada").verdict));
}

TEST_CASE_METHOD(Damaged, "a rematch of a damaged match doesn't repeat an older one") {
    run_sql("UPDATE rounds SET moves = x'0000' WHERE match_id = 3");
    CHECK_THROWS_AS(
        database.server().find_match(database.server().last_ended_match(*parse_name("Bo")).value()),
        DamagedRecord);
}

}  // namespace ttt::server
