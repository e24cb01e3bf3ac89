#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <asio/ssl/context.hpp>

#include "common/error.hpp"

namespace ttt::server {

// The server's end of TLS, from bytes to bytes: it never touches the socket. Unlike Asio's stream, it keeps
// no buffer while idle, and lets a reply be written at once.
class TlsSession {
public:
    // `unsent` goes out first, as it is.
    TlsSession(asio::ssl::context& context, std::string unsent);
    TlsSession(const TlsSession&) = delete;  // OpenSSL has its address
    TlsSession& operator=(const TlsSession&) = delete;

    bool is_established() const { return is_established_; }
    bool has_input_ended() const;

    // Carries the handshake on, and gives the text of every record that is now whole. After an error, here or
    // in `encrypt`, only `output` may be used.
    Expected<std::string> decrypt(std::string_view received);

    // `encrypt` and `end_output` add to `output`, and need an established session.
    [[nodiscard]] bool encrypt(std::string_view text);
    void end_output();

    // The caller removes what it has sent.
    std::string& output() { return output_; }

private:
    static const BIO_METHOD* bio_method();

    std::unique_ptr<SSL, void (*)(SSL*)> ssl_;
    std::string_view input_;  // only during `decrypt`
    std::string output_;
    bool is_established_ = false;
};

}  // namespace ttt::server
