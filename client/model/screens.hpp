#pragma once

#include <string>
#include <variant>
#include <vector>

#include "protocol/state.hpp"

// What there is to see, with nothing said about where it goes. All of its text is printable.
namespace ttt {

struct MenuEntry {
    std::string key;    // a number
    std::string word;   // which does the same
    std::string label;  // without one, the entry works but isn't shown
};

struct MenuScreen {
    std::string title;
    std::vector<MenuEntry> entries;
};

struct MatchScreen {
    std::string title;
    std::string subtitle;  // round, score and what it takes to win
    State state;
    int origin = 1;
    bool is_new_game = false;
    std::vector<std::string> notes;  // what happened, and whose turn it is
};

struct TextTable {
    struct Column {
        std::string heading;
        bool is_numeric = false;
    };

    std::vector<Column> columns;
    std::vector<std::vector<std::string>> rows;
};

// Lines and tables, top to bottom.
struct Page {
    std::vector<std::variant<std::string, TextTable>> blocks;
};

}  // namespace ttt
