#pragma once

#include <asio/read.hpp>
#include <asio/write.hpp>

#include "common/system/sockets.hpp"
#include "server/net/connection.hpp"

namespace ttt::server {

// A server's connection over loopback, and its client's socket.
struct Line : private ClientConnection::Owner {
    asio::ssl::context tls{asio::ssl::context::tls_server};
    asio::io_context loop;
    asio::ip::tcp::socket far_end{loop};
    int near_end = -1;
    std::shared_ptr<ClientConnection> connection;
    int requests = 0;
    int hurries = 0;
    bool has_left = false;

    Line() {
        auto acceptor = listen_on(loop, "127.0.0.1", 0);
        acceptor.non_blocking(false);
        far_end.connect(acceptor.local_endpoint());
        auto socket = acceptor.accept();
        tune_socket(socket);
        near_end = socket.native_handle();
        Owner& owner = *this;
        connection = std::make_shared<ClientConnection>(owner, ConnectionId{1}, std::move(socket), 0);
        connection->start_plain(tls, true);
    }

    void send(const std::string& bytes) { asio::write(far_end, asio::buffer(bytes)); }
    bool run_one() { return loop.run_one_for(std::chrono::seconds(30)) > 0; }

    // All that has been written. Closing drops what is still held.
    std::string received() {
        connection->close();
        std::string text;
        asio::error_code end;
        asio::read(far_end, asio::dynamic_buffer(text), end);
        return text;
    }

private:
    void opened(ClientConnection& /*connection*/) override {}
    void requested(ClientConnection& /*connection*/, const Request& /*request*/) override { ++requests; }
    void hurry() override { ++hurries; }
    void refused(ErrorCode /*code*/) override {}
    void left(ClientConnection& /*connection*/) override { has_left = true; }
    void closed(ClientConnection& /*connection*/) override {}
    void misbehaved(const ClientConnection& /*connection*/, std::string_view /*how*/) override {}
};

}  // namespace ttt::server
