#pragma once

#include <filesystem>
#include <string>

namespace ttt {

// The file's first bytes, up to `max_bytes`. Throws if it can't be read.
std::string start_of_file(const std::filesystem::path& file, std::size_t max_bytes);

}  // namespace ttt
