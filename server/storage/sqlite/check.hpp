#pragma once

#include "server/storage/sqlite/database.hpp"

namespace ttt::sqlite {

// Inside the caller's transaction.
Findings check_database(Database& database);

}  // namespace ttt::sqlite
