#include "client/bots/process/supervisor.hpp"

#include <array>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <thread>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "client/bots/process/process_tree.hpp"

namespace ttt::client {
namespace {

[[noreturn]] void execute(char* const* words, const sigset_t& blocked) {
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);

    ::setsid();
    const rlimit none{};
    ::setrlimit(RLIMIT_CORE, &none);
    std::ofstream("/proc/self/oom_score_adj") << 1000;  // killed first if memory runs out
    ::sigprocmask(SIG_SETMASK, &blocked, nullptr);
    ::execv(words[0], words);
    std::perror(words[0]);
    ::_exit(127);
}

// Waits until the program or the client ends.
int await_end(pid_t program) {
    sigset_t child_ended;
    ::sigemptyset(&child_ended);
    ::sigaddset(&child_ended, SIGCHLD);
    const int signals = ::signalfd(-1, &child_ended, SFD_NONBLOCK);
    std::array<pollfd, 2> sources{{{status_descriptor, POLLIN, 0}, {signals, POLLIN, 0}}};
    while (sources[0].revents == 0) {
        ::poll(sources.data(), sources.size(), -1);
        for (signalfd_siginfo signal{}; ::read(signals, &signal, sizeof signal) > 0;) {
        }
        int status = 0;
        for (pid_t ended = 0; (ended = ::waitpid(-1, &status, WNOHANG)) > 0;) {
            if (ended == program) {
                return status;
            }
        }
    }
    ::kill(program, SIGKILL);
    return SIGKILL;
}

bool has_children() {
    pid_t ended = 0;
    while ((ended = ::waitpid(-1, nullptr, WNOHANG)) > 0) {
    }
    return ended == 0;
}

// A sandbox empties itself once its first process has gone, which saves a search. A process that we have no
// right to kill is eventually left running.
void kill_descendants() {
    using namespace std::chrono_literals;
    const Instant began = SteadyClock::now();
    for (ProcessTree tree(::getpid()); has_children() && SteadyClock::now() < began + 10s;) {
        if (SteadyClock::now() > began + 10ms) {
            tree.refresh_from_all_processes();
            tree.signal(SIGSTOP);  // so that no process forks to replace a killed one
            tree.signal(SIGKILL);
        }
        std::this_thread::sleep_for(500us);
    }
}

}  // namespace

void supervise(char* const* words) {
    sigset_t every_signal;
    sigset_t blocked_before;
    ::sigfillset(&every_signal);
    ::sigprocmask(SIG_SETMASK, &every_signal, &blocked_before);
    ::prctl(PR_SET_NAME, supervisor_name.data());
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    ::fcntl(status_descriptor, F_SETFD, FD_CLOEXEC);
    const pid_t program = ::fork();
    if (program < 0) {
        ::send(status_descriptor, &never_started, sizeof never_started, MSG_NOSIGNAL);
        ::_exit(1);
    }
    if (program == 0) {
        execute(words, blocked_before);
    }
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        ::close(stream);
    }
    const int status = await_end(program);
    kill_descendants();
    ::send(status_descriptor, &status, sizeof status, MSG_NOSIGNAL);
    ::_exit(0);
}

}  // namespace ttt::client
