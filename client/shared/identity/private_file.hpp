#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "common/system/descriptor.hpp"

// Small files that only their owner can read. Failures throw, with the file and the cause.
namespace ttt::client {

// Nothing if there is no such file.
std::optional<std::string> read_private_file(const std::filesystem::path& path);

// Whatever happens, the file holds either its old content or the new, and the new once this returns.
void write_private_file(const std::filesystem::path& path, std::string_view content);

// The file stays locked while the descriptor is open. Returns nothing if it is locked already.
std::optional<Descriptor> lock_private_file(const std::filesystem::path& path);

}  // namespace ttt::client
