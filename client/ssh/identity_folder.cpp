#include "client/ssh/identity_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "common/system/crypto.hpp"
#include "common/system/data_directory.hpp"

namespace ttt {
namespace {

namespace fs = std::filesystem;

Descriptor locked(const fs::path& folder, int how) {
    Descriptor descriptor(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    ::flock(descriptor.number(), how);
    return descriptor;
}

}  // namespace

// Folders are made and removed only under a lock on the one that holds them all.
IdentityFolder::IdentityFolder(const fs::path& state, const std::string& key_fingerprint, int max_folders)
    : all_(state / "visitors") {
    make_private_directory(all_);
    const Descriptor lock = locked(all_, LOCK_EX);
    const fs::path own = all_ / sha256_hex(key_fingerprint);
    if (fs::exists(own) || std::distance(fs::directory_iterator(all_), {}) < max_folders) {
        make_private_directory(own);
        path_ = own;
        in_use_ = locked(own, LOCK_SH);
    }
}

IdentityFolder::~IdentityFolder() {
    const Descriptor lock = locked(all_, LOCK_EX);
    std::error_code error;
    if (::flock(in_use_.number(), LOCK_EX | LOCK_NB) == 0 && !fs::exists(path_ / "names.json", error) &&
        !error) {
        fs::remove_all(path_, error);
    }
}

}  // namespace ttt
