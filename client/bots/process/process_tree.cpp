#include "client/bots/process/process_tree.hpp"

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <memory>
#include <numeric>
#include <ranges>
#include <sstream>

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <fmt/core.h>

#include "common/text.hpp"

namespace ttt::client {
namespace {

// The numbered entries of a folder. None if the process has gone.
std::vector<pid_t> ids_in(const std::string& folder) {
    std::vector<pid_t> ids;
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(::opendir(folder.c_str()), ::closedir);
    while (const dirent* entry = listing ? ::readdir(listing.get()) : nullptr) {
        if (const auto id = parse_integer(entry->d_name)) {
            ids.push_back(*id);
        }
    }
    return ids;
}

Descriptor open_proc_file(const std::string& path) {
    return Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

// Returns the start of the file, or nothing if the process has gone.
std::string text_in(const Descriptor& file) {
    std::array<char, 512> bytes{};
    const auto length = ::pread(file.number(), bytes.data(), bytes.size(), 0);
    return {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(length, 0))};
}

// Skips any process id and name at the start of the file.
std::istringstream fields_of(const std::string& path) {
    const std::string text = text_in(open_proc_file(path));
    return std::istringstream(text.substr(text.rfind(')') + 1));
}

// 0 if the text has no such label.
std::int64_t number_after(std::string_view label, const std::string& text) {
    const auto at = text.rfind(label);
    return at == std::string::npos ? 0 : std::strtoll(text.c_str() + at + label.size(), nullptr, 10);
}

pid_t latest_process_id() {
    return static_cast<pid_t>(number_after(" ", text_in(open_proc_file("/proc/loadavg"))));
}

bool is_running(const std::string& thread) {
    char state = 0;
    fields_of(thread + "/stat") >> state;
    return state == 'R' || state == 'D';
}

void for_each_thread(std::span<const pid_t> processes, auto use) {
    for (const pid_t id : processes) {
        for (const pid_t thread : ids_in(fmt::format("/proc/{}/task", id))) {
            use(fmt::format("/proc/{}/task/{}", id, thread));
        }
    }
}

enum class Activity : std::uint8_t { running, reading_input, sleeping, waiting_for_io, unknown };

// From a thread's `syscall` file, which begins with the call's number and its first argument.
Activity activity_in(const Descriptor& file) {
    const std::string text = text_in(file);
    if (text.empty() || text.starts_with("running")) {
        return text.empty() ? Activity::unknown : Activity::running;
    }
    char* rest = nullptr;
    const long call = std::strtol(text.c_str(), &rest, 10);
    const bool is_of_zero = std::strtoull(rest, nullptr, 16) == 0;
    if ((call == SYS_read || call == SYS_readv) && is_of_zero) {
        return Activity::reading_input;
    }
    constexpr std::array<long, 7> sleeps{-1,        SYS_nanosleep, SYS_clock_nanosleep, SYS_futex,
                                         SYS_wait4, SYS_waitid,    SYS_restart_syscall};
    return std::ranges::count(sleeps, call) > 0 || (call == SYS_pselect6 && is_of_zero)
               ? Activity::sleeping
               : Activity::waiting_for_io;
}

}  // namespace

Duration own_wait_for_cpu() {
    std::int64_t on_cpu = 0;
    std::int64_t waiting = 0;
    fields_of("/proc/thread-self/schedstat") >> on_cpu >> waiting;
    return std::chrono::nanoseconds(waiting);
}

// Some containers report a false latest process id, so an id below the root's isn't trusted.
ProcessTree::ProcessTree(pid_t root, std::size_t supervisors)
    : root_(root),
      supervisors_(supervisors),
      latest_ids_{root, root},
      knows_latest_id_(latest_process_id() >= root) {}

std::span<const pid_t> ProcessTree::members() const {
    return std::span(descendants_).subspan(std::min(supervisors_, descendants_.size()));
}

void ProcessTree::refresh() {
    constexpr pid_t most_ids_to_try = 1000;
    const pid_t latest = latest_process_id();
    const pid_t known = std::exchange(latest_ids_, {latest_ids_[1], latest})[0];
    if (!knows_latest_id_ || latest < known || latest - known > most_ids_to_try) {
        refresh_from_all_processes();
        return;
    }
    std::vector<pid_t> ids(latest - known);
    std::iota(ids.begin(), ids.end(), known + 1);
    adopt(ids);
}

void ProcessTree::refresh_from_all_processes() {
    adopt(ids_in("/proc"));
}

// Not every kernel lists a process's children, so each candidate is asked for its parent.
void ProcessTree::adopt(const std::vector<pid_t>& candidates) {
    std::erase_if(descendants_, [](pid_t id) { return ::kill(id, 0) != 0; });
    std::multimap<std::int64_t, pid_t> children;
    for (const pid_t id : candidates) {
        if (std::ranges::count(descendants_, id) == 0) {
            const std::string status = text_in(open_proc_file(fmt::format("/proc/{}/status", id)));
            if (number_after("\nTgid:", status) == id) {  // other ids are threads
                children.emplace(number_after("\nPPid:", status), id);
            }
        }
    }
    for (std::size_t done = 0; done <= descendants_.size(); ++done) {  // the list grows during the loop
        const auto [first, last] = children.equal_range(done == 0 ? root_ : descendants_[done - 1]);
        std::for_each(first, last, [this](const auto& child) { descendants_.push_back(child.second); });
    }
}

Usage ProcessTree::usage() const {
    Usage usage;
    for (const pid_t id : members()) {
        std::int64_t mapped_pages = 0;
        std::int64_t resident_pages = 0;
        fields_of(fmt::format("/proc/{}/statm", id)) >> mapped_pages >> resident_pages;
        usage.memory_bytes += resident_pages * ::sysconf(_SC_PAGESIZE);
    }
    for_each_thread(members(), [&](const std::string& thread) {
        usage.is_running = usage.is_running || is_running(thread);
        std::int64_t on_cpu = 0;
        std::int64_t waiting = 0;
        fields_of(thread + "/schedstat") >> on_cpu >> waiting;
        usage.on_cpu += std::chrono::nanoseconds(on_cpu);
        usage.waiting_for_cpu += std::chrono::nanoseconds(waiting);
    });
    return usage;
}

// A process whose proportional share can't be read counts in full.
std::int64_t ProcessTree::proportional_memory_bytes() const {
    std::int64_t kibibytes = 0;
    for (const pid_t id : members()) {
        std::int64_t mapped_pages = 0;
        std::int64_t resident_pages = 0;
        const std::int64_t share =
            number_after("\nPss:", text_in(open_proc_file(fmt::format("/proc/{}/smaps_rollup", id))));
        fields_of(fmt::format("/proc/{}/statm", id)) >> mapped_pages >> resident_pages;
        kibibytes += share > 0 ? share : resident_pages * ::sysconf(_SC_PAGESIZE) / 1024;
    }
    return kibibytes * 1024;
}

std::int64_t ProcessTree::anonymous_file_bytes() const {
    std::map<ino_t, std::int64_t> sizes;
    for (const pid_t id : members()) {
        for (const int number : ids_in(fmt::format("/proc/{}/fd", id))) {
            const std::string path = fmt::format("/proc/{}/fd/{}", id, number);
            std::error_code ignored;
            if (struct stat status{};
                std::filesystem::read_symlink(path, ignored).string().starts_with("/memfd:") &&
                ::stat(path.c_str(), &status) == 0) {
                sizes[status.st_ino] = status.st_blocks * S_BLKSIZE;
            }
        }
    }
    return std::transform_reduce(sizes.begin(), sizes.end(), std::int64_t{0}, std::plus(),
                                 [](const auto& size) { return size.second; });
}

ProcessTree::Awaits ProcessTree::awaits_input() {
    if (const Activity last = activity_in(reader_);
        last == Activity::reading_input || last == Activity::running) {
        return last == Activity::reading_input ? Awaits::yes : Awaits::no;
    }
    refresh();
    bool is_reading = false;
    bool is_busy = false;
    bool is_waiting = false;
    for_each_thread(members(), [&](const std::string& thread) {
        Descriptor file = open_proc_file(thread + "/syscall");
        const Activity activity = activity_in(file);
        if (activity == Activity::reading_input) {
            is_reading = true;
            reader_ = std::move(file);
        }
        is_busy =
            is_busy || activity == Activity::running || (activity == Activity::unknown && is_running(thread));
        is_waiting = is_waiting || activity == Activity::waiting_for_io || activity == Activity::unknown;
    });
    const Awaits unless_reading = is_waiting && !is_busy ? Awaits::probably : Awaits::no;
    return is_reading ? Awaits::yes : unless_reading;
}

void ProcessTree::signal(int number) const {
    for (const pid_t id : members()) {
        ::kill(id, number);
    }
}

// Several passes are needed, since a process may fork just before it is stopped.
void ProcessTree::freeze() {
    constexpr int most_passes = 8;
    std::vector<pid_t> stopped;
    for (int pass = 0; pass < most_passes && (pass == 0 || stopped != descendants_); ++pass) {
        stopped = descendants_;
        signal(SIGSTOP);
        refresh();
    }
}

// The members can't have forked while frozen, so the ids taken meanwhile are skipped. Children resume first,
// so that no parent sees a stopped child.
void ProcessTree::resume() {
    latest_ids_.fill(latest_process_id());
    for (const pid_t id : std::views::reverse(members())) {
        ::kill(id, SIGCONT);
    }
}

}  // namespace ttt::client
