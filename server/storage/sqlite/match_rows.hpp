#pragma once

#include "protocol/listings.hpp"
#include "server/core/records.hpp"
#include "server/storage/sqlite/sqlite.hpp"

namespace ttt {

// All of these run inside the caller's transaction.
void write_record(sqlite::Database& database, const Record& record);
StoredMatch read_match(sqlite::Database& database, MatchKey key);
MatchEntry read_match_entry(sqlite::Database& database, MatchKey key);

}  // namespace ttt
