#pragma once

#include <filesystem>

#include "common/system/descriptor.hpp"

namespace ttt::client {

// Makes the folder and that subfolder, and keeps other runs out while the descriptor is open. From here on,
// all that this process and its children make is for their owner alone. Throws if it can't.
Descriptor claim_results_folder(const std::filesystem::path& folder, const std::string& subfolder);

// Names a log or a feedback file. Different labels give different names.
std::string file_name_for(const std::string& label, const std::string& ending);

}  // namespace ttt::client
