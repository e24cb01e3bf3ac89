#include "common/system/temporary_folder.hpp"
#include "server/storage/sql/queries.hpp"
#include "server/storage/sql/sql_backend.hpp"
#include "server/storage/sqlite/database_file.hpp"
#include "server/storage/sqlite/sqlite.hpp"

namespace ttt::server::sqlite {
namespace {

using Access = Connection::Access;

constexpr const char* damaged_pages =
    "SELECT 'the file is damaged: ' || integrity_check FROM pragma_integrity_check"
    " WHERE integrity_check != 'ok'";
constexpr const char* missing_rows =
    "SELECT DISTINCT printf('a row of %s refers to one that is missing from %s', \"table\", parent)"
    " FROM pragma_foreign_key_check";

class SqliteBackend final : public sql::SqlBackend {
public:
    SqliteBackend(const std::filesystem::path& path, Role role, const Warn& warn)
        : file_(path, role, warn), reader_(path, Access::read_only, warn) {
        reader_.run_script("PRAGMA cache_size = -8192");  // so that one deep page doesn't empty the cache
        // The first read opens the write-ahead log. Later there may be no descriptor to spare.
        reader_.run("SELECT id FROM server");
        if (role == Role::server) {
            begin_serving();
        }
    }

    void check_health() override { file_.check_health(); }

    void back_up(const std::filesystem::path& copy) override { sqlite::back_up(file_.database(), copy); }

    // An older file is left as it is, and a copy of it migrated.
    Findings check() override {
        if (file_.is_up_to_date()) {
            const sql::Scope snapshot(reader_, Access::read_only);
            return check_database(reader_, {damaged_pages, missing_rows});
        }
        const TemporaryFolder folder;
        back_up(folder.path() / "copy.db");
        return sqlite::open_backend(folder.path() / "copy.db", Role::server, [](const std::string&) {})
            ->check();
    }

private:
    void transact(const std::function<void()>& work) override {
        file_.bring_up_to_date();
        sql::Scope transaction(file_.database(), Access::read_write);
        // The host may have corrected a total by hand.
        if (const std::int64_t version = host_changes_version();
            std::exchange(records_version_, version) != version) {
            records_.forget();
        }
        work();
        transaction.commit();
        file_.checkpoint_if_due();
    }

    // `data_version` changes when any other connection commits.
    std::int64_t host_changes_version() override {
        return file_.database().value<std::int64_t>("PRAGMA data_version").value_or(0);
    }

    sql::RecordWriter& records() override { return records_; }
    sql::Database& reader() override { return reader_; }

    DatabaseFile file_;
    Connection reader_;  // after the file, so that it is closed first
    sql::RecordWriter records_{file_.database()};
    std::int64_t records_version_ = 0;
};

}  // namespace

std::unique_ptr<LeadingBackend> open_backend(const std::filesystem::path& file, Role role, const Warn& warn) {
    return std::make_unique<SqliteBackend>(file, role, warn);
}

}  // namespace ttt::server::sqlite
