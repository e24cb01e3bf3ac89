#pragma once

#include <filesystem>

#include "server/storage/sqlite/database.hpp"

namespace ttt::sqlite {

void back_up(Database& database, const std::filesystem::path& copy);

}  // namespace ttt::sqlite
