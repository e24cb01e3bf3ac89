#pragma once

#include <algorithm>
#include <filesystem>

namespace ttt::client {

// Compares names alone, so both paths must be absolute and have no dot components. A folder is within itself.
inline bool is_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace ttt::client
