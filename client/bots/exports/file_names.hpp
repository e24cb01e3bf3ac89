#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ttt::client {

// Litter is what systems, editors and tools leave among a student's files.
bool is_junk_file(std::string_view name);

// Empty parts are kept.
std::vector<std::string> split_at(std::string_view text, char separator);

}  // namespace ttt::client
