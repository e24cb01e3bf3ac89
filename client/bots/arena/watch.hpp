#pragma once

#include <deque>
#include <filesystem>
#include <map>
#include <set>

#include "client/bots/options.hpp"
#include "client/bots/progress.hpp"
#include "client/shared/pages/screens.hpp"

namespace ttt::client {

// What the file system says of each file at or below some paths. It differs after any write.
using FileStamps = std::map<std::filesystem::path, std::string>;
FileStamps stamps_of(const std::set<std::filesystem::path>& paths, const BotOptions& options);

// Keeps a ladder's table on the terminal, above the latest notices and the progress. A table that is too long
// turns its pages.
class LadderScreen final : public ProgressBar {
public:
    explicit LadderScreen(std::string title) : title_(std::move(title)) {}

    void show(double done, const std::string& where) override;
    void tell(const std::string& notice) override;

    void set_table(TextTable table);
    void set_footer(const std::string& line);
    // Draws the screen if anything on it has changed.
    void refresh();

private:
    std::string picture() const;

    std::string title_;
    TextTable table_;
    std::string footer_;
    std::deque<std::string> notices_;
    std::string drawn_;
};

}  // namespace ttt::client
