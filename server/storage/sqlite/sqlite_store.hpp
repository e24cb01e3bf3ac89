#pragma once

#include <filesystem>
#include <memory>

#include "server/core/store.hpp"

namespace ttt {

// Takes the file for this server alone, making or migrating it as needed.
std::unique_ptr<Store> open_sqlite_store(const std::filesystem::path& path);

// Needs the store to be open, and must be closed before it.
std::unique_ptr<StoreReader> open_sqlite_reader(const std::filesystem::path& path);

}  // namespace ttt
