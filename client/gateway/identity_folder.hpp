#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "common/system/descriptor.hpp"

namespace ttt::gateway {

// A key that the visitor has signed with.
struct ProvedKey {
    std::string fingerprint;  // of the bare key
    std::string as_shown;     // the certificate's fingerprint if there is one, else `fingerprint`
};

// Whether these keys lead to names that are this visitor's, whatever other keys they have.
bool is_known(const std::filesystem::path& state, const std::vector<ProvedKey>& keys,
              const std::string& user_name);

// Where the names of one visitor are kept. If they take none, it goes when their last visit ends.
//
// It is named after the first key of their first visit, and the other keys of that visit are links to it. No
// key is added later: it may be one that a whole class has, and would give them all these names.
class IdentityFolder {
public:
    IdentityFolder(const std::filesystem::path& state, const std::vector<ProvedKey>& keys,
                   const std::string& user_name, int max_keys);
    IdentityFolder(const IdentityFolder&) = delete;
    IdentityFolder& operator=(const IdentityFolder&) = delete;
    ~IdentityFolder();

    // Empty if the keys are new and there is no room for new keys.
    const std::filesystem::path& path() const { return path_; }

    // Whether this folder is new because the folder that a key leads to seems to be someone else's.
    bool is_set_apart() const { return is_set_apart_; }

private:
    void make(std::vector<std::string> entries, const std::string& user_name, int max_keys);

    std::filesystem::path all_;
    std::filesystem::path path_;
    Descriptor in_use_;
    bool is_set_apart_ = false;
};

}  // namespace ttt::gateway
