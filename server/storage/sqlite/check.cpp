#include "server/storage/sqlite/check.hpp"

#include "server/storage/sqlite/match_rows.hpp"
#include "server/storage/sqlite/rating_rows.hpp"
#include "server/storage/sqlite/tournament_rows.hpp"

namespace ttt::sqlite {
namespace {

// Each of these queries gives a sentence for every fault that it finds.

constexpr std::array damage_queries{
    "SELECT 'the file is damaged: ' || integrity_check FROM pragma_integrity_check"
    " WHERE integrity_check != 'ok'",
    "SELECT DISTINCT printf('a row of %s refers to one that is missing from %s', \"table\", parent)"
    " FROM pragma_foreign_key_check",
    "SELECT printf('the table server has %d rows, not one', count(*)) FROM server HAVING count(*) != 1",
    "SELECT printf('there are ratings in the variant ''%s'', which no match has', variant)"
    " FROM (SELECT variant FROM ratings EXCEPT SELECT variant FROM matches)",

    "SELECT printf('a rating change of match %s is damaged', public_id)"
    " FROM rating_changes JOIN matches ON id = match_id WHERE max(abs(before), abs(after)) > 1e6",
};

// They count from the rounds and matches alone, with none of the code that keeps the totals.
constexpr std::array miscount_queries{
    R"sql(
WITH games AS (SELECT rounds.winner = player1_symbol AS won FROM rounds JOIN matches ON id = match_id
               WHERE rounds.reason != 'abort'),
     recount AS (SELECT total(won IS 1) AS won, total(won IS 0) AS lost, total(won IS NULL) AS tied FROM games)
SELECT printf('the server has %d, %d and %d as Player 1''s wins, losses and ties, but a recount gives %d, %d and %d',
              player1_wins, player2_wins, ties, won, lost, tied)
FROM server, recount WHERE (player1_wins, player2_wins, ties) != (won, lost, tied)
)sql",
    R"sql(
WITH games AS (SELECT iif(first, player1, player2) AS id, (rounds.winner = player1_symbol) = first AS won
               FROM rounds JOIN matches ON matches.id = match_id, (SELECT 1 AS first UNION SELECT 0)
               WHERE rounds.reason != 'abort'),
     recount AS (SELECT id, total(won IS 1) AS won, total(won IS 0) AS lost, total(won IS NULL) AS tied
                 FROM games GROUP BY id)
SELECT printf('%s has %d, %d and %d as wins, losses and ties, but a recount gives %d, %d and %d',
              name, wins, losses, ties, won, lost, tied)
FROM players LEFT JOIN recount USING (id)
WHERE (wins, losses, ties) != (ifnull(won, 0), ifnull(lost, 0), ifnull(tied, 0))
)sql",
    R"sql(
WITH games AS (SELECT min(player1, player2) AS elder, max(player1, player2) AS younger,
                      (rounds.winner = player1_symbol) = (player1 < player2) AS won
               FROM rounds JOIN matches ON id = match_id WHERE rounds.reason != 'abort'),
     balance AS (SELECT elder, younger, won IS 1 AS won, won IS 0 AS lost, won IS NULL AS tied FROM games
                 UNION ALL SELECT elder, younger, -elder_wins, -younger_wins, -ties FROM rivalries)
SELECT printf('the head-to-head record of %s and %s differs from a recount',
              (SELECT name FROM players WHERE id = elder), (SELECT name FROM players WHERE id = younger))
FROM balance GROUP BY elder, younger HAVING (total(won), total(lost), total(tied)) != (0, 0, 0)
)sql",
    R"sql(
WITH balance AS (SELECT iif(seat, player2, player1) AS player, variant, size, win, 1 AS played
                 FROM rating_changes JOIN matches ON id = match_id
                 UNION ALL SELECT player, variant, size, win, -matches FROM ratings)
SELECT printf('the number of rated matches of %s in %s on size %d differs from a recount',
              (SELECT name FROM players WHERE id = player), variant, size)
FROM balance GROUP BY player, variant, size, win HAVING total(played) != 0
)sql",
    R"sql(
WITH balance AS (SELECT season, variant, size, win, NOT hidden AS length FROM ratings
                 UNION ALL SELECT season, variant, size, win, -length FROM leaderboards)
SELECT printf('the length of the leaderboard for %s on size %d differs from a recount', variant, size)
FROM balance GROUP BY season, variant, size, win HAVING total(length) != 0
)sql",
    R"sql(
SELECT printf('the server has %d players with a game, but a recount gives %d', player_count, counted)
FROM server, (SELECT count(symbol) AS counted FROM players) WHERE player_count != counted
)sql",
};

void note_damage(Findings::Faults& faults, auto read) {
    try {
        read();
    } catch (const DamagedRecord& damage) {
        faults.add(damage.what());
    }
}

void note_rows(Database& database, const char* sql, Findings::Faults& faults) {
    note_damage(faults, [&] {
        auto rows = database.query(sql);
        for (std::string fault; rows.next(fault);) {
            faults.add(fault);
        }
    });
}

// Reads each record as the server would.
void read_everything(Database& database, Findings& findings) {
    auto matches = database.query("SELECT id FROM matches");
    for (MatchKey key = 0; matches.next(key); ++findings.matches) {
        note_damage(findings.damage, [&] { read_match(database, key); });
    }
    auto players = database.query("SELECT id, name_key FROM players");
    std::string stored_key;
    for (PlayerKey key = 0; players.next(key, stored_key); ++findings.players) {
        note_damage(findings.damage, [&] {
            const std::string name = read_player(database, key).player.name;
            if (name_key(name) != stored_key) {
                findings.damage.add("player " + name + " (row " + std::to_string(key) +
                                    ") is damaged: the name_key should be '" + name_key(name) + "'");
            }
        });
    }
    auto rated = database.query("SELECT DISTINCT player, season FROM ratings");
    int season = 1;
    for (PlayerKey player = 0; rated.next(player, season);) {
        for (const Category category : rated_categories(database, player, season)) {
            note_damage(findings.damage, [&] { RatingRows{database, category, season}.read(player); });
        }
    }
    auto tournaments = database.query("SELECT id FROM tournaments");
    for (std::int64_t key = 0; tournaments.next(key);) {
        note_damage(findings.damage, [&] { read_tournament(database, key); });
    }
}

}  // namespace

Findings check_database(Database& database) {
    Findings findings;
    for (const char* sql : damage_queries) {
        note_rows(database, sql, findings.damage);
    }
    note_damage(findings.damage, [&] { read_everything(database, findings); });
    for (const char* sql : miscount_queries) {
        note_rows(database, sql, findings.miscounts);
    }
    return findings;
}

}  // namespace ttt::sqlite
