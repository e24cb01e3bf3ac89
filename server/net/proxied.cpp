#include "server/net/proxied.hpp"

#include <memory>

#include <asio/read.hpp>
#include <asio/steady_timer.hpp>

namespace ttt::server {
namespace {

constexpr std::chrono::seconds patience{3};

class HeaderReader : public std::enable_shared_from_this<HeaderReader> {
public:
    HeaderReader(Socket socket, OnProxyHeader on_header)
        : socket_(std::move(socket)),
          deadline_(socket_.get_executor(), patience),
          on_header_(std::move(on_header)) {}

    void start() {
        deadline_.async_wait([this, self = shared_from_this()](asio::error_code error) {
            is_late_ = true;
            socket_.cancel(error);
        });
        read(1);
    }

private:
    void read(std::size_t count) {
        bytes_.resize(bytes_.size() + count);
        asio::async_read(
            socket_, asio::buffer(&*(bytes_.end() - count), count),
            [this, self = shared_from_this()](asio::error_code error, std::size_t) { go_on(error); });
    }

    void go_on(asio::error_code error) {
        const auto header = error || is_late_
                                ? Error{"This port is for a proxy, and no whole PROXY header came."}
                                : parse_proxy_header(bytes_);
        if (header && header->bytes_missing > 0) {
            read(header->bytes_missing);
        } else {
            deadline_.cancel();
            on_header_(std::move(socket_), header);
        }
    }

    Socket socket_;
    asio::steady_timer deadline_;
    OnProxyHeader on_header_;
    std::string bytes_;
    bool is_late_ = false;
};

}  // namespace

void read_proxy_header(Socket socket, OnProxyHeader on_header) {
    std::make_shared<HeaderReader>(std::move(socket), std::move(on_header))->start();
}

}  // namespace ttt::server
