#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <sys/types.h>

#include "common/system/descriptor.hpp"
#include "common/time.hpp"

namespace ttt::client {

// What some processes have used, over all their threads.
struct Usage {
    bool is_running = false;
    std::int64_t memory_bytes = 0;  // a page counts for each process that has it
    Duration on_cpu{};
    Duration waiting_for_cpu{};
};

// How long the calling thread has waited for a core so far.
Duration own_wait_for_cpu();

// The descendants of one process, as /proc shows them.
class ProcessTree {
public:
    // The first descendants are `supervisors`, such as a sandbox's own, which aren't members.
    explicit ProcessTree(pid_t root, std::size_t supervisors = 0);

    // Parents come before their children.
    std::span<const pid_t> members() const;

    // Looks only at the processes that are new, so its cost doesn't depend on how many the machine has.
    void refresh();
    void refresh_from_all_processes();

    Usage usage() const;

    // Counts each shared page once. This is slow for a large process.
    std::int64_t proportional_memory_bytes() const;

    // The size of the in-memory files that the members hold open, which no other figure includes.
    std::int64_t anonymous_file_bytes() const;

    // Whether the members can do nothing more until they get input. A member in a timed sleep can still act,
    // and a member that polls may have a timer.
    enum class Awaits : std::uint8_t { no, probably, yes };
    Awaits awaits_input();

    void signal(int number) const;
    void freeze();
    void resume();

private:
    void adopt(const std::vector<pid_t>& candidates);

    pid_t root_;
    std::size_t supervisors_;
    std::vector<pid_t> descendants_;

    // The kernel's latest process id at the last two refreshes. An id is taken a moment before /proc shows
    // it, so each id is looked for twice.
    std::array<pid_t, 2> latest_ids_;
    bool knows_latest_id_;

    Descriptor reader_;  // the `syscall` file of the thread that last read standard input
};

}  // namespace ttt::client
