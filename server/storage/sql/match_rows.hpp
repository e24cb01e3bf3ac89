#pragma once

#include "server/storage/sql/ledger.hpp"

// Writing matches and their rounds, inside the caller's transaction.
namespace ttt::sql {

void write(Ledger& ledger, const MatchBegan& began);
void write(Ledger& ledger, const RoundChanged& changed);
void write(Ledger& ledger, const NotesChanged& changed);
void write(Ledger& ledger, const MatchEnded& ended);

}  // namespace ttt::sql
