#pragma once

#include <fstream>
#include <sstream>
#include <string>

#include "common/system/temporary_folder.hpp"

namespace ttt {

inline std::string content_of(const std::filesystem::path& file) {
    std::ostringstream content;
    content << std::ifstream(file, std::ios::binary).rdbuf();
    return content.str();
}

}  // namespace ttt
