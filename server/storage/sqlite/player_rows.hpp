#pragma once

#include "server/core/backend.hpp"
#include "server/storage/sqlite/database.hpp"

// Names, tokens and bans. All of these run inside the caller's transaction.
namespace ttt::sqlite {

using PlayerKey = std::int64_t;

std::optional<PlayerKey> find_player(Database& database, const Name& name);

// Makes the player if there is none: a guest comes with their first match.
PlayerKey player_key(Database& database, const Name& name, std::optional<PlayerKey> host = std::nullopt);

// A player's name and totals: a profile without its lists.
Profile read_player(Database& database, PlayerKey key);

// Works the shapes of all names out again, unless they are of today's version.
void refresh_name_shapes(Database& database);

SignInResult check_sign_in(Database& database, const SignIn& sign_in);

std::optional<std::string> reset_token(Database& database, const Name& player,
                                       const std::optional<std::string>& new_token);
Ban ban(Database& database, const Name& player);
std::optional<std::string> unban(Database& database, const Name& player);

}  // namespace ttt::sqlite
