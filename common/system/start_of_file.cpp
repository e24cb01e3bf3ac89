#include "common/system/start_of_file.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <system_error>

namespace ttt {

std::string start_of_file(const std::filesystem::path& file, std::size_t max_bytes) {
    std::ifstream stream(file, std::ios::binary);
    std::string content;
    for (std::array<char, 65536> piece{}; stream && content.size() < max_bytes;) {
        stream.read(piece.data(), piece.size());
        content.append(piece.data(), std::min<std::size_t>(stream.gcount(), max_bytes - content.size()));
    }
    if (!stream && !stream.eof()) {
        throw std::system_error(errno, std::generic_category(), "cannot read " + file.string());
    }
    return content;
}

}  // namespace ttt
