#pragma once

#include <filesystem>

namespace ttt {

// $XDG_DATA_HOME/ttt, or ~/.local/share/ttt. Throws if the environment names neither.
std::filesystem::path data_directory();

// Makes the directory, and any missing parents, for its owner alone. Throws if it can't.
void make_private_directory(const std::filesystem::path& directory);

// Puts the directory's list of names on disk, if its file system can.
void sync_directory(const std::filesystem::path& directory);

}  // namespace ttt
