#include "client/gateway/host_key.hpp"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include <openssl/evp.h>

#include "client/shared/identity/private_file.hpp"

namespace ttt::gateway {
namespace {

using Text = std::unique_ptr<char, void (*)(char*)>;
using Bytes = std::vector<unsigned char>;

std::string new_key() {
    ssh_key key = nullptr;
    char* exported = nullptr;
    if (::ssh_pki_generate(SSH_KEYTYPE_ED25519, 0, &key) == SSH_OK) {
        ::ssh_pki_export_privkey_base64(key, nullptr, nullptr, nullptr, &exported);
    }
    ::ssh_key_free(key);
    if (exported == nullptr) {
        throw std::runtime_error("cannot make a host key");
    }
    return Text(exported, ::ssh_string_free_char).get();
}

std::string kept_key(const std::filesystem::path& file) {
    if (auto key = client::read_private_file(file)) {
        return std::move(*key);
    }
    const auto lock = client::lock_private_file(file.string() + ".lock");
    if (!lock) {
        throw std::runtime_error("another gateway is making " + file.string() + ". Try again");
    }
    std::string key = client::read_private_file(file).value_or(new_key());
    client::write_private_file(file, key);
    return key;
}

// Returns the key in wire format, perhaps followed by zeros. Empty on failure.
Bytes bytes_of(ssh_key key) {
    char* exported = nullptr;
    if (::ssh_pki_export_pubkey_base64(key, &exported) != SSH_OK) {
        return {};
    }
    const std::string text = Text(exported, ::ssh_string_free_char).get();
    const Bytes digits(text.begin(), text.end());
    Bytes bytes(digits.size());
    bytes.resize(
        std::max(::EVP_DecodeBlock(bytes.data(), digits.data(), static_cast<int>(digits.size())), 0));
    return bytes;
}

std::string to_base64(const Bytes& bytes) {
    Bytes digits(bytes.size() * 2 + 4);
    digits.resize(::EVP_EncodeBlock(digits.data(), bytes.data(), static_cast<int>(bytes.size())));
    return {digits.begin(), digits.end()};
}

// A field is a four-byte length, and then that many bytes.
void drop_field(Bytes& bytes) {
    std::uint64_t length = 0;
    for (std::size_t at = 0; at < 4 && at < bytes.size(); ++at) {
        length = length * 256 + bytes[at];
    }
    bytes.erase(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(
                                                   std::min<std::uint64_t>(4 + length, bytes.size())));
}

}  // namespace

std::string fingerprint_of(ssh_key key) {
    unsigned char* hash = nullptr;
    std::size_t length = 0;
    if (::ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &length) != SSH_OK) {
        return "";
    }
    const Text text(::ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, length),
                    ::ssh_string_free_char);
    ::ssh_clean_pubkey_hash(&hash);
    return text ? text.get() : "";
}

// libssh can't extract a certificate's key. A certificate is its type, a nonce, the fields of the key, and
// more that libssh leaves unread when it expects a bare key.
std::string bare_fingerprint_of(ssh_key key) {
    const char* name = ::ssh_key_type_to_char(::ssh_key_type(key));
    std::string type = name != nullptr ? name : "";
    const std::size_t suffix = type.find("-cert-v01@openssh.com");
    if (suffix == std::string::npos) {
        return fingerprint_of(key);
    }
    type = type.substr(0, suffix) + (type.starts_with("sk-") ? "@openssh.com" : "");
    Bytes fields = bytes_of(key);
    drop_field(fields);
    drop_field(fields);
    Bytes bytes(4);
    bytes.back() = static_cast<unsigned char>(type.size());
    std::ranges::copy(type, std::back_inserter(bytes));
    std::ranges::copy(fields, std::back_inserter(bytes));
    ssh_key bare = nullptr;
    const int result = ::ssh_pki_import_pubkey_base64(to_base64(bytes).c_str(),
                                                      ::ssh_key_type_from_name(type.c_str()), &bare);
    const std::unique_ptr<ssh_key_struct, void (*)(ssh_key)> owner(bare, ::ssh_key_free);
    return fingerprint_of(result == SSH_OK ? bare : key);
}

HostKey::HostKey(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / "host_key";
    ssh_key key = nullptr;
    if (::ssh_pki_import_privkey_base64(kept_key(file).c_str(), "", nullptr, nullptr, &key) != SSH_OK) {
        throw std::runtime_error(
            file.string() +
            " is damaged, or has a passphrase. Without it a new key is made, which visitors are warned of");
    }
    fingerprint_ = fingerprint_of(key);
    const bool reads_system_settings = false;
    if (::ssh_bind_options_set(bind(), SSH_BIND_OPTIONS_PROCESS_CONFIG, &reads_system_settings) != SSH_OK ||
        ::ssh_bind_options_set(bind(), SSH_BIND_OPTIONS_IMPORT_KEY, key) != SSH_OK) {  // the bind owns `key`
        throw std::runtime_error("cannot use " + file.string() + ": " + ::ssh_get_error(bind()));
    }
}

}  // namespace ttt::gateway
