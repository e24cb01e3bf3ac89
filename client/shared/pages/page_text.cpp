#include "client/shared/pages/page_text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "common/text.hpp"

namespace ttt::client {
namespace {

std::string table_line(const TextTable& table, const std::vector<int>& widths,
                       const std::vector<std::string>& cells) {
    std::string line;
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const std::string padding(widths[index] - display_width(cells[index]), ' ');
        line += (table.columns[index].is_numeric ? padding + cells[index] : cells[index] + padding);
        line.append(TextTable::column_gap, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    return line + '\n';
}

std::string block_text(const std::string& line) {
    return line + '\n';
}

std::string block_text(const TextTable& table) {
    const std::vector<int> widths = table.widths();
    std::string text = table_line(table, widths, table.headings());
    for (const auto& row : table.rows) {
        text += table_line(table, widths, row);
    }
    return text;
}

// A trend is given in words, for screen readers.
std::string block_text(const Trend& trend) {
    if (trend.counts_mistakes) {
        return fmt::format("{} in each game, the latest last: {:.0f}. That is {:.1f} a game.\n", trend.label,
                           fmt::join(trend.values, " "), trend.mean());
    }
    return fmt::format("{}: lately from {:.0f} to {:.0f}, at best {:.0f}\n", trend.label,
                       trend.values.front(), trend.values.back(), std::ranges::max(trend.values));
}

}  // namespace

std::string lay_out(const Page& page) {
    std::string text;
    for (const auto& block : page.blocks) {
        text += std::visit([](const auto& typed) { return block_text(typed); }, block);
    }
    return text;
}

}  // namespace ttt::client
