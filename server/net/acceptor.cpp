#include "server/net/acceptor.hpp"

#include "common/system/sockets.hpp"

namespace ttt::server {
namespace {

constexpr int accepts_per_turn = 128;
constexpr std::chrono::milliseconds accept_pause{100};

}  // namespace

Acceptor::Acceptor(asio::io_context& loop, const std::string& host, std::uint16_t port, QuietLog& warnings,
                   OnSocket on_socket)
    : acceptor_(listen_on(loop, host, port)),
      pause_(loop),
      warnings_(warnings),
      on_socket_(std::move(on_socket)) {
    accept();
}

Address Acceptor::address() const {
    const auto endpoint = acceptor_.local_endpoint();
    return {endpoint.address().to_string(), endpoint.port()};
}

void Acceptor::accept() {
    acceptor_.async_accept([this](asio::error_code error, Socket socket) {
        if (!acceptor_.is_open()) {
            return;
        }
        if (!error) {
            on_socket_(std::move(socket));
            accept_those_waiting();
            accept();
            return;
        }
        // These errors lose only one connection.
        if (error == asio::error::connection_aborted || error.value() == EPROTO) {
            accept();
            return;
        }
        // Out of descriptors, most likely. Trying again at once would spin.
        warnings_.write("cannot accept a connection: {}", error.message());
        pause_.expires_after(accept_pause);
        pause_.async_wait([this](asio::error_code) { accept(); });
    });
}

// With one accept for each turn of the loop, a crowd coming back after a restart would overflow the kernel's
// queue, and wait out its retries.
void Acceptor::accept_those_waiting() {
    for (int count = 0; count < accepts_per_turn; ++count) {
        asio::error_code error;
        Socket socket = acceptor_.accept(error);
        if (error) {
            return;
        }
        on_socket_(std::move(socket));
    }
}

}  // namespace ttt::server
