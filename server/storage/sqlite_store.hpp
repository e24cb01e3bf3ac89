#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "server/core/store.hpp"

namespace ttt {

// Takes the file for this server alone, making or migrating it as needed.
std::unique_ptr<Store> open_sqlite_store(const std::filesystem::path& path);

// Needs the store to be open, and must be closed before it.
std::unique_ptr<StoreReader> open_sqlite_reader(const std::filesystem::path& path);

// Frees a person's name for its next `hello`, and gives its spelling. Safe beside a running server.
std::string reset_token(const std::filesystem::path& path, std::string_view name);

// Writes the database as it is at one moment to a file that must not exist. Safe beside a running server.
void back_up(const std::filesystem::path& path, const std::filesystem::path& copy);

}  // namespace ttt
