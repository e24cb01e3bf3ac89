#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <libssh/server.h>

namespace ttt::gateway {

// "SHA256:...", as OpenSSH shows it.
std::string fingerprint_of(ssh_key key);

// Like `fingerprint_of`, but for a certificate it uses the key inside, which survives a renewal.
std::string bare_fingerprint_of(ssh_key key);

// The key that identifies the gateway to visitors. It is made on first use, and kept in the folder.
class HostKey {
public:
    // Throws if the key's file exists but is unusable, and leaves the file as it is.
    explicit HostKey(const std::filesystem::path& folder);

    const std::string& fingerprint() const { return fingerprint_; }

    // What libssh starts sessions with.
    ssh_bind bind() const { return bind_.get(); }

private:
    std::unique_ptr<ssh_bind_struct, void (*)(ssh_bind)> bind_{::ssh_bind_new(), ::ssh_bind_free};
    std::string fingerprint_;
};

}  // namespace ttt::gateway
