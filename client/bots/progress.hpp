#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>

#include "common/time.hpp"

namespace ttt::client {

// "[#########...........]  45%  stage 5 of 11, about 1:20 left"
std::string progress_line(double done, const std::string& where, std::optional<Duration> left);

// Shows progress on standard error: in place on a terminal, and elsewhere as a line for each tenth. Threads
// may share a ProgressBar.
class ProgressBar {
public:
    enum class Shown : std::uint8_t { anywhere, on_a_terminal };

    explicit ProgressBar(Shown shown = Shown::anywhere);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    virtual ~ProgressBar() { clear(); }

    // `done` is from 0 to 1, and needn't begin at 0.
    virtual void show(double done, const std::string& where);

    // Prints the notice, made printable, on a line of its own.
    virtual void tell(const std::string& notice);

    void clear();

    // The next `show` begins another piece of work.
    void restart();

protected:
    std::recursive_mutex& mutex() { return mutex_; }

private:
    std::recursive_mutex mutex_;
    bool is_terminal_;
    Shown shown_;
    std::size_t drawn_width_ = 0;
    std::optional<double> done_at_first_;
    Instant began_;
    int tenths_shown_ = -1;
};

}  // namespace ttt::client
