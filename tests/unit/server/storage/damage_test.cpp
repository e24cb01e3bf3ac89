#include "server/core/queries.hpp"
#include "server/storage/sqlite/database.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/released_schema.hpp"
#include "tests/support/test_database.hpp"

namespace ttt {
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
        sqlite::Database(database.file(), sqlite::Database::Access::read_write)
            .run_script("PRAGMA foreign_keys = OFF;" + sql);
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
        "UPDATE matches SET player1 = 99 WHERE id = 2", "INSERT INTO live_matches VALUES (2, NULL, x'')");
    CAPTURE(sql);
    run_sql(sql);
    CHECK_THROWS_AS(database.server().find_match("match2"), DamagedRecord);
    CHECK(history() == "31");
    CHECK(has_warned_of("match match2 (row 2) is damaged"));
    CHECK(history({1, 0}) + history({1, 1}) + history({1, 2}) == "31");
    CHECK(contains(database.command()->check().damage.listed.back(), "match match2"));
}

TEST_CASE_METHOD(Damaged, "no damage keeps a server from starting, or a player from signing in and playing") {
    const std::string sql = GENERATE(
        "UPDATE live_matches SET moves = x'0000'", "UPDATE live_matches SET moves = x'0010011102'",
        "UPDATE live_matches SET moves = NULL", "UPDATE live_matches SET local_player = NULL",
        "UPDATE matches SET reason = 'boredom'", "UPDATE matches SET player1_symbol = '?'",
        "UPDATE matches SET level = 'easy'", "UPDATE matches SET win = 9", "DELETE FROM matches WHERE id > 2",
        "UPDATE players SET symbol = '?'", "UPDATE players SET name = CAST(x'ff1b' AS TEXT)",
        "UPDATE players SET wins = -5", "DELETE FROM players WHERE name = 'Di'",
        "UPDATE ratings SET rating = 9e999", "UPDATE ratings SET volatility = 0",
        "UPDATE ratings SET size = 99", "UPDATE rating_changes SET after = 9e999", "DELETE FROM server");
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
    require_released_form(backend.stats({}).value());
    require_released_form(backend.leaderboard({.name = "Ada"}, 0));
    for (const Query& query :
         {Query(request::Profile{"Bo"}), {request::History{"Bo"}}, {request::Summary{"match1"}}}) {
        try {
            require_released_form(std::get<Message>(answer_query(backend, {.query = query})));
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

}  // namespace ttt
