#pragma once

#include <array>
#include <optional>
#include <string>

#include "client/bots/process/process_tree.hpp"
#include "client/shared/programs.hpp"
#include "common/system/descriptor.hpp"

namespace ttt::client {

// Python runs unbuffered, writes no bytecode files, and orders sets the same way on every run.
inline constexpr std::array python_variables{"PYTHONUNBUFFERED=1", "PYTHONDONTWRITEBYTECODE=1",
                                             "PYTHONHASHSEED=0"};

struct Launch {
    Words words;
    std::filesystem::path folder = ".";
    std::filesystem::path error_file;  // for standard error, instead of a pipe

    bool is_sandboxed = false;  // if so, the first two processes are bubblewrap's
};

// A running program and all its descendants. None of them outlives this object, or the client.
class Process {
public:
    // Throws if this machine can't start another process.
    explicit Process(const Launch& launch);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    ProcessTree& tree() { return tree_; }

    // Never blocks. Returns false if the program's input is full.
    bool write(std::string_view text);
    bool has_unread_input() const;

    struct Output {
        std::string standard;
        std::string errors;

        bool empty() const { return standard.empty() && errors.empty(); }
    };

    // Waits until the program prints or ends, or the deadline comes. Throws if it could not be started.
    Output read(Instant deadline);

    // The wait status, once the program has ended and all its output has been read.
    const std::optional<int>& status() const { return status_; }

    // Returns the start of what the program printed during the wait.
    std::string wait_for_end(Instant deadline);

private:
    pid_t spawn(const Launch& launch);

    Descriptor input_;
    Descriptor input_far_end_;  // kept open, so that a write to a program that has ended raises no SIGPIPE
    Descriptor output_;
    Descriptor errors_;
    Descriptor status_socket_;
    bool is_sandboxed_;
    pid_t supervisor_;
    ProcessTree tree_;
    std::optional<int> status_;
};

}  // namespace ttt::client
