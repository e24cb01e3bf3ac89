// Starts a relay, drives it over loopback, stops it and prints one JSON line.
// Usage: ttt-floor-driver RELAY PAIRS SECONDS [PEM]
// With the relay's key and certificate, it plays as people do: encrypted, and a move a second in each match.
#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/system/sockets.hpp"
#include "tests/bench/floor/stream.hpp"

namespace ttt::floor {
namespace {

using Clock = std::chrono::steady_clock;
using Micros = std::chrono::duration<double, std::micro>;
using namespace std::chrono_literals;

constexpr std::string_view move_line = "{\"type\":\"move\",\"game\":1234567,\"cell\":4}\n";
static_assert(move_line.size() == 40);

struct Server {
    pid_t pid;
    int port;
};

Server start(const char* path, const char* pem) {
    int out[2];
    require(pipe(out) == 0, "pipe");
    Server server{fork(), 0};
    require(server.pid >= 0, "fork");
    if (server.pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(out[1], STDOUT_FILENO);
        execl(path, path, pem, nullptr);
        require(false, path);
    }
    close(out[1]);
    require(std::fscanf(fdopen(out[0], "r"), "%d", &server.port) == 1, "read port");
    return server;
}

struct Cpu {
    double user_us, system_us;
};

Cpu cpu(pid_t pid) {
    std::ifstream stat("/proc/" + std::to_string(pid) + "/stat");
    std::string skipped;
    std::getline(stat, skipped, ')');
    for (int field = 3; field < 14; ++field) {
        stat >> skipped;
    }
    double user = 0, system = 0;
    stat >> user >> system;
    const double us_per_tick = 1e6 / static_cast<double>(sysconf(_SC_CLK_TCK));
    return {user * us_per_tick, system * us_per_tick};
}

Cpu cpu_since(pid_t pid, Cpu before) {
    const Cpu now = cpu(pid);
    return {now.user_us - before.user_us, now.system_us - before.system_us};
}

std::vector<Stream> connect_all(int port, int count, SSL_CTX* context) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons(static_cast<std::uint16_t>(port));
    std::vector<Stream> streams;
    for (int i = 0; i < count; ++i) {
        const int fd = socket(AF_INET, SOCK_STREAM, 0), on = 1;
        require(fd >= 0, "socket");
        require(setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0, "setsockopt");
        require(connect(fd, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0, "connect");
        streams.emplace_back(fd, context, SSL_connect);
        if (i % 500 == 499) {
            usleep(20'000);  // Keep the accept queue from overflowing.
        }
    }
    usleep(500'000);  // Let the server pair everyone.
    return streams;
}

// Latency runs from sending a move to the mover receiving the update.
void load(Server server, int pairs, int seconds, bool as_people) {
    struct Player {
        long ply = 0;
        Clock::time_point sent_at;
    };
    const Context context(as_people ? SSL_CTX_new(TLS_client_method()) : nullptr, SSL_CTX_free);
    const std::vector<Stream> streams = connect_all(server.port, 2 * pairs, context.get());
    std::vector<Player> players(streams.size());
    std::vector<double> latencies_us;
    const int epoll = epoll_create1(0);

    const auto move = [&](std::size_t i) {
        players[i].sent_at = Clock::now();
        require(streams[i].send_all(move_line), "send");
    };
    // People's moves are evenly spread over each second, as in ttt-load.
    auto make_due_moves = [&, began = Clock::now(), made = 0L]() mutable {
        for (; as_people && began + (made * Clock::duration(1s) / pairs) <= Clock::now(); ++made) {
            move((2 * (made % pairs)) + (made / pairs % 2));
        }
    };
    const auto take_updates = [&](unsigned i) {
        const long lines = streams[i].receive_lines();
        require(lines >= 0, "recv");
        for (long line = 0; line < lines; ++line) {
            if (players[i].ply++ % 2 == i % 2) {
                latencies_us.push_back(Micros(Clock::now() - players[i].sent_at).count());
            } else if (!as_people) {
                move(i);
            }
        }
    };
    const auto play = [&](Clock::duration length) {
        std::array<epoll_event, 256> events;
        for (const auto end = Clock::now() + length; Clock::now() < end; make_due_moves()) {
            const int ready = epoll_wait(epoll, events.data(), events.size(), 1);
            for (int e = 0; e < ready; ++e) {
                take_updates(events[e].data.u32);
            }
        }
    };

    for (unsigned i = 0; i < streams.size(); ++i) {
        epoll_event event{.events = EPOLLIN, .data = {.u32 = i}};
        require(epoll_ctl(epoll, EPOLL_CTL_ADD, streams[i].fd(), &event) == 0, "epoll_ctl");
        if (!as_people && i % 2 == 0) {
            move(i);
        }
    }
    play(1s);  // Warm-up.
    latencies_us.clear();

    const auto began = Clock::now();
    const Cpu server_before = cpu(server.pid), driver_before = cpu(getpid());
    play(std::chrono::seconds(seconds));
    const Cpu used = cpu_since(server.pid, server_before), own = cpu_since(getpid(), driver_before);
    const double wall_us = Micros(Clock::now() - began).count();

    require(!latencies_us.empty(), "no moves");
    std::ranges::sort(latencies_us);
    const size_t count = latencies_us.size();
    const auto moves = static_cast<double>(count);
    const double server_us = used.user_us + used.system_us;
    std::printf(
        R"({"pairs":%d,"moves_per_s":%.0f,"server_cpu_us_per_move":%.2f,)"
        R"("user_us_per_move":%.2f,"p50_ms":%.3f,"p99_ms":%.3f,"server_cores":%.2f,"driver_cores":%.2f})"
        "\n",
        pairs, moves / wall_us * 1e6, server_us / moves, used.user_us / moves, latencies_us[count / 2] / 1e3,
        latencies_us[count * 99 / 100] / 1e3, server_us / wall_us, (own.user_us + own.system_us) / wall_us);
}

}  // namespace
}  // namespace ttt::floor

int main(int argc, char** argv) {
    if (argc != 4 && argc != 5) {
        std::fputs("usage: ttt-floor-driver RELAY PAIRS SECONDS [PEM]\n", stderr);
        return 2;
    }
    const int seconds = std::stoi(argv[3]);
    alarm(seconds + 60);  // Bounds the run; the server dies with the driver.
    ttt::raise_descriptor_limit();
    const ttt::floor::Server server = ttt::floor::start(argv[1], argv[4]);
    ttt::floor::load(server, std::stoi(argv[2]), seconds, argc == 5);
    kill(server.pid, SIGTERM);
    waitpid(server.pid, nullptr, 0);
}
