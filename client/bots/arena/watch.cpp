#include "client/bots/arena/watch.hpp"

#include <algorithm>
#include <iostream>
#include <ranges>
#include <sstream>

#include <sys/stat.h>
#include <unistd.h>

#include <fmt/chrono.h>

#include "client/bots/submissions/own_files.hpp"
#include "client/shared/columns.hpp"
#include "client/shared/pages/page_text.hpp"
#include "client/shared/window_size.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

constexpr int lines_of_notices = 3;

void add_stamps(const fs::path& path, const BotOptions& options, int depth, FileStamps& stamps) {
    constexpr int deepest = 16;
    constexpr std::size_t most_files = 200'000;
    struct stat status{};
    if (stamps.size() >= most_files || ::stat(path.c_str(), &status) != 0) {
        return;
    }
    if (!S_ISDIR(status.st_mode)) {
        stamps[path] = fmt::format("{} {} {}.{}", status.st_ino, status.st_size, status.st_ctim.tv_sec,
                                   status.st_ctim.tv_nsec);
        return;
    }
    if (depth == deepest || path.filename() == ".git" || holds_results(path, options)) {
        return;
    }
    stamps[path];
    std::error_code error;
    for (fs::directory_iterator entry(path, error); entry != fs::end(entry); entry.increment(error)) {
        // A link within a submission isn't followed when it is copied, and might lead in a circle.
        if (depth == 0 || !entry->is_symlink(error) || !entry->is_directory(error)) {
            add_stamps(entry->path(), options, depth + 1, stamps);
        }
    }
}

}  // namespace

FileStamps stamps_of(const std::set<fs::path>& paths, const BotOptions& options) {
    FileStamps stamps;
    for (const fs::path& path : paths) {
        std::error_code ignored;
        add_stamps(fs::weakly_canonical(path, ignored), options, 0, stamps);
    }
    return stamps;
}

void LadderScreen::show(double done, const std::string& where) {
    refresh();
    ProgressBar::show(done, where);
}

void LadderScreen::tell(const std::string& notice) {
    const std::lock_guard guard(mutex());

    notices_.push_back(fmt::format("{:%a %H:%M}  {}", fmt::localtime(std::time(nullptr)), printable(notice)));
    if (notices_.size() > lines_of_notices) {
        notices_.pop_front();
    }
    refresh();
}

void LadderScreen::set_table(TextTable table) {
    const std::lock_guard guard(mutex());
    table_ = std::move(table);
    refresh();
}

void LadderScreen::set_footer(const std::string& line) {
    const std::lock_guard guard(mutex());
    footer_ = printable(line);
}

void LadderScreen::refresh() {
    const std::lock_guard guard(mutex());
    if (std::string now = picture(); now != drawn_) {
        clear();
        drawn_ = std::move(now);
        std::cout << drawn_ << std::flush;
    }
}

// Each line is written over the old one, so that nothing flickers. The cursor ends on a free line, for the
// progress.
std::string LadderScreen::picture() const {
    constexpr std::chrono::seconds time_for_a_page{10};
    constexpr int lines_beside_the_rows = 4 + lines_of_notices;
    const WindowSize window = window_size(STDOUT_FILENO);
    const int width = std::max(window.width - 1, 1);
    const std::ptrdiff_t rows = std::ssize(table_.rows);
    const std::ptrdiff_t room = std::max(window.height - lines_beside_the_rows, 1);
    const std::ptrdiff_t pages = std::max<std::ptrdiff_t>((rows + room - 1) / room, 1);
    const std::ptrdiff_t page = (SteadyClock::now().time_since_epoch() / time_for_a_page) % pages;

    std::vector<std::string> lines{pages > 1 ? fmt::format("{}, page {} of {}", title_, page + 1, pages)
                                             : title_};
    std::istringstream table(rows > 0 ? lay_out({{table_}}) : "");
    std::ptrdiff_t row = -1;  // the headings
    for (std::string line; std::getline(table, line); ++row) {
        if (row < 0 || row / room == page) {
            lines.push_back(line);
        }
    }
    lines.push_back(footer_);
    std::vector<std::string> latest;  // only whole notices
    for (const std::string& notice : std::views::reverse(notices_)) {
        std::vector<std::string> own = wrapped(notice, width);
        own.resize(std::min<std::size_t>(own.size(), lines_of_notices));
        if (latest.size() + own.size() > lines_of_notices) {
            break;
        }
        latest.insert(latest.begin(), own.begin(), own.end());
    }
    lines.insert(lines.end(), latest.begin(), latest.end());

    std::string picture = "\x1b[H";
    for (const std::string& line : lines) {
        picture.append(head_of(line, width)).append("\x1b[K\n");
    }
    return picture + "\x1b[J";
}

}  // namespace ttt::client
