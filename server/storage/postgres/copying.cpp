#include <set>

#include "server/storage/postgres/schema.hpp"
#include "server/storage/sqlite/migrations.hpp"
#include "server/storage/sqlite/sqlite.hpp"

namespace ttt::server::postgres {
namespace {

using Access = sql::Database::Access;

constexpr int rows_at_once = 10'000;

// A connection needs its statements to outlive it. There are a few for each table.
const char* lasting(const std::string& sql) {
    static std::set<std::string> statements;
    return statements.insert(sql).first->c_str();
}

struct Table {
    std::string name;
    int width = 0;
    std::string select;
    std::string insert;
};

Table describe(sqlite::Connection& file, const std::string& name) {
    Table table{name};
    std::string columns;
    std::string places;
    for (const std::string& column :
         file.query("SELECT name FROM pragma_table_info(?)", name).all<std::string>()) {
        columns += table.width == 0 ? "" : ", ";
        columns += column;
        places += table.width++ == 0 ? "?" : ", ?";
    }
    table.select = "SELECT " + columns + " FROM " + name;
    table.insert = "INSERT INTO " + name + " (" + columns + ") VALUES (" + places + ")";
    return table;
}

// The file must be new: one that has been in use may have tables of its host's too.
std::vector<Table> tables_in(sqlite::Connection& file) {
    auto names =
        file.query("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'");
    std::vector<Table> tables;
    for (std::string name; names.next(name);) {
        tables.push_back(describe(file, name));
    }
    return tables;
}

// Gives the number of rows.
std::int64_t copy_rows(sql::Database& from, const std::string& query, sql::Database& to, const Table& table) {
    const char* insert = lasting(table.insert);
    std::int64_t count = 0;
    for (const auto rows = from.open(lasting(query), {}); rows->step();) {
        sql::Values values(table.width);
        for (int index = 0; index < table.width; ++index) {
            values[index] = rows->column(index);
        }
        to.execute(insert, std::move(values));
        if (++count % rows_at_once == 0) {
            to.wait();
        }
    }
    return count;
}

}  // namespace

void copy_to_file(Connection& database, const std::filesystem::path& copy) {
    const sqlite::Draft draft(copy);
    {
        sqlite::Connection file(draft.path(), Access::read_write);
        file.run_script(sqlite::use_small_pages);
        file.run_script("PRAGMA cache_size = -65536; PRAGMA foreign_keys = OFF");
        sqlite::migrate(file);
        const sql::Scope snapshot(database, Access::read_only);
        sql::Scope transaction(file, Access::read_write);
        for (const Table& table : tables_in(file)) {
            file.run_script("DELETE FROM " + table.name);
            database.run_script("DECLARE all_" + table.name + " NO SCROLL CURSOR FOR " + table.select);
            const std::string fetch = "FETCH " + std::to_string(rows_at_once) + " FROM all_" + table.name;
            while (copy_rows(database, fetch, file, table) > 0) {
            }
        }
        transaction.commit();
    }
    draft.publish();
}

void copy_from_file(Connection& database, sqlite::Connection& file, Existing existing) {
    sql::Scope transaction(database, Access::read_write);
    if (migrate(database) != 0 && existing == Existing::refused) {
        throw std::runtime_error(
            database.uri().failure_text("a ttt-server has used it already, and restore never overwrites: "
                                        "name a new database, or give --replace"));
    }
    const TemporaryFolder folder;
    sqlite::DatabaseFile model(folder.path() / "new.db", Role::server, [](const std::string&) {});
    const std::vector<Table> tables = tables_in(model.database());
    for (const Table& table : tables) {
        database.run_script("DELETE FROM " + table.name);
        copy_rows(file, table.select, database, table);
    }
    database.run(
        "SELECT setval(pg_get_serial_sequence('tournaments', 'id'), max(id)) FROM tournaments WHERE id > 0");
    transaction.commit();
    // Lists are several times slower until the tables are vacuumed and analysed, here or later by PostgreSQL
    // itself.
    try {
        for (const Table& table : tables) {
            database.run_script("VACUUM ANALYZE " + table.name);
        }
    } catch (const std::runtime_error& failure) {
        database.warn(failure.what());
    }
}

}  // namespace ttt::server::postgres
