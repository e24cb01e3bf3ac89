#include "tests/bench/load/server_process.hpp"

#include <array>
#include <csignal>
#include <fstream>
#include <system_error>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "common/system/descriptor.hpp"

namespace ttt::load {

namespace fs = std::filesystem;

void require_call(bool succeeded, const std::string& what) {
    if (!succeeded) {
        throw std::system_error(errno, std::generic_category(), "cannot " + what);
    }
}

ServerProcess::ServerProcess(fs::path program, const fs::path& parent_folder, std::string database)
    : program_(std::move(program)), database_(std::move(database)) {
    std::string name = parent_folder / "ttt-load-XXXXXX";
    require_call(::mkdtemp(name.data()) != nullptr, "make a folder in " + parent_folder.string());
    folder_ = name;
    if (database_.empty()) {
        database_ = folder_ / "server.db";
    }
}

ServerProcess::~ServerProcess() {
    kill();
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

void ServerProcess::start(const std::vector<std::string>& flags) {
    std::vector<std::string> words{program_, "--host",   "127.0.0.1", "--port", std::to_string(port_),
                                   "--db",   database(), "--rate",    "0",      "--max-per-address",
                                   "0"};
    words.insert(words.end(), flags.begin(), flags.end());
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index) {
        arguments[index] = words[index].data();
    }
    const fs::path log_path = folder_ / "log";
    const Descriptor log(::open(log_path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
    std::array<int, 2> ends{};
    require_call(::pipe2(ends.data(), O_CLOEXEC) == 0, "make a pipe");
    const Descriptor output(ends[0]);
    const pid_t child = ::fork();
    if (child == 0) {
        ::prctl(PR_SET_PDEATHSIG, SIGKILL);
        ::dup2(ends[1], STDOUT_FILENO);
        ::dup2(log.number(), STDERR_FILENO);
        std::array<char*, 1> no_settings{};
        ::execve(arguments[0], arguments.data(), no_settings.data());
        std::perror(arguments[0]);
        ::_exit(1);
    }
    ::close(ends[1]);
    require_call(child > 0, "fork");
    pid_ = child;

    std::string line;
    while (!line.starts_with("listening on")) {  // it may stand by at first
        line.assign(256, '\0');
        if (::read(output.number(), line.data(), line.size()) <= 0) {
            std::getline(std::ifstream(log_path), line);
            throw std::runtime_error("the server didn't start: " + line);
        }
        line.erase(0, line.find("listening on"));
    }
    port_ = std::stoi(line.substr(line.find(':') + 1));
}

void ServerProcess::kill() {
    if (pid_ > 0) {
        ::kill(pid_, SIGKILL);
        ::waitpid(std::exchange(pid_, 0), nullptr, 0);
    }
}

Duration ServerProcess::cpu_time() const {
    clockid_t clock{};
    timespec used{};
    require_call(::clock_getcpuclockid(pid_, &clock) == 0 && ::clock_gettime(clock, &used) == 0,
                 "read the server's CPU time");
    return std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
}

double ServerProcess::resident_kib() const {
    std::ifstream rollup("/proc/" + std::to_string(pid_) + "/smaps_rollup");
    for (std::string word; rollup >> word && word != "Rss:";) {
    }
    double kib = 0;
    require_call(static_cast<bool>(rollup >> kib), "read the server's memory use");
    return kib;
}

}  // namespace ttt::load
