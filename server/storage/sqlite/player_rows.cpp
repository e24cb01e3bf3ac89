#include "server/storage/sqlite/player_rows.hpp"

#include "common/text.hpp"
#include "server/storage/name_shapes.hpp"
#include "server/storage/tokens.hpp"

namespace ttt::sqlite {
namespace {

void add_shapes(Database& database, const Name& name) {
    for (const std::string& shape : shapes_of(name)) {
        database.run("INSERT OR IGNORE INTO name_shapes VALUES (?, ?)", shape, name.key);
    }
}

// A shape may outlast its player: one who was there only for a ban. A row whose key is damaged may be this
// very name's.
bool looks_like_a_player(Database& database, const Name& name) {
    const NameShapes shapes = shapes_of(name);
    auto players =
        database.query("SELECT name FROM name_shapes JOIN players USING (name_key) WHERE shape IN (?, ?, ?)",
                       shapes[0], shapes[1], shapes[2]);
    for (std::string other; players.next(other);) {
        if (name_key(other) != name.key) {
            return true;
        }
    }
    return false;
}

// Nobody inherits the records of a player whose row is lost. A guest's host may have been banned an instant
// ago.
PlayerKey add_player(Database& database, const Name& name, const std::optional<std::string>& hash,
                     std::optional<PlayerKey> host = std::nullopt) {
    add_shapes(database, name);
    database.run(
        "INSERT INTO players (id, name, name_key, token_hash, banned)"
        " VALUES (1 + (SELECT max(id) FROM (SELECT max(id) AS id FROM players"
        " UNION ALL SELECT max(local_player) FROM live_matches WHERE local_player IS NOT NULL"
        " UNION ALL SELECT max(player1) FROM matches WHERE reason IS NOT NULL"
        " UNION ALL SELECT max(player2) FROM matches WHERE reason IS NOT NULL)),"
        " ?, ?, ?, EXISTS (SELECT * FROM players WHERE id = ? AND banned))",
        name.text, name.key, hash, host);
    return database.last_row_id();
}

void mark_banned(Database& database, const Name& name, bool is_banned) {
    const std::string guest_ending = guest_name({}, name).key;
    database.run(
        "UPDATE players SET banned = ?1, listed = symbol IS NOT NULL AND NOT ?1"
        " WHERE name_key = ?2 OR substr(name_key, -length(?3)) = ?3",
        is_banned, name.key, guest_ending);
    database.run("UPDATE ratings SET hidden = ? WHERE player = (SELECT id FROM players WHERE name_key = ?)",
                 is_banned, name.key);
    database.run(
        "UPDATE leaderboards AS board SET length ="
        " (SELECT count(*) FROM ratings WHERE (season, variant, size, win) ="
        " (board.season, board.variant, board.size, board.win) AND hidden = 0)");
}

}  // namespace

std::optional<PlayerKey> find_player(Database& database, const Name& name) {
    return database.value<PlayerKey>("SELECT id FROM players WHERE name_key = ?", name.key);
}

PlayerKey player_key(Database& database, const Name& name, std::optional<PlayerKey> host) {
    const auto key = find_player(database, name);
    return key ? *key : add_player(database, name, std::nullopt, host);
}

Profile read_player(Database& database, PlayerKey key) {
    Profile profile;
    Player& player = profile.player;
    try {
        database
            .query("SELECT name, symbol, wins, losses, ties, streak, best_streak FROM players WHERE id = ?",
                   key)
            .next(player.name, player.symbol, player.wins, player.losses, player.ties, profile.streak,
                  profile.best_streak);
        if (player.name.empty() || !is_printable(player.name) ||
            std::min({player.wins, player.losses, player.ties, profile.streak, profile.best_streak}) < 0) {
            throw DamagedRecord("the name or the totals are impossible");
        }
    } catch (const DamagedRecord& damage) {
        throw DamagedRecord("player " + player.name + " (row " + std::to_string(key) +
                            ") is damaged: " + damage.what());
    }
    return profile;
}

void refresh_name_shapes(Database& database) {
    if (database.value<std::string>("SELECT name_shapes_version FROM server") == name_shapes_version()) {
        return;
    }
    database.run("DELETE FROM name_shapes");
    auto players = database.query("SELECT name, name_key FROM players");
    for (Name name; players.next(name.text, name.key);) {
        add_shapes(database, name);
    }
    database.run("UPDATE server SET name_shapes_version = ?", name_shapes_version());
}

SignInResult check_sign_in(Database& database, const SignIn& sign_in) {
    SignInResult result{.connection = sign_in.connection, .name = sign_in.name};
    const std::string hash = token_hash(sign_in.name, sign_in.token);
    PlayerKey player = 0;
    std::optional<std::string> bound_hash;
    NameFacts facts;
    facts.exists =
        database
            .query("SELECT id, name, nullif(token_hash, ''), banned FROM players WHERE name_key = ?",
                   sign_in.name.key)
            .next(player, result.name.text, bound_hash, facts.is_banned);
    if (name_key(result.name.text) != sign_in.name.key || !is_printable(result.name.text)) {  // it is damaged
        result.name = sign_in.name;
    }
    bool is_revoked = false;
    database
        .query(
            "SELECT count(*), ? IN (SELECT token_hash FROM revoked_tokens WHERE player = ?2)"
            " FROM revoked_tokens WHERE player = ?2",
            hash, player)
        .next(result.token_resets, is_revoked);
    facts.token = compare_token(hash, bound_hash, is_revoked);
    facts.looks_like_another = !facts.exists && looks_like_a_player(database, sign_in.name);
    result.verdict = verdict_on(sign_in, facts);
    if (result.verdict == Verdict::registered) {
        add_player(database, sign_in.name, hash);
    } else if (result.verdict == Verdict::reclaimed) {
        database.run("UPDATE players SET token_hash = ? WHERE id = ?", hash, player);
    }
    return result;
}

std::optional<std::string> reset_token(Database& database, const Name& player,
                                       const std::optional<std::string>& new_token) {
    database.run(
        "INSERT OR IGNORE INTO revoked_tokens SELECT id, token_hash FROM players"
        " WHERE name_key = ? AND token_hash != ''",
        player.key);
    return database.value<std::string>(
        "UPDATE players SET token_hash = ? WHERE name_key = ? RETURNING name",
        new_token ? std::optional(token_hash(player, *new_token)) : std::nullopt, player.key);
}

Ban ban(Database& database, const Name& player) {
    const auto spelling =
        database.value<std::string>("SELECT name FROM players WHERE name_key = ?", player.key);
    if (!spelling) {
        add_player(database, player, "");  // the empty hash marks a row that is there only for the ban
    }
    mark_banned(database, player, true);
    return {spelling.value_or(player.text), !spelling};
}

std::optional<std::string> unban(Database& database, const Name& player) {
    auto spelling =
        database.value<std::string>("SELECT name FROM players WHERE name_key = ? AND banned", player.key);
    if (spelling) {
        mark_banned(database, player, false);
        database.run("DELETE FROM players WHERE name_key = ? AND token_hash = ''", player.key);
    }
    return spelling;
}

}  // namespace ttt::sqlite
