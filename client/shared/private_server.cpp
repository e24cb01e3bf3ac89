#include "client/shared/private_server.hpp"

#include <array>
#include <csignal>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/system/start_of_file.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

// Returns the server's process id. `output` becomes the end of a pipe from its standard output.
pid_t start_server(const PrivateServer::Launch& launch, Descriptor& output) {
    Words words = launch.arguments;
    words.insert(words.begin(), own_program("ttt-server"));
    Words variables = launch.takes_our_settings ? whole_environment() : environment_without_settings();
    std::array<int, 2> ends{};
    const Descriptor log(launch.log.empty()
                             ? ::dup(STDERR_FILENO)
                             : ::open(launch.log.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (log.number() < 0 || ::pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start the server");
    }
    output = Descriptor(ends[0]);
    const Descriptor writing_end(ends[1]);
    const pid_t id = fork_child(SIGTERM, !launch.is_suspended_with_us);
    if (id == 0) {
        ::dup2(writing_end.number(), STDOUT_FILENO);
        ::dup2(log.number(), STDERR_FILENO);
        exec_program(std::move(words), pointers_to(variables).data(),
                     launch.is_suspended_with_us ? std::vector{SIGINT, SIGQUIT} : std::vector<int>());
    }
    return id;
}

// The rest of the first line that begins so. Empty if the output ends before that. An upgrade of the database
// may take any time.
std::string rest_of_line(const Descriptor& output, std::string_view beginning) {
    std::string line;
    char byte = 0;
    while (TEMP_FAILURE_RETRY(::read(output.number(), &byte, 1)) == 1) {
        if (byte == '\n' && line.starts_with(beginning)) {
            return line.substr(beginning.size());
        }
        byte == '\n' ? line.clear() : line.push_back(byte);
    }
    return "";
}

int exit_status_of(pid_t id) {
    int status = 0;
    while (::waitpid(id, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

std::string last_line_in(const fs::path& log) {
    constexpr std::size_t max_log_bytes = 1'000'000;
    const std::string text = log.empty() ? "" : std::string(trimmed(start_of_file(log, max_log_bytes)));
    return text.substr(text.rfind('\n') + 1);
}

fs::path with_copy_of(const fs::path& results, const fs::path& folder) {
    const fs::path database = PrivateServer::database_in(results);
    if (!fs::exists(database)) {
        throw std::runtime_error("there is no " + database.string() +
                                 ". If the arena had a --server, name that instead");
    }
    const PrivateServer::Launch backup{
        .arguments = {"backup", "--db", fs::absolute(database), PrivateServer::database_in(folder)},
        .log = folder / "backup.log"};
    if (Descriptor output; exit_status_of(start_server(backup, output)) != 0) {
        throw std::runtime_error("cannot read the results: " + last_line_in(backup.log));
    }
    return folder;
}

}  // namespace

PrivateServer::PrivateServer(const Launch& launch) : log_(launch.log), id_(start_server(launch, output_)) {
    const auto address = parse_address(rest_of_line(output_, launch.address_line));
    if (!address) {
        ::kill(id_, SIGKILL);
        exit_status_of(id_);
        throw std::runtime_error(log_.empty() ? "the server didn't start"
                                              : "the private server didn't start. " + last_line_in(log_));
    }
    address_ = *address;
}

// With no grace period, an arena that was stopped finds its matches as it left them.
PrivateServer::PrivateServer(const fs::path& folder)
    : PrivateServer(Launch{
          .arguments = {"--host", "127.0.0.1", "--port", "0", "--db", fs::absolute(database_in(folder)),
                        "--grace", "0", "--rate", "0", "--max-per-address", "0", "--log-level", "warning"},
          .log = folder / "server.log"}) {}

// A clean stop leaves the database as one file.
PrivateServer::~PrivateServer() {
    if (id_ > 0) {
        ::kill(id_, SIGTERM);
        ::kill(id_, SIGCONT);
        exit_status_of(id_);
    }
}

void PrivateServer::throw_if_ended() {
    if (int status = 0; id_ > 0 && ::waitpid(id_, &status, WNOHANG) == id_) {
        forget();
        throw std::runtime_error("the private server " + end_text(status) + ". " + last_line_in(log_));
    }
}

ResultsServer::ResultsServer(const fs::path& results) : server_(with_copy_of(results, folder_.path())) {}

}  // namespace ttt::client
