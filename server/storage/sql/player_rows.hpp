#pragma once

#include "server/core/backend.hpp"
#include "server/storage/sql/database.hpp"

// Players' rows. All of these run inside the caller's transaction.
namespace ttt::server::sql {

using PlayerKey = std::int64_t;

// Until the core has heard that the host changed a name, the name means its earlier owner, even if it has a
// new one.
Rows ask_for_player_key(Database& database, const std::string& name_key);
std::optional<PlayerKey> find_player_as_heard(Database& database, const Name& name);

// Who has the name now.
std::optional<PlayerKey> find_player(Database& database, const Name& name);

struct NewPlayer {
    std::optional<std::string>
        tokens;  // empty for a row that is there only for a ban, unless it has a password
    std::string password_hash;
    std::optional<std::int64_t> last_seen;
    std::optional<PlayerKey> host;  // of a guest
};

void add_player(Database& database, const Name& name, const NewPlayer& player);
void add_shapes(Database& database, const Name& name);

Name read_name(Database& database, PlayerKey key);
std::vector<std::string> former_keys(Database& database, PlayerKey key);
void revoke(Database& database, PlayerKey key, const std::vector<std::string>& token_hashes);

// A player's name and totals: a profile without its lists.
Profile read_player(Database& database, PlayerKey key);

// From a row of id, name, symbol, wins, losses and ties.
Player player_in(const Rows& row);

bool is_possible_name(const std::string& name);

// Works the shapes of all names out again, unless they are of today's version.
void refresh_name_shapes(Database& database);

// The computer has a row for each skill, which that row's key stands for. Nothing for any other player.
std::optional<Skill> stored_skill(const Name& player);

}  // namespace ttt::server::sql
