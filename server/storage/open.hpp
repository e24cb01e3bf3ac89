#pragma once

#include <filesystem>

#include "server/storage/access.hpp"

// A database is named as `--db` names it: by a file's path, or by a PostgreSQL URI.
namespace ttt::server {

bool is_postgres(const std::string& database);

std::unique_ptr<Candidate> candidate_for(const std::string& database, const Warn& warn);

// Throws if it can't be used at once.
std::unique_ptr<Backend> open_for_command(const std::string& database);

// Fills a database that is empty or absent from an SQLite file: all or nothing. Gives the time of the
// backup's last activity, if it had any.
std::optional<std::int64_t> restore_database(
    const std::string& database, const std::filesystem::path& backup,
    const Warn& warn = [](const std::string&) {});

// Like `restore_database`, but over a database that no server is using, whose members and secrets are carried
// over. That database is first saved in the new SQLite file `saved`.
void replace_database(const std::string& database, const std::filesystem::path& backup,
                      const std::filesystem::path& saved, const Warn& warn);

// The database's name for messages, without any password.
std::string shown_name(const std::string& database);

}  // namespace ttt::server
