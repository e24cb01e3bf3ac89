#include "server/storage/sql/player_rows.hpp"

#include <map>

#include "common/text.hpp"
#include "server/storage/name_shapes.hpp"

namespace ttt::server::sql {
namespace {

// `counts` are filled from the columns that come after the player's.
Player player_with(const Rows& row, auto&... counts) {
    PlayerKey key = 0;
    Player player;
    try {
        row.fill(key, player.name, player.symbol, player.wins, player.losses, player.ties, counts...);
        if (!is_possible_name(player.name) ||
            std::min({player.wins, player.losses, player.ties, counts...}) < 0) {
            throw DamagedRecord("the name or the totals are impossible");
        }
    } catch (const DamagedRecord& damage) {
        throw DamagedRecord("player " + player.name + " (row " + std::to_string(key) +
                            ") is damaged: " + damage.what());
    }
    return player;
}

}  // namespace

Rows ask_for_player_key(Database& database, const std::string& name_key) {
    return database.query(
        "SELECT coalesce((SELECT player FROM name_changes WHERE old_digest = ? ORDER BY id LIMIT 1),"
        " (SELECT id FROM players WHERE name_key = ?))",
        name_digest(name_key), name_key);
}

std::optional<PlayerKey> find_player_as_heard(Database& database, const Name& name) {
    return ask_for_player_key(database, name.key).value<PlayerKey>();
}

std::optional<PlayerKey> find_player(Database& database, const Name& name) {
    return database.value<PlayerKey>("SELECT id FROM players WHERE name_key = ?", name.key);
}

// The new id is above any that a match refers to, so that nobody inherits the records of a player whose row
// is lost. A guest inherits the ban of a host who was banned an instant ago.
void add_player(Database& database, const Name& name, const NewPlayer& player) {
    add_shapes(database, name);
    database.run(
        "INSERT INTO players (id, name, name_key, token_hash, password_hash, last_seen, banned)"
        " VALUES (1 + (SELECT coalesce(max(id), 0) FROM (SELECT max(id) AS id FROM players"
        " UNION ALL SELECT max(local_player) FROM live_matches WHERE local_player IS NOT NULL"
        " UNION ALL SELECT max(player1) FROM matches WHERE reason IS NOT NULL"
        " UNION ALL SELECT max(player2) FROM matches WHERE reason IS NOT NULL) AS used),"
        " ?, ?, ?, nullif(?, ''), ?, EXISTS (SELECT * FROM players WHERE id = ? AND banned))",
        name.text, name.key, player.tokens, player.password_hash, player.last_seen, player.host);
}

Profile read_player(Database& database, PlayerKey key) {
    Rows row = database.query(
        "SELECT id, name, symbol, wins, losses, ties, streak, best_streak FROM players WHERE id = ?", key);
    if (!row.step()) {
        throw DamagedRecord("the player of row " + std::to_string(key) + " is missing");
    }
    Profile profile;
    profile.player = player_with(row, profile.streak, profile.best_streak);
    return profile;
}

Player player_in(const Rows& row) {
    return player_with(row);
}

bool is_possible_name(const std::string& name) {
    return !name.empty() && is_printable(name);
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

void add_shapes(Database& database, const Name& name) {
    for (const std::string& shape : shapes_of(name)) {
        database.run("INSERT INTO name_shapes VALUES (?, ?) ON CONFLICT DO NOTHING", shape, name.key);
    }
}

Name read_name(Database& database, PlayerKey key) {
    Name name;
    database.query("SELECT name, name_key FROM players WHERE id = ?", key).next(name.text, name.key);
    return name;
}

std::vector<std::string> former_keys(Database& database, PlayerKey key) {
    return database.query("SELECT name_key FROM former_names WHERE player = ?", key).all<std::string>();
}

void revoke(Database& database, PlayerKey key, const std::vector<std::string>& token_hashes) {
    for (const std::string& hash : token_hashes) {
        database.run("INSERT INTO revoked_tokens VALUES (?, ?) ON CONFLICT DO NOTHING", key, hash);
    }
}

std::optional<Skill> stored_skill(const Name& player) {
    static const auto by_key = [] {
        std::map<std::string, Skill> all;
        for (const Skill skill : all_skills()) {
            all.emplace(computer_name(skill).key, skill);
        }
        return all;
    }();
    const auto found = by_key.find(player.key);
    return found == by_key.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace ttt::server::sql
