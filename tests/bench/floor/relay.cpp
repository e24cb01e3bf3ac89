// The floor: a single-thread epoll relay with no parsing, rules or storage.
// Connections are paired in accept order. Each line in sends one 200-byte line to both players.
// Usage: relay    (binds an ephemeral loopback port and prints it; normally started by driver)
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace {

int check(int result, const char* what) {
    if (result < 0) {
        std::perror(what);
        std::exit(1);
    }
    return result;
}

void watch(int epoll, int fd) {
    epoll_event event{.events = EPOLLIN, .data = {.fd = fd}};
    check(epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &event), "epoll_ctl");
}

int listen_on_loopback() {
    const int fd = check(socket(AF_INET, SOCK_STREAM, 0), "socket");
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    check(bind(fd, reinterpret_cast<sockaddr*>(&address), size), "bind");
    check(listen(fd, SOMAXCONN), "listen");
    check(getsockname(fd, reinterpret_cast<sockaddr*>(&address), &size), "getsockname");
    std::printf("%d\n", ntohs(address.sin_port));
    std::fflush(stdout);
    return fd;
}

// The driver keeps one move in flight per pair, so a short write means the player has gone.
void send_line(int fd, const std::string& line) {
    if (fd >= 0 && send(fd, line.data(), line.size(), MSG_NOSIGNAL) != std::ssize(line)) {
        shutdown(fd, SHUT_RDWR);
    }
}

class Pairs {
public:
    void add(int player) {
        opponent_.resize(std::max<std::size_t>(opponent_.size(), player + 1), -1);
        opponent_[player] = waiting_;
        if (waiting_ >= 0) {
            opponent_[waiting_] = player;
        }
        waiting_ = waiting_ >= 0 ? -1 : player;
    }

    void remove(int player) {
        if (opponent_[player] >= 0) {
            opponent_[opponent_[player]] = -1;
        }
        if (waiting_ == player) {
            waiting_ = -1;
        }
    }

    int opponent_of(int player) const { return opponent_[player]; }

private:
    std::vector<int> opponent_;  // by descriptor; -1 for none
    int waiting_ = -1;
};

}  // namespace

int main() {
    const std::string update = std::string(199, 'u') + '\n';
    const int listener = listen_on_loopback();
    const int epoll = check(epoll_create1(0), "epoll_create1");
    watch(epoll, listener);

    Pairs pairs;
    std::array<epoll_event, 256> events;
    std::array<char, 4096> buffer;
    for (;;) {
        const int ready = epoll_wait(epoll, events.data(), events.size(), -1);
        for (int i = 0; i < ready; ++i) {
            const int fd = events[i].data.fd;
            if (fd == listener) {
                const int player = check(accept4(listener, nullptr, nullptr, SOCK_NONBLOCK), "accept");
                const int on = 1;
                check(setsockopt(player, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on), "setsockopt");
                watch(epoll, player);
                pairs.add(player);
                continue;
            }
            const ssize_t size = recv(fd, buffer.data(), buffer.size(), 0);
            if (size <= 0) {
                pairs.remove(fd);
                close(fd);
                continue;
            }
            for (auto lines = std::count(buffer.data(), buffer.data() + size, '\n'); lines > 0; --lines) {
                send_line(fd, update);
                send_line(pairs.opponent_of(fd), update);
            }
        }
    }
}
