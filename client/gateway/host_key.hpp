#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include <libssh/server.h>

namespace ttt::gateway {

// "SHA256:...", as OpenSSH shows it.
std::string fingerprint_of(ssh_key key);

// The same, but for a certificate it is that of the key inside, which stays when the certificate is renewed.
std::string bare_fingerprint_of(ssh_key key);

// What proves the gateway to visitors. It is made on first use, and kept in the folder.
class HostKey {
public:
    // Throws if the file is there but of no use, and leaves it as it is.
    explicit HostKey(const std::filesystem::path& folder);

    const std::string& fingerprint() const { return fingerprint_; }

    // What libssh starts sessions with.
    ssh_bind bind() const { return bind_.get(); }

private:
    std::unique_ptr<ssh_bind_struct, void (*)(ssh_bind)> bind_{::ssh_bind_new(), ::ssh_bind_free};
    std::string fingerprint_;
};

}  // namespace ttt::gateway
