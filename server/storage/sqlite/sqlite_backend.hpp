#pragma once

#include "server/storage/open.hpp"

namespace ttt::sqlite {

std::unique_ptr<LeadingBackend> open_backend(const std::filesystem::path& file, Role role, const Warn& warn);

}  // namespace ttt::sqlite
