#pragma once

#include <filesystem>

#include "client/bots/exports/quota.hpp"

namespace ttt::client {

// `into` is an empty folder, and no path or link leads out of it afterwards. Litter, devices and entries with
// unusable names are left out. Throws an UnusableFile if the archive is damaged, encrypted or past the quota.
void unpack_archive(const std::filesystem::path& file, const std::filesystem::path& into, Quota& quota);

}  // namespace ttt::client
