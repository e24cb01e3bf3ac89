#pragma once

#include "server/core/records.hpp"
#include "server/storage/sqlite.hpp"

namespace ttt {

// All of these run inside the caller's transaction.
void write_record(sqlite::Database& database, const Record& record);
StoredMatch read_match(sqlite::Database& database, MatchKey key);

}  // namespace ttt
