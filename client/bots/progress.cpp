#include "client/bots/progress.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include <unistd.h>

#include <fmt/core.h>

#include "client/shared/columns.hpp"
#include "client/shared/pages/clocks.hpp"
#include "client/shared/window_size.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

// The last column is left free, since some terminals wrap there.
std::size_t usable_width() {
    return window_size(STDERR_FILENO).width - 1;
}

}  // namespace

std::string progress_line(double done, const std::string& where, std::optional<Duration> left) {
    constexpr int width = 20;
    const int percent = std::clamp(static_cast<int>(100 * done), 0, 100);
    return fmt::format("[{:.<{}}] {:3}%  {}{}", std::string(percent * width / 100, '#'), width, percent,
                       where, left ? ", about " + clock_text(whole_ms(*left)) + " left" : "");
}

ProgressBar::ProgressBar(Shown shown) : is_terminal_(::isatty(STDERR_FILENO) != 0), shown_(shown) {}

void ProgressBar::show(double done, const std::string& where) {
    constexpr std::chrono::days longest{20};
    const std::lock_guard guard(mutex_);
    if (!done_at_first_) {
        done_at_first_ = done;
        began_ = SteadyClock::now();
    }
    std::optional<Duration> left;
    if (const double gained = done - *done_at_first_; gained > 0) {
        const std::chrono::duration<double> estimate = (SteadyClock::now() - began_) * ((1 - done) / gained);
        left = std::chrono::duration_cast<Duration>(std::min<decltype(estimate)>(estimate, longest));
    }
    std::string line = progress_line(done, where, left);
    if (is_terminal_) {
        line.resize(head_of(line, static_cast<int>(usable_width())).size());
        const std::size_t width = display_width(line);
        line.append(std::max(std::min(drawn_width_, usable_width()), width) - width, ' ');
        drawn_width_ = display_width(line);
        std::cerr << '\r' + line;
    } else if (const int tenths = static_cast<int>(10 * done);
               tenths > tenths_shown_ && shown_ == Shown::anywhere) {
        tenths_shown_ = tenths;
        std::cerr << line + '\n';
    }
}

void ProgressBar::tell(const std::string& notice) {
    const std::lock_guard guard(mutex_);
    clear();
    std::cerr << printable(notice) + '\n';
}

void ProgressBar::restart() {
    const std::lock_guard guard(mutex_);
    done_at_first_.reset();
    tenths_shown_ = -1;
}

void ProgressBar::clear() {
    const std::lock_guard guard(mutex_);
    if (drawn_width_ > 0) {
        std::cerr << '\r' + std::string(std::exchange(drawn_width_, 0), ' ') + '\r';
    }
}

}  // namespace ttt::client
