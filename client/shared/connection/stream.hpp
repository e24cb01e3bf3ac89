#pragma once

#include <memory>
#include <utility>

#include <asio/ip/tcp.hpp>
#include <asio/ssl/stream.hpp>
#include <asio/write.hpp>

namespace ttt::client {

// A TCP socket that is read and written the same way with and without TLS.
class Stream {
public:
    using Socket = asio::ip::tcp::socket;
    using Tls = asio::ssl::stream<Socket&>;

    explicit Stream(Socket socket) : socket_(std::move(socket)) {}
    Stream(const Stream&) = delete;  // `tls_` refers to `socket_`
    Stream& operator=(const Stream&) = delete;

    Socket& socket() { return socket_; }
    Tls* tls() { return tls_.get(); }

    // The caller does the handshake.
    Tls& add_tls(asio::ssl::context& context) {
        tls_ = std::make_unique<Tls>(socket_, context);
        return *tls_;
    }

    void read_some(asio::mutable_buffer buffer, auto on_read) {
        if (tls_) {
            tls_->async_read_some(buffer, std::move(on_read));
        } else {
            socket_.async_read_some(buffer, std::move(on_read));
        }
    }

    void write_all(asio::const_buffer buffer, auto on_written) {
        if (tls_) {
            asio::async_write(*tls_, buffer, std::move(on_written));
        } else {
            asio::async_write(socket_, buffer, std::move(on_written));
        }
    }

    void close() {
        asio::error_code ignored;
        socket_.close(ignored);
    }

private:
    Socket socket_;
    std::unique_ptr<Tls> tls_;
};

}  // namespace ttt::client
