#pragma once

#include "server/storage/sql/record_writer.hpp"

// What the host's commands leave for a running server to find, inside the caller's transaction.
namespace ttt::server::sql {

// The ids of the last announcement and the last name change that were read, so that each is given only once.
struct ChangesSeen {
    std::int64_t announcement = 0;
    std::int64_t name_change = 0;
};

ChangesSeen latest_host_changes(Database& database);

// Advances `seen` past the changes that it gives.
HostChanges read_host_changes(Database& database, ChangesSeen& seen);

void announce(Database& database, const std::string& text);
// Call this once no server can still write under the old names of the changes up to `last_change`.
void forget_old_names(Database& database, std::int64_t last_change);
void write(RecordWriter& records, const NamesChanged& heard);

}  // namespace ttt::server::sql
