#include "client/gateway/identity_folder.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>

#include <fcntl.h>
#include <sys/file.h>

#include "client/shared/identity/keyring.hpp"
#include "client/shared/identity/private_file.hpp"
#include "common/system/crypto.hpp"
#include "common/system/data_directory.hpp"

namespace ttt::gateway {
namespace {

namespace fs = std::filesystem;

constexpr int max_keys_of_a_visitor = 5;

// A folder with several keys has this file. Its lines are the hashes of the first visit's user name, and of
// each key.
constexpr std::string_view owner_file = "owner";

Descriptor locked(const fs::path& folder, int how) {
    Descriptor descriptor(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    ::flock(descriptor.number(), how);
    return descriptor;
}

// Removes leftovers, such as the draft of a client that was killed while saving, and then the folder if
// empty.
void remove_all_but_records(const fs::path& folder) {
    std::error_code ignored;
    for (fs::directory_iterator file(folder, ignored); file != fs::directory_iterator();
         file.increment(ignored)) {
        if (file->path().extension() != ".json" && file->path().filename() != owner_file) {
            fs::remove(file->path(), ignored);
        }
    }
    fs::remove(folder, ignored);
}

void remove_broken_links(const fs::path& all) {
    std::error_code ignored;
    for (fs::directory_iterator entry(all, ignored); entry != fs::directory_iterator();
         entry.increment(ignored)) {
        if (entry->is_symlink(ignored) && entry->status(ignored).type() == fs::file_type::not_found) {
            fs::remove(entry->path(), ignored);
        }
    }
}

bool has_names(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / "identities", ignored) || fs::exists(folder / "names.json", ignored);
}

bool has_name_like(const fs::path& folder, const std::string& user_name) try {
    return std::ranges::count(client::Keyring(folder).names(), name_like(user_name).key, &Name::key) > 0;
} catch (const std::runtime_error&) {
    return false;  // the client reports a damaged file
}

// A visitor with another user name and only some of a folder's keys may just share those keys with its owner.
bool seems_anothers(const fs::path& folder, const std::vector<ProvedKey>& keys,
                    const std::string& user_name) {
    std::ifstream file(folder / owner_file);
    std::string line;
    if (!std::getline(file, line) || line == sha256_hex(user_name)) {
        return false;
    }
    while (std::getline(file, line)) {
        if (std::ranges::none_of(keys,
                                 [&](const ProvedKey& key) { return sha256_hex(key.fingerprint) == line; })) {
            return !has_name_like(folder, user_name);
        }
    }
    return false;
}

// The folders that the keys lead to. Each list is in the order of the keys.
struct Found {
    std::vector<fs::path> own;
    std::vector<fs::path> anothers;
    std::vector<std::string> new_entries;
};

Found look_up(const fs::path& all, const std::vector<ProvedKey>& keys, const std::string& user_name) {
    Found found;
    for (const ProvedKey& key : keys) {
        // An existing folder may be named after the whole certificate.
        const fs::path older = all / sha256_hex(key.as_shown);
        const std::string entry = sha256_hex(key.fingerprint);
        std::error_code missing;
        const fs::path folder = fs::canonical(fs::exists(older, missing) ? older : all / entry, missing);
        if (!missing) {
            (seems_anothers(folder, keys, user_name) ? found.anothers : found.own).push_back(folder);
        } else if (std::ranges::count(found.new_entries, entry) == 0) {
            found.new_entries.push_back(entry);
        }
    }
    return found;
}

// Renames each folder after its bare key, to outlast the certificate, unless that key has a folder already.
void rename_folders_of_certificates(const fs::path& all, const std::vector<ProvedKey>& keys) {
    for (const ProvedKey& key : keys) {
        const fs::path older = all / sha256_hex(key.as_shown);
        const fs::path newer = all / sha256_hex(key.fingerprint);
        if (fs::exists(older) && !fs::exists(newer)) {
            remove_broken_links(all);
            fs::rename(older, newer);
        }
    }
}

}  // namespace

bool is_known(const fs::path& state, const std::vector<ProvedKey>& keys, const std::string& user_name) {
    return std::ranges::any_of(look_up(state / "visitors", keys, user_name).own, has_names);
}

// Folders and links are made and removed only under a lock on the folder that holds them all.
IdentityFolder::IdentityFolder(const fs::path& state, const std::vector<ProvedKey>& keys,
                               const std::string& user_name, int max_keys)
    : all_(state / "visitors") {
    make_private_directory(all_);
    const Descriptor lock = locked(all_, LOCK_EX);
    rename_folders_of_certificates(all_, keys);
    const Found found = look_up(all_, keys, user_name);
    if (!found.own.empty()) {
        const auto named = std::ranges::find_if(found.own, has_names);
        path_ = named != found.own.end() ? *named : found.own.front();
    } else if (!found.new_entries.empty()) {
        is_set_apart_ = !found.anothers.empty();
        make(found.new_entries, user_name, max_keys);
    } else if (!found.anothers.empty()) {
        path_ = found.anothers.front();
    }
    if (!path_.empty()) {
        in_use_ = locked(path_, LOCK_SH);
    }
}

void IdentityFolder::make(std::vector<std::string> entries, const std::string& user_name, int max_keys) {
    remove_broken_links(all_);  // the host may have deleted a link's target
    const std::ptrdiff_t room = max_keys - std::distance(fs::directory_iterator(all_), {});
    if (room <= 0) {
        return;
    }
    entries.resize(std::min<std::ptrdiff_t>({std::ssize(entries), room, max_keys_of_a_visitor}));
    path_ = all_ / entries.front();
    make_private_directory(path_);
    if (entries.size() > 1) {
        std::string lines = sha256_hex(user_name) + '\n';
        for (const std::string& entry : entries) {
            lines += entry + '\n';
        }
        client::write_private_file(path_ / owner_file, lines);
    }
    for (std::size_t at = 1; at < entries.size(); ++at) {
        fs::create_directory_symlink(entries.front(), all_ / entries[at]);
    }
}

// A token stays even if its name was never confirmed, since the server may have bound it.
IdentityFolder::~IdentityFolder() {
    const Descriptor lock = locked(all_, LOCK_EX);
    if (::flock(in_use_.number(), LOCK_EX | LOCK_NB) == 0) {
        remove_all_but_records(path_ / "identities");
        std::error_code ignored;
        const bool leaves_links = !has_names(path_) && fs::remove(path_ / owner_file, ignored);
        remove_all_but_records(path_);
        if (leaves_links) {
            remove_broken_links(all_);
        }
    }
}

}  // namespace ttt::gateway
