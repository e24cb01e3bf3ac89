#include "client/gateway/client_process.hpp"

#include <algorithm>
#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <pty.h>
#include <sys/wait.h>

#define NCURSES_NOMACROS
#include <curses.h>
#include <term.h>

#include "client/shared/programs.hpp"

namespace ttt::gateway {
namespace {

void require(bool has_succeeded) {
    if (!has_succeeded) {
        throw std::system_error(errno, std::generic_category(), "cannot start the game");
    }
}

// The size is capped, since the client's memory grows with its screen.
winsize size_of(const TerminalRequest& terminal) {
    return {.ws_row = static_cast<unsigned short>(terminal.height > 0 ? std::min(terminal.height, 200) : 24),
            .ws_col = static_cast<unsigned short>(terminal.width > 0 ? std::min(terminal.width, 500) : 80)};
}

// An unknown terminal type is treated as xterm, which all new terminals imitate.
std::string known_type(const std::string& type, const Descriptor& terminal) {
    const bool is_a_name =
        !type.empty() && type.size() <= 64 && std::ranges::all_of(type, [](unsigned char byte) {
            return std::isalnum(byte) != 0 || byte == '-' || byte == '.' || byte == '+';
        });
    for (const char* variable : {"HOME", "TERMINFO", "TERMINFO_DIRS"}) {
        ::unsetenv(variable);  // the client will look for terminals without these variables
    }
    int verdict = 0;
    const bool is_known = is_a_name && ::setupterm(type.c_str(), terminal.number(), &verdict) == OK;
    if (is_known) {
        ::del_curterm(cur_term);
        return type;
    }
    return type.empty() ? "dumb" : "xterm-256color";
}

}  // namespace

ClientProcess::ClientProcess(const client::Words& words, client::Words variables,
                             const std::optional<TerminalRequest>& terminal) {
    const std::array<Descriptor, 3> streams = terminal ? open_terminal(*terminal) : open_pipes();
    for (const Descriptor* ours : {&input, &output, &errors}) {
        ::fcntl(ours->number(), F_SETFL, O_NONBLOCK);
    }
    variables.emplace_back("LC_ALL=C.UTF-8");
    variables.push_back("TERM=" + known_type(terminal ? terminal->type : "", streams[1]));
    id_ = client::fork_child(SIGKILL);
    if (id_ == 0) {
        for (int number = 0; const Descriptor& stream : streams) {
            ::dup2(stream.number(), number++);
        }
        ::ioctl(STDIN_FILENO, TIOCSCTTY, 0);
        client::exec_program(words, client::pointers_to(variables).data());
    }
}

ClientProcess::~ClientProcess() {
    if (id_ > 0) {
        ::kill(id_, SIGKILL);
        exit_status();
    }
}

// There is no shell to come back from Ctrl-Z to, and Ctrl-S would only look like a hang.
std::array<Descriptor, 3> ClientProcess::open_terminal(const TerminalRequest& terminal) {
    int ours = -1;
    int its = -1;
    const winsize size = size_of(terminal);
    require(::openpty(&ours, &its, nullptr, nullptr, &size) == 0);
    termios modes{};
    ::tcgetattr(its, &modes);
    modes.c_cc[VSUSP] = _POSIX_VDISABLE;
    modes.c_iflag = (modes.c_iflag | IUTF8) & ~static_cast<tcflag_t>(IXON);
    ::tcsetattr(its, TCSANOW, &modes);
    input = Descriptor(ours);
    output = Descriptor(::dup(ours));
    return {Descriptor(its), Descriptor(::dup(its)), Descriptor(::dup(its))};
}

std::array<Descriptor, 3> ClientProcess::open_pipes() {
    const auto open = [](Descriptor& ours, int our_end) {
        std::array<int, 2> ends{};
        require(::pipe(ends.data()) == 0);
        ours = Descriptor(ends[our_end]);
        return Descriptor(ends[1 - our_end]);
    };
    return {open(input, 1), open(output, 0), open(errors, 0)};
}

void ClientProcess::resize(const TerminalRequest& terminal) const {
    const winsize size = size_of(terminal);
    ::ioctl(output.number(), TIOCSWINSZ, &size);
}

void ClientProcess::ask_to_end() const {
    if (id_ > 0) {
        ::kill(id_, SIGTERM);
    }
}

int ClientProcess::exit_status() {
    int status = 0;
    while (::waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    id_ = 0;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace ttt::gateway
