#pragma once

#include "server/storage/sqlite/player_rows.hpp"

// Matches and their rounds. None of these begins a transaction.
namespace ttt::sqlite {

void write(Database& database, const MatchBegan& began);
void write(Database& database, const RoundChanged& changed);
void write(Database& database, const NotesChanged& changed);
void write(Database& database, const MatchEnded& ended);

Recovery read_recovery(Database& database);
std::optional<StoredMatch> read_local_match(Database& database, const Name& player, bool is_paused);
std::optional<StoredMatch> find_match(Database& database, const std::string& id);
StoredMatch read_match(Database& database, MatchKey key);
MatchEntry read_match_entry(Database& database, MatchKey key);

}  // namespace ttt::sqlite
