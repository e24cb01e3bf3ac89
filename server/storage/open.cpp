#include "server/storage/open.hpp"

#include "server/storage/postgres/postgres.hpp"
#include "server/storage/sql/queries.hpp"
#include "server/storage/sqlite/sqlite.hpp"

namespace ttt::server {
namespace {

class FileCandidate final : public Candidate {
public:
    FileCandidate(std::filesystem::path file, Warn warn) : file_(std::move(file)), warn_(std::move(warn)) {}

    std::unique_ptr<LeadingBackend> try_to_lead() override {
        return sqlite::open_backend(file_, Role::server, warn_);
    }

private:
    std::filesystem::path file_;
    Warn warn_;
};

}  // namespace

bool is_postgres(const std::string& database) {
    return database.starts_with("postgresql://") || database.starts_with("postgres://");
}

std::unique_ptr<Candidate> candidate_for(const std::string& database, const Warn& warn) {
    return is_postgres(database) ? postgres::candidate_for(database, warn)
                                 : std::make_unique<FileCandidate>(database, warn);
}

std::unique_ptr<Backend> open_for_command(const std::string& database) {
    const Warn unheard = [](const std::string&) {};
    return is_postgres(database) ? postgres::open_for_command(database, unheard)
                                 : sqlite::open_backend(database, Role::command, unheard);
}

std::optional<std::int64_t> restore_database(const std::string& database, const std::filesystem::path& backup,
                                             const Warn& warn) {
    sqlite::OpenedBackup opened(backup);
    is_postgres(database) ? postgres::restore(database, opened.database(), warn)
                          : sqlite::restore(database, opened);
    return sql::last_activity(opened.database());
}

void replace_database(const std::string& database, const std::filesystem::path& backup,
                      const std::filesystem::path& saved, const Warn& warn) {
    sqlite::OpenedBackup opened(backup);
    is_postgres(database) ? postgres::replace(database, opened.database(), saved, warn)
                          : sqlite::replace(database, opened, saved);
}

std::string shown_name(const std::string& database) {
    return is_postgres(database) ? postgres::shown_name(database) : database;
}

}  // namespace ttt::server
