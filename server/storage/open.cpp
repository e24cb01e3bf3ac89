#include "server/storage/open.hpp"

#include "server/storage/sqlite/sqlite_backend.hpp"

namespace ttt {

std::unique_ptr<Backend> open_backend(const std::filesystem::path& database, Role role, const Warn& warn) {
    return sqlite::open_backend(database, role, warn);
}

}  // namespace ttt
