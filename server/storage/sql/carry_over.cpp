#include <algorithm>

#include "server/storage/sql/members.hpp"
#include "server/storage/sql/queries.hpp"
#include "server/storage/tokens.hpp"

namespace ttt::server::sql {
namespace {

struct Row {
    PlayerKey key = 0;
    Name name;
    std::optional<std::string> tokens;
    std::optional<std::string> password_hash;
    std::int64_t token_resets = 0;
    std::optional<std::int64_t> last_seen;
    bool is_banned = false;
    bool is_silenced = false;

    bool is_deleted() const { return name.text == deleted_name; }
};

std::vector<Row> people_in(Database& database) {
    auto found = database.query(
        "SELECT id, name, name_key, token_hash, password_hash, token_resets, last_seen, banned, silenced"
        " FROM players WHERE name NOT LIKE '%(%' OR name = ? ORDER BY id",
        std::string(deleted_name));
    std::vector<Row> rows;
    for (Row row; found.next(row.key, row.name.text, row.name.key, row.tokens, row.password_hash,
                             row.token_resets, row.last_seen, row.is_banned, row.is_silenced);) {
        rows.push_back(row);
    }
    return rows;
}

std::vector<std::string> revoked_of(Database& database, PlayerKey key) {
    return database.query("SELECT token_hash FROM revoked_tokens WHERE player = ?", key).all<std::string>();
}

// The row keeps its id where it can, since the id is all that identifies it after a later deletion.
PlayerKey add_like(Database& backup, const Row& row) {
    const auto key =
        backup
            .value<PlayerKey>(
                "SELECT iif(EXISTS (SELECT * FROM players WHERE id = ?1), max(id) + 1, ?1) FROM players",
                row.key)
            .value_or(row.key);
    backup.run("INSERT INTO players (id, name, name_key, banned) VALUES (?, ?, ?, ?)", key, row.name.text,
               row.is_deleted() ? deleted_key(key) : row.name.key, row.is_deleted());
    if (!row.is_deleted()) {
        add_shapes(backup, row.name);
    }
    return key;
}

// A deleted member is known by their id, or by a token. Their row is kept for the restores that may follow.
void carry_deletions(Database& present, Database& backup, const std::vector<Row>& people) {
    const std::vector<Row> earlier = people_in(backup);
    for (const Row& row : people) {
        if (!row.is_deleted()) {
            continue;
        }
        const std::vector<std::string> revoked = revoked_of(present, row.key);
        const auto found = std::ranges::find_if(earlier, [&](const Row& one) {
            const std::vector<std::string> hashes = Credentials(one.tokens.value_or(""), "").token_hashes();
            return one.key == row.key || std::ranges::find_first_of(hashes, revoked) != hashes.end();
        });
        if (found != earlier.end() && !found->is_deleted()) {
            erase(backup, found->name);
        }
        if (found != earlier.end() || !revoked.empty() ||
            !backup.value<PlayerKey>("SELECT id FROM players WHERE id = ?", row.key)) {
            revoke(backup, found != earlier.end() ? found->key : add_like(backup, row), revoked);
        }
    }
}

void carry_member(Database& present, Database& backup, const Row& row) {
    const std::vector<std::string> former = former_keys(present, row.key);
    auto key = find_player(backup, row.name);
    for (const std::string& name_key : former) {
        key = key ? key : find_player(backup, {"", name_key});
    }
    const PlayerKey player = key ? *key : add_like(backup, row);
    if (const Name name = read_name(backup, player); name != row.name) {
        rename(backup, name, row.name);
    }
    backup.run(
        "UPDATE players SET token_hash = ?, password_hash = ?, token_resets = ?, last_seen = ?, silenced = ? "
        "WHERE id = ?",
        row.tokens, row.password_hash, row.token_resets, row.last_seen, row.is_silenced, player);
    revoke(backup, player, revoked_of(present, row.key));
    for (const std::string& name_key : former) {
        backup.run("REPLACE INTO former_names VALUES (?, ?)", name_key, player);
    }
    if (backup.value<bool>("SELECT banned FROM players WHERE id = ?", player) != row.is_banned) {
        mark_banned(backup, row.name, row.is_banned);
    }
}

}  // namespace

void carry_over(Database& present, Database& backup) {
    const Scope snapshot(present, Database::Access::read_only);
    Scope transaction(backup, Database::Access::read_write);
    const std::vector<Row> people = people_in(present);
    std::array<std::string, 3> own;
    present.query("SELECT id, tls_key, invite FROM server").next(own[0], own[1], own[2]);
    // The ids differ when, say, a service has made a new database in place of a lost one. Players know the
    // backup's key, so the new key must not be carried over.
    if (backup.value<std::string>("SELECT id FROM server") != own[0]) {
        throw std::runtime_error(
            "the backup is of another server than this database, which is left as it is. "
            "Move the database away, or name a new one, and restore without --replace");
    }
    // A row with an empty token and no password is there only for a ban.
    backup.run("DELETE FROM players WHERE token_hash = '' AND password_hash IS NULL");
    carry_deletions(present, backup, people);
    for (const Row& row : people) {
        if (!row.is_deleted()) {
            carry_member(present, backup, row);
        }
    }
    backup.run("UPDATE server SET tls_key = iif(?1 = '', tls_key, ?1), invite = ?2", own[1], own[2]);
    backup.run("DELETE FROM name_changes");
    transaction.commit();
}

std::optional<std::int64_t> last_activity(Database& database) {
    return database.value<std::int64_t>(
        "SELECT max(at) FROM (SELECT max(last_seen) AS at FROM players"
        " UNION ALL SELECT max(coalesce(ended_at, started_at)) FROM matches)");
}

}  // namespace ttt::server::sql
