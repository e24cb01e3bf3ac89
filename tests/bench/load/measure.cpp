#include "tests/bench/load/measure.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>

#include <fcntl.h>

#include "common/system/descriptor.hpp"
#include "tests/bench/load/server_process.hpp"

namespace ttt::load {

double rounded(double value) {
    return std::round(value * 100) / 100;
}

double milliseconds_in(Duration duration) {
    return rounded(std::chrono::duration<double, std::milli>(duration).count());
}

Report summary_of(std::vector<Duration> waits) {
    if (waits.empty()) {
        throw std::runtime_error("nothing happened in the time allowed");
    }
    std::ranges::sort(waits);
    return {{"count", waits.size()},
            {"median_ms", milliseconds_in(waits[waits.size() / 2])},
            {"p99_ms", milliseconds_in(waits[waits.size() * 99 / 100])},
            {"max_ms", milliseconds_in(waits.back())}};
}

Report disk_sync_times(const std::filesystem::path& folder) {
    constexpr std::size_t samples = 1000;
    const Descriptor file(::open((folder / "sync").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
    const std::string page(4096, 'x');
    std::vector<Duration> waits;
    while (waits.size() < samples) {
        const Instant began = SteadyClock::now();
        require_call(
            ::pwrite(file.number(), page.data(), page.size(), 0) > 0 && ::fdatasync(file.number()) == 0,
            "write in " + folder.string());
        waits.push_back(SteadyClock::now() - began);
    }
    return summary_of(std::move(waits));
}

void show_progress(std::string_view what, std::int64_t done, std::int64_t total) {
    static Instant last_shown = SteadyClock::now();
    if (SteadyClock::now() < last_shown + std::chrono::seconds(1)) {
        return;
    }
    last_shown = SteadyClock::now();
    const bool is_terminal = ::isatty(STDERR_FILENO) != 0;
    std::cerr << what << ": " << 100 * done / total << '%' << (is_terminal ? "\x1b[K\r" : "\n");
}

}  // namespace ttt::load
