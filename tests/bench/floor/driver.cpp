// Starts a relay, drives it over loopback, stops it and prints one JSON line.
// Usage: ttt-floor-driver RELAY PAIRS SECONDS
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

namespace {

using Clock = std::chrono::steady_clock;
using Micros = std::chrono::duration<double, std::micro>;
using namespace std::chrono_literals;

constexpr std::string_view move_line = "{\"type\":\"move\",\"game\":1234567,\"cell\":4}\n";
static_assert(move_line.size() == 40);

void require(bool ok, const char* what) {
    if (!ok) {
        std::perror(what);
        std::exit(1);
    }
}

struct Server {
    pid_t pid;
    int port;
};

Server start(const char* path) {
    int out[2];
    require(pipe(out) == 0, "pipe");
    Server server{fork(), 0};
    require(server.pid >= 0, "fork");
    if (server.pid == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(out[1], STDOUT_FILENO);
        execl(path, path, nullptr);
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

std::vector<int> connect_all(int port, int count) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port = htons(static_cast<std::uint16_t>(port));
    std::vector<int> fds(count);
    for (int i = 0; i < count; ++i) {
        const int fd = fds[i] = socket(AF_INET, SOCK_STREAM, 0), on = 1;
        require(fd >= 0, "socket");
        require(setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0, "setsockopt");
        require(connect(fd, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0, "connect");
        if (i % 500 == 499) {
            usleep(20'000);  // Keep the accept queue from overflowing.
        }
    }
    usleep(500'000);  // Let the server pair everyone.
    return fds;
}

void send_move(int fd) {
    require(send(fd, move_line.data(), move_line.size(), MSG_NOSIGNAL) == std::ssize(move_line), "send");
}

long receive_lines(int fd) {
    char buffer[4096];
    const ssize_t size = recv(fd, buffer, sizeof buffer, 0);
    require(size > 0, "recv");
    return std::count(buffer, buffer + size, '\n');
}

// Latency runs from sending a move to the mover receiving the update.
void load(Server server, int pairs, int seconds) {
    struct Player {
        long ply = 0;
        Clock::time_point sent_at;
    };
    const std::vector<int> fds = connect_all(server.port, 2 * pairs);
    std::vector<Player> players(fds.size());
    std::vector<double> latencies_us;
    const int epoll = epoll_create1(0);

    const auto move_if_turn = [&](unsigned i) {
        if (players[i].ply % 2 != i % 2) {
            return;
        }
        players[i].sent_at = Clock::now();
        send_move(fds[i]);
    };
    const auto play = [&](Clock::duration length) {
        std::array<epoll_event, 256> events;
        for (const auto end = Clock::now() + length; Clock::now() < end;) {
            const int ready = epoll_wait(epoll, events.data(), events.size(), 100);
            for (int e = 0; e < ready; ++e) {
                const unsigned i = events[e].data.u32;
                for (long lines = receive_lines(fds[i]); lines > 0; --lines) {
                    if (players[i].ply++ % 2 == i % 2) {
                        latencies_us.push_back(Micros(Clock::now() - players[i].sent_at).count());
                    }
                    move_if_turn(i);
                }
            }
        }
    };

    for (unsigned i = 0; i < fds.size(); ++i) {
        epoll_event event{.events = EPOLLIN, .data = {.u32 = i}};
        require(epoll_ctl(epoll, EPOLL_CTL_ADD, fds[i], &event) == 0, "epoll_ctl");
        move_if_turn(i);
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

int main(int argc, char** argv) {
    if (argc != 4) {
        std::fputs("usage: ttt-floor-driver RELAY PAIRS SECONDS\n", stderr);
        return 2;
    }
    const int seconds = std::stoi(argv[3]);
    alarm(seconds + 60);  // Bounds the run; the server dies with the driver.
    const Server server = start(argv[1]);
    load(server, std::stoi(argv[2]), seconds);
    kill(server.pid, SIGTERM);
    waitpid(server.pid, nullptr, 0);
}
