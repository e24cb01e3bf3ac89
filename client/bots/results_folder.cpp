#include "client/bots/results_folder.hpp"

#include <algorithm>

#include <sys/stat.h>

#include "client/shared/identity/private_file.hpp"
#include "common/system/crypto.hpp"
#include "common/system/data_directory.hpp"
#include "common/text.hpp"

namespace ttt::client {

namespace fs = std::filesystem;

// A folder that isn't empty keeps its permissions, since the user may share it. Only new files are private.
Descriptor claim_results_folder(const fs::path& folder, const std::string& subfolder) {
    ::umask(S_IRWXG | S_IRWXO);
    std::error_code ignored;
    if (fs::is_empty(folder, ignored) && fs::is_directory(folder, ignored)) {
        fs::permissions(folder, fs::perms::owner_all, ignored);
    }
    make_private_directory(folder / subfolder);
    fs::permissions(folder / subfolder, fs::perms::owner_all, ignored);
    auto lock = lock_private_file(folder / ".lock");
    if (!lock) {
        throw std::runtime_error("another arena or grading is using " + folder.string());
    }
    return std::move(*lock);
}

std::string file_name_for(const std::string& label, const std::string& ending) {
    constexpr int longest = 56;  // code points, of up to 4 bytes
    std::string name = first_code_points(label, longest);
    std::ranges::replace(name, '/', '_');
    name.insert(0, name.starts_with('.') || name.starts_with('-') ? "_" : "");
    return name + (name == label ? "" : ' ' + sha256_hex(label).substr(0, 6)) + ending;
}

}  // namespace ttt::client
