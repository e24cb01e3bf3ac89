#include "server/net/server_key.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <stdexcept>
#include <system_error>

#include <openssl/pem.h>
#include <openssl/sha.h>
#include <openssl/x509.h>

#include "server/net/tls.hpp"

namespace ttt::server {
namespace {

template <class Type>
using Owned = std::unique_ptr<Type, void (*)(Type*)>;

bool fill_in_and_sign(X509* certificate, EVP_PKEY* key) {
    X509_NAME* name = X509_get_subject_name(certificate);
    const auto* common_name = reinterpret_cast<const unsigned char*>("ttt-server");
    // The dates suit any clock. RFC 5280 reserves this end date for a certificate that never expires.
    return X509_set_version(certificate, X509_VERSION_3) == 1 &&
           ASN1_INTEGER_set(X509_get_serialNumber(certificate), 1) == 1 &&
           ASN1_TIME_set_string_X509(X509_getm_notBefore(certificate), "19700101000000Z") == 1 &&
           ASN1_TIME_set_string_X509(X509_getm_notAfter(certificate), "99991231235959Z") == 1 &&
           X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, common_name, -1, -1, 0) == 1 &&
           X509_set_issuer_name(certificate, name) == 1 && X509_set_pubkey(certificate, key) == 1 &&
           X509_sign(certificate, key, EVP_sha256()) > 0;
}

bool load(asio::ssl::context& context, const std::string& pem) try {
    context.use_certificate(asio::buffer(pem), asio::ssl::context::pem);
    context.use_private_key(asio::buffer(pem), asio::ssl::context::pem);
    return true;
} catch (const std::system_error&) {
    return false;
}

// OpenSSL loads a certificate with a damaged signature, and a key with a damaged secret half, so both are
// checked here.
bool is_sound(SSL_CTX* context) {
    if (SSL_CTX_check_private_key(context) != 1) {
        return false;
    }
    EVP_PKEY* key = SSL_CTX_get0_privatekey(context);
    const Owned<EVP_PKEY_CTX> checker(EVP_PKEY_CTX_new(key, nullptr), EVP_PKEY_CTX_free);
    return checker && EVP_PKEY_check(checker.get()) == 1 &&
           X509_verify(SSL_CTX_get0_certificate(context), key) == 1;
}

}  // namespace

std::string ServerKey::make() {
    const Owned<EVP_PKEY> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free);
    const Owned<X509> certificate(X509_new(), X509_free);
    const Owned<BIO> pem(BIO_new(BIO_s_mem()), BIO_free_all);
    if (!key || !certificate || !pem || !fill_in_and_sign(certificate.get(), key.get()) ||
        PEM_write_bio_PrivateKey(pem.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) != 1 ||
        PEM_write_bio_X509(pem.get(), certificate.get()) != 1) {
        throw std::runtime_error("OpenSSL cannot make the server's key");
    }
    char* text = nullptr;
    const long length = BIO_get_mem_data(pem.get(), &text);
    return {text, static_cast<std::size_t>(length)};
}

ServerKey::ServerKey(const std::string& pem) : context_(new_tls_context()) {
    if (!load(context_, pem) || !is_sound(context_.native_handle())) {
        throw std::runtime_error(
            "the server's key in the database is damaged. Copy the column server.tls_key from a backup; or "
            "set it to '' for a new key, which players' programs will refuse until they are told to accept "
            "it");
    }
}

std::string ServerKey::fingerprint() {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    if (X509_digest(SSL_CTX_get0_certificate(context_.native_handle()), EVP_sha256(), digest.data(),
                    nullptr) != 1) {
        throw std::runtime_error("OpenSSL cannot compute the key's fingerprint");
    }
    std::array<unsigned char, 2 * digest.size()> base64{};
    EVP_EncodeBlock(base64.data(), digest.data(), digest.size());
    return "SHA256:" + std::string(base64.begin(), std::ranges::find(base64, '='));
}

}  // namespace ttt::server
