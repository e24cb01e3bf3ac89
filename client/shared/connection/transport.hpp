#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include <asio/io_context.hpp>

#include "client/shared/connection/dialer.hpp"
#include "client/shared/connection/endings.hpp"
#include "client/shared/connection/stream.hpp"
#include "common/system/address.hpp"
#include "protocol/line_buffer.hpp"
#include "protocol/wire.hpp"

namespace ttt::client {

// Trusts the certificates in `ca_file`, or with none the system's. Throws if the file is of no use.
std::unique_ptr<asio::ssl::context> client_tls_context(const std::string& ca_file);

// Takes any certificate, since the caller checks its fingerprint.
std::unique_ptr<asio::ssl::context> upgrading_tls_context();

// Lines over TCP or TLS, for one connection: from looking the host up to its end. Its handlers keep it alive,
// so an abandoned transport can't disturb the next.
class Transport : public std::enable_shared_from_this<Transport> {
public:
    Transport(asio::io_context& loop, Address address, std::string proxy_header);

    // `tls` is null for plain text.
    void open(asio::ssl::context* tls);
    void close();

    // Call as soon as the server's consent has been taken. `key` is empty until the handshake is over.
    void upgrade(asio::ssl::context& context);
    const std::string& key() const { return key_; }

    void send(std::string_view bytes);

    // Throws once the connection has failed and every line has been taken.
    std::optional<std::string> take_line();

    const Address& address() const { return address_; }
    bool is_loopback() const { return is_loopback_; }

private:
    void connect(const LookUp::Endpoints& endpoints, asio::ssl::context* tls);
    void handshake(asio::ssl::context& context);
    std::string handshake_failure(asio::error_code error);
    void read();
    void write();

    template <class Failure = ConnectionLost>
    void fail(const std::string& why) {
        if (!failure_) {
            failure_ = std::make_exception_ptr(Failure(why));
        }
    }

    asio::io_context& loop_;
    Address address_;
    std::string proxy_header_;
    std::optional<LookUp> look_up_;
    std::shared_ptr<Dialer> dialer_;
    Stream stream_;
    std::array<char, 16384> received_{};
    LineBuffer lines_{max_message_bytes};
    std::string key_;
    std::string queued_;
    std::string writing_;
    bool wants_read_ = false;
    bool is_loopback_ = false;
    std::exception_ptr failure_;
};

}  // namespace ttt::client
