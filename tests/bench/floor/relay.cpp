// The floor: a single-thread epoll relay with no parsing, rules or storage.
// Connections are paired in accept order. Each line in sends one 200-byte line to both players.
// Usage: relay [PEM]    (binds an ephemeral loopback port and prints it; normally started by driver)
#include <array>
#include <csignal>
#include <cstdio>
#include <string>
#include <vector>

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>

#include "tests/bench/floor/stream.hpp"

namespace ttt::floor {
namespace {

constexpr unsigned the_listener = ~0U;

void watch(int epoll, int fd, unsigned number) {
    epoll_event event{.events = EPOLLIN, .data = {.u32 = number}};
    require(epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &event) == 0, "epoll_ctl");
}

int listen_on_loopback() {
    const int fd = socket(AF_INET, SOCK_STREAM, 0);
    require(fd >= 0, "socket");
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    require(bind(fd, reinterpret_cast<sockaddr*>(&address), size) == 0, "bind");
    require(listen(fd, SOMAXCONN) == 0, "listen");
    require(getsockname(fd, reinterpret_cast<sockaddr*>(&address), &size) == 0, "getsockname");
    std::printf("%d\n", ntohs(address.sin_port));
    std::fflush(stdout);
    return fd;
}

// The file holds a key and its certificate.
SSL_CTX* context_with(const char* pem) {
    SSL_CTX* context = SSL_CTX_new(TLS_server_method());
    require(SSL_CTX_use_certificate_chain_file(context, pem) == 1 &&
                SSL_CTX_use_PrivateKey_file(context, pem, SSL_FILETYPE_PEM) == 1,
            pem);
    SSL_CTX_set_num_tickets(context, 0);
    return context;
}

// The driver keeps one move in flight for each pair, so nothing blocks. Returns when a player leaves.
void relay(SSL_CTX* context) {
    const std::string update = std::string(199, 'u') + '\n';
    const int listener = listen_on_loopback();
    const int epoll = epoll_create1(0);
    watch(epoll, listener, the_listener);

    std::vector<Stream> players;
    std::array<epoll_event, 256> events{};
    while (true) {
        const int ready = epoll_wait(epoll, events.data(), events.size(), -1);
        for (int i = 0; i < ready; ++i) {
            const unsigned player = events[i].data.u32;
            if (player == the_listener) {
                const int fd = accept(listener, nullptr, nullptr);
                const int on = 1;
                require(fd >= 0 && setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0, "accept");
                watch(epoll, fd, static_cast<unsigned>(players.size()));
                players.emplace_back(fd, context, SSL_accept);
                continue;
            }
            long lines = players[player].receive_lines();
            while (lines > 0 && players[player].send_all(update) &&
                   players.at(player ^ 1U).send_all(update)) {
                --lines;
            }
            if (lines != 0) {
                return;
            }
        }
    }
}

}  // namespace
}  // namespace ttt::floor

int main(int argc, char** argv) {
    std::signal(SIGPIPE, SIG_IGN);
    const ttt::floor::Context context(argc > 1 ? ttt::floor::context_with(argv[1]) : nullptr, SSL_CTX_free);
    ttt::floor::relay(context.get());
}
