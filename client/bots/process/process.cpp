#include "client/bots/process/process.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <system_error>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <fmt/core.h>

#include "client/bots/process/supervisor.hpp"

namespace ttt::client {
namespace {

void require(bool has_succeeded, int error = errno) {
    if (!has_succeeded) {
        throw std::system_error(error, std::generic_category(), "cannot start a program");
    }
}

enum class Flow : std::uint8_t { inward, outward };

// Returns the program's end of the pipe. Our end never blocks.
Descriptor open_pipe(Descriptor& our_end, Flow flow) {
    std::array<int, 2> ends{};
    const bool is_open = ::pipe2(ends.data(), O_CLOEXEC) == 0;
    require(is_open);
    our_end = Descriptor(ends[flow == Flow::inward ? 1 : 0]);
    ::fcntl(our_end.number(), F_SETFL, O_NONBLOCK);
    return Descriptor(ends[flow == Flow::inward ? 0 : 1]);
}

Words environment() {
    Words variables = environment_without_settings();
    for (const std::string_view own : python_variables) {
        std::erase_if(variables, [&](const std::string& variable) {
            return variable.starts_with(own.substr(0, own.find('=') + 1));
        });
        variables.emplace_back(own);
    }
    return variables;
}

// `streams` become the supervisor's descriptors from 0 on, and it inherits no others.
pid_t spawn_supervisor(const Launch& launch, const std::vector<int>& streams) {
    posix_spawn_file_actions_t actions{};
    ::posix_spawn_file_actions_init(&actions);
    for (int number = 0; const int stream : streams) {
        ::posix_spawn_file_actions_adddup2(&actions, stream, number++);
    }
    ::posix_spawn_file_actions_addclosefrom_np(&actions, static_cast<int>(streams.size()));
    ::posix_spawn_file_actions_addchdir_np(&actions, launch.folder.c_str());

    posix_spawnattr_t attributes{};
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

    Words words = launch.words;
    words.emplace(words.begin(), supervisor_name);
    Words variables = environment();
    pid_t supervisor = 0;
    const int error = ::posix_spawn(&supervisor, "/proc/self/exe", &actions, &attributes,
                                    pointers_to(words).data(), pointers_to(variables).data());
    ::posix_spawnattr_destroy(&attributes);
    ::posix_spawn_file_actions_destroy(&actions);
    require(error == 0, error);
    return supervisor;
}

// Closes the pipe at end of file.
std::string read_some(Descriptor& pipe, const pollfd& polled) {
    if (polled.revents == 0) {
        return {};
    }
    std::array<char, 16384> bytes{};
    const auto length = ::read(pipe.number(), bytes.data(), bytes.size());
    if (length == 0) {
        pipe = Descriptor();
    }
    return {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(length, 0))};
}

}  // namespace

Process::Process(const Launch& launch)
    : is_sandboxed_(launch.is_sandboxed),
      supervisor_(spawn(launch)),
      tree_(supervisor_, is_sandboxed_ ? 2 : 0) {}

Process::~Process() {
    status_socket_ = Descriptor();
    ::kill(supervisor_, SIGCONT);  // the program may have stopped its supervisor
    while (::waitpid(supervisor_, nullptr, 0) < 0 && errno == EINTR) {
    }
}

pid_t Process::spawn(const Launch& launch) {
    input_far_end_ = open_pipe(input_, Flow::inward);
    const Descriptor output = open_pipe(output_, Flow::outward);
    const Descriptor errors =
        launch.error_file.empty()
            ? open_pipe(errors_, Flow::outward)
            : Descriptor(::open(launch.error_file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    std::array<int, 2> ends{};
    const bool are_open =
        errors.is_open() && ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
    require(are_open);
    status_socket_ = Descriptor(ends[0]);
    const Descriptor lifeline(ends[1]);
    return spawn_supervisor(launch,
                            {input_far_end_.number(), output.number(), errors.number(), lifeline.number()});
}

bool Process::write(std::string_view text) {
    return ::write(input_.number(), text.data(), text.size()) == std::ssize(text);
}

bool Process::has_unread_input() const {
    int bytes = 0;
    return ::ioctl(input_.number(), FIONREAD, &bytes) == 0 && bytes > 0;
}

Process::Output Process::read(Instant deadline) {
    std::array<pollfd, 3> sources{
        {{output_.number(), POLLIN, 0}, {errors_.number(), POLLIN, 0}, {status_socket_.number(), POLLIN, 0}}};
    const auto [seconds, nanoseconds] =
        std::lldiv(std::chrono::nanoseconds(std::max(deadline - SteadyClock::now(), Duration())).count(),
                   std::nano::den);
    const timespec timeout{seconds, nanoseconds};
    ::ppoll(sources.data(), sources.size(), &timeout, nullptr);
    const bool has_ended = sources[2].revents != 0;
    if (has_ended) {  // the program may have printed since its pipes were polled
        ::poll(sources.data(), sources.size(), 0);
    }
    Output output{read_some(output_, sources[0]), read_some(errors_, sources[1])};
    if (output.empty() && has_ended && !status_) {
        int status = 0;
        status_ = ::read(status_socket_.number(), &status, sizeof status) == sizeof status ? status : SIGKILL;
        require(status_ != never_started, EAGAIN);
        // bubblewrap reports a signal as a shell does.
        if (const int signal = WEXITSTATUS(status) - 128; is_sandboxed_ && signal > 0 && signal < SIGRTMIN) {
            status_ = signal;
        }
    }
    return output;
}

std::string Process::wait_for_end(Instant deadline) {
    constexpr std::size_t max_bytes = 4096;
    std::string printed;
    while (!status_ && SteadyClock::now() < deadline) {
        const Output output = read(deadline);
        printed.append(output.standard).append(output.errors);
        printed.resize(std::min(printed.size(), max_bytes));
    }
    return printed;
}

}  // namespace ttt::client
