#pragma once

#include "server/storage/access.hpp"
#include "server/storage/sqlite/connection.hpp"

// All that the rest of the server knows of PostgreSQL. In a build without libpq, each function throws.
namespace ttt::server::postgres {

std::unique_ptr<Candidate> candidate_for(const std::string& uri, const Warn& warn);
std::unique_ptr<Backend> open_for_command(const std::string& uri, const Warn& warn);
void restore(const std::string& uri, sqlite::Connection& backup, const Warn& warn);
void replace(const std::string& uri, sqlite::Connection& backup, const std::filesystem::path& saved,
             const Warn& warn);
std::string shown_name(const std::string& uri);

}  // namespace ttt::server::postgres
