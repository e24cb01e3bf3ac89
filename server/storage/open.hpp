#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "server/core/backend.hpp"

namespace ttt {

// Who opens a database.
enum class Role : std::uint8_t {
    server,   // the only one: it makes the database if need be, and migrates it
    command,  // one of the operator's, perhaps beside a running server
};

// The back end for what `--db` names. Throws if it can't be used.
std::unique_ptr<Backend> open_backend(const std::filesystem::path& database, Role role);

}  // namespace ttt
