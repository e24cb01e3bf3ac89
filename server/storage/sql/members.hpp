#pragma once

#include "server/storage/sql/player_rows.hpp"

// What the host does to members, as `Backend` describes it, inside the caller's transaction.
namespace ttt::server::sql {

// Whoever has that name now, or had it before a rename.
Name present_name(Database& database, const Name& name);

std::vector<Member> read_members(Database& database);
std::optional<std::string> reset_token(Database& database, const Name& player, const std::string& new_token);
std::optional<std::string> rename(Database& database, const Name& player, const Name& new_name);
std::optional<std::string> erase(Database& database, const Name& player);
Ban ban(Database& database, const Name& player);
std::optional<std::string> unban(Database& database, const Name& player);
std::optional<std::string> set_silenced(Database& database, const Name& player, bool is_silenced);

// Marks the player's guests too.
void mark_banned(Database& database, const Name& name, bool is_banned);

// The name key of a row whose name is `deleted_name`.
std::string deleted_key(PlayerKey key);

}  // namespace ttt::server::sql
