#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>

#include "server/core/backend.hpp"

namespace ttt {

// Who opens a database.
enum class Role : std::uint8_t {
    server,   // the only one: it makes the database if need be, and migrates it
    command,  // one of the operator's, perhaps beside a running server
};

// Hears, from any thread, of trouble that a back end has gone on in spite of.
using Warn = std::function<void(const std::string&)>;

// The back end for what `--db` names. Throws if it can't be used.
std::unique_ptr<Backend> open_backend(
    const std::filesystem::path& database, Role role, const Warn& warn = [](const std::string&) {});

}  // namespace ttt
