#include "server/storage/sql/learner_rows.hpp"
#include "server/storage/sql/match_rows.hpp"
#include "server/storage/sql/queries.hpp"
#include "server/storage/sql/rating_rows.hpp"
#include "server/storage/sql/tournament_rows.hpp"

namespace ttt::server::sql {
namespace {

// Each of these queries gives a sentence for every fault that it finds.

constexpr std::array damage_queries{
    "SELECT 'the table server has ' || count(*) || ' rows, not one' FROM server HAVING count(*) != 1",

    "SELECT 'there are ratings in the variant ''' || variant || ''', which no match has'"
    " FROM (SELECT variant FROM leaderboards EXCEPT SELECT variant FROM matches) AS unplayed",

    "SELECT 'a rating change of match ' || public_id || ' is damaged'"
    " FROM rating_changes JOIN matches ON id = match_id WHERE abs(before) > 1e6 OR abs(after) > 1e6",
};

// These queries count from the rounds and matches alone, with none of the code that keeps the totals.
constexpr std::array miscount_queries{
    R"sql(
WITH games AS (SELECT rounds.winner = coalesce(player1_held, player1_symbol) AS won FROM rounds JOIN matches ON id = match_id
               WHERE rounds.reason != 'abort' AND counted),
     recount AS (SELECT count(*) FILTER (WHERE won) AS won, count(*) FILTER (WHERE NOT won) AS lost,
                        count(*) - count(won) AS tied FROM games)
SELECT 'the server has ' || player1_wins || ', ' || player2_wins || ' and ' || ties ||
       ' as Player 1''s wins, losses and ties, but a recount gives ' || won || ', ' || lost || ' and ' || tied
FROM server, recount WHERE (player1_wins, player2_wins, ties) != (won, lost, tied)
)sql",
    R"sql(
WITH games AS (SELECT CASE WHEN first THEN player1 ELSE player2 END AS id, (rounds.winner = coalesce(player1_held, player1_symbol)) = first AS won
               FROM rounds JOIN matches ON matches.id = match_id, (SELECT TRUE AS first UNION SELECT FALSE) AS seats
               WHERE rounds.reason != 'abort' AND counted),
     recount AS (SELECT id, count(*) FILTER (WHERE won) AS won, count(*) FILTER (WHERE NOT won) AS lost,
                        count(*) - count(won) AS tied FROM games GROUP BY id),
     compared AS (SELECT name, wins, losses, ties, coalesce(won, 0) AS won, coalesce(lost, 0) AS lost,
                         coalesce(tied, 0) AS tied FROM players LEFT JOIN recount USING (id))
SELECT name || ' has ' || wins || ', ' || losses || ' and ' || ties ||
       ' as wins, losses and ties, but a recount gives ' || won || ', ' || lost || ' and ' || tied
FROM compared WHERE (wins, losses, ties) != (won, lost, tied)
)sql",
    R"sql(
WITH games AS (SELECT CASE WHEN player1 < player2 THEN player1 ELSE player2 END AS elder,
                      CASE WHEN player1 < player2 THEN player2 ELSE player1 END AS younger,
                      (rounds.winner = coalesce(player1_held, player1_symbol)) = (player1 < player2) AS won
               FROM rounds JOIN matches ON id = match_id WHERE rounds.reason != 'abort' AND head_to_head),
     recount AS (SELECT elder, younger, count(*) FILTER (WHERE won), count(*) FILTER (WHERE NOT won),
                        count(*) - count(won) FROM games GROUP BY elder, younger),
     unequal AS (SELECT elder, younger FROM (SELECT * FROM recount EXCEPT SELECT * FROM rivalries) AS missing
                 UNION SELECT elder, younger FROM (SELECT * FROM rivalries EXCEPT SELECT * FROM recount) AS extra)
SELECT 'the head-to-head record of ' || coalesce((SELECT name FROM players WHERE id = elder), 'a lost player') || ' and ' ||
       coalesce((SELECT name FROM players WHERE id = younger), 'a lost player') || ' differs from a recount'
FROM unequal
)sql",
    R"sql(
WITH balance AS (SELECT CASE WHEN seat = 0 THEN player1 ELSE player2 END AS player, variant, size, win, -1.0 AS played
                 FROM rating_changes JOIN matches ON id = match_id
                 UNION ALL SELECT player, variant, size, win, CAST(matches AS DOUBLE PRECISION)
                 FROM ratings JOIN leaderboards ON id = leaderboard)
SELECT 'the number of rated matches of ' || coalesce((SELECT name FROM players WHERE id = player), 'a lost player') ||
       ' in ' || variant || ' on size ' || size || ' differs from a recount'
FROM balance GROUP BY player, variant, size, win HAVING sum(played) != 0
)sql",
    R"sql(
SELECT 'the length of the leaderboard for ' || variant || ' on size ' || size || ' differs from a recount'
FROM leaderboards WHERE length != (SELECT count(*) FROM ratings WHERE leaderboard = id AND NOT hidden)
)sql",
    R"sql(
SELECT 'the server has ' || player_count || ' players with a game, but a recount gives ' || counted
FROM server, (SELECT count(symbol) AS counted FROM players) AS recount WHERE player_count != counted
)sql",
};

void note_damage(Findings::List& faults, auto read) {
    try {
        read();
    } catch (const DamagedRecord& damage) {
        faults.add(damage.what());
    }
}

void note_rows(Database& database, const char* sql, Findings::List& faults) {
    note_damage(faults, [&] {
        auto rows = database.query(sql);
        for (std::string fault; rows.next(fault);) {
            faults.add(fault);
        }
    });
}

// Calls `use` with each batch of keys. `sql` gives a batch in order, starting from its parameter.
void for_each_part(Database& database, const char* sql, auto use) {
    for (auto keys = database.query(sql, INT64_MIN).all<std::int64_t>(); !keys.empty();) {
        use(keys);
        const auto next = database.query(sql, keys.back() + 1).all<std::int64_t>();
        keys = next == keys ? std::vector<std::int64_t>() : next;  // a key that is too large is read as less
    }
}

// Reads each record as the server would.
void read_everything(Database& database, Findings& findings) {
    for_each_part(database, "SELECT id FROM matches WHERE id >= ? ORDER BY id LIMIT 10000",
                  [&](const auto& keys) {
                      const auto ask = [&](MatchKey key) { return ask_for_match(database, key); };
                      read_each(keys, ask, [&](MatchKey key, AskedMatch asked) {
                          ++findings.matches;
                          note_damage(findings.damage, [&] { read_match(key, std::move(asked)); });
                      });
                  });
    auto players = database.query("SELECT id, name_key FROM players ORDER BY id");
    std::string stored_key;
    for (PlayerKey key = 0; players.next(key, stored_key); ++findings.players) {
        note_damage(findings.damage, [&] {
            const std::string name = read_player(database, key).player.name;
            if (name != deleted_name && name_key(name) != stored_key) {
                findings.damage.add("player " + name + " (row " + std::to_string(key) +
                                    ") is damaged: the name_key should be '" + name_key(name) + "'");
            }
        });
    }
    auto rated =
        database.query("SELECT DISTINCT player, season FROM ratings JOIN leaderboards ON id = leaderboard");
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
    check_own_puzzles(database, findings.damage);
}

}  // namespace

Findings check_database(Database& database, const std::vector<const char*>& own_queries) {
    Findings findings;
    for (const char* sql : own_queries) {
        note_rows(database, sql, findings.damage);
    }
    for (const char* sql : damage_queries) {
        note_rows(database, sql, findings.damage);
    }
    note_damage(findings.damage, [&] { read_everything(database, findings); });
    note_damage(findings.damage,
                [&] { database.query("SELECT tls_key FROM server").next(findings.tls_key); });
    for (const char* sql : miscount_queries) {
        note_rows(database, sql, findings.miscounts);
    }
    return findings;
}

}  // namespace ttt::server::sql
