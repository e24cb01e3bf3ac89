#include "client/plain/layout.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "common/text.hpp"

namespace ttt {
namespace {

std::string board_text(const State& state, int origin) {
    std::string text = "   ";
    for (int col = 0; col < state.settings.size; ++col) {
        text += fmt::format("{:>3}", col + origin);
    }
    int heading = origin;
    for (const std::string& row : state.board) {
        text += fmt::format("\n{:>3}", heading++);
        for (const char cell : row) {
            text += fmt::format("{:>3}", cell);
        }
    }
    return text + '\n';
}

std::string table_line(const TextTable& table, const std::vector<int>& widths,
                       const std::vector<std::string>& cells) {
    std::string line;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const std::string padding(widths[index] - display_width(cells[index]), ' ');
        line += (table.columns[index].is_numeric ? padding + cells[index] : cells[index] + padding) + "  ";
    }
    line.erase(line.find_last_not_of(' ') + 1);
    return line + '\n';
}

}  // namespace

bool is_tall(const MatchScreen& screen) {
    return screen.state.settings.size > 4;
}

std::string lay_out(const MenuScreen& screen) {
    std::string text = screen.title + '\n';
    for (const MenuEntry& entry : screen.entries) {
        if (!entry.label.empty()) {
            text += fmt::format("{:>3}  {:<13}{}\n", entry.key, entry.word, entry.label);
        }
    }
    return text;
}

std::string lay_out(const MatchScreen& screen) {
    const State& state = screen.state;
    const char* gap = is_tall(screen) ? "" : "\n";
    std::string text = fmt::format("{}\n{}\n{}{}{}", screen.title, screen.subtitle, gap,
                                   board_text(state, screen.origin), gap);
    for (const std::string& note : screen.notes) {
        text += note + '\n';
    }
    return text;
}

std::string lay_out(const TextTable& table) {
    std::vector<std::string> headings;
    std::vector<int> widths;
    for (const TextTable::Column& column : table.columns) {
        headings.push_back(column.heading);
        widths.push_back(display_width(column.heading));
    }
    for (const auto& row : table.rows) {
        for (std::size_t index = 0; index < row.size(); ++index) {
            widths[index] = std::max(widths[index], display_width(row[index]));
        }
    }
    std::string text = table_line(table, widths, headings);
    for (const auto& row : table.rows) {
        text += table_line(table, widths, row);
    }
    return text;
}

std::string lay_out(const Page& page) {
    std::string text;
    for (const auto& block : page.blocks) {
        const auto* line = std::get_if<std::string>(&block);
        text += line != nullptr ? *line + '\n' : lay_out(std::get<TextTable>(block));
    }
    return text;
}

}  // namespace ttt
