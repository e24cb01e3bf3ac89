#pragma once

#include <filesystem>

#include "server/storage/postgres/connection.hpp"
#include "server/storage/sql/database.hpp"
#include "server/storage/sqlite/connection.hpp"

// PostgreSQL's dialect, its migrations, and copying to and from SQLite.
namespace ttt::server::postgres {

// The statement with each `?` or `?N` parameter written as `mark` and its number.
std::string translated(std::string_view sql, std::string_view mark = "$");

// Turns an UPDATE into one that takes an array for each parameter, and runs once for each element. `array_of`
// makes such an array.
std::string translated_for_arrays(std::string_view sql, const sql::Values& sample);
std::string array_of(const std::vector<sql::Values>& runs, std::size_t index);

// A blob is left as it is, to be sent as binary. PostgreSQL refuses a NUL or a byte that is no UTF-8, so text
// that has one is made printable: it then names nothing that is stored.
std::string parameter_of(sql::Value value);

// Converts a result's text, given the OID of its type.
sql::Value value_from(std::string_view text, unsigned type);

// The version that this program writes. It is counted apart from SQLite's.
int schema_version();

// 0 if the database has no tables of ours. Throws if a newer program wrote them.
int stored_version(Connection& database);

// Throws, naming the cause, if a host's view or the like would stop `migrate`. It reads only the catalogue
// and locks no table, so an older leader isn't held up.
void require_upgradable(Connection& database, int version);

// A takeover updates the lease and the fence before it can migrate, so those tables may need their part of
// migration 3 early. Older servers don't notice it.
void set_replica_identity_for_takeover(Connection& database);

// Brings an empty or older database up to date, inside the caller's transaction. Gives the version that it
// found.
int migrate(Connection& database);

// Moves every row between PostgreSQL and an SQLite file, whose tables are alike.

void copy_to_file(Connection& database, const std::filesystem::path& copy);

// What becomes of a database that has our tables already.
enum class Existing : std::uint8_t { refused, replaced };

// The file must be of today's schema.
void copy_from_file(Connection& database, sqlite::Connection& file, Existing existing);

}  // namespace ttt::server::postgres
