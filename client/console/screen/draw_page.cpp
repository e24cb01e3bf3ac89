#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "client/console/screen/draw.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

// Draws one block after another, down the area.
struct PageDrawer {
    Picture& picture;
    const Area& area;
    int row = 0;
    bool is_first = true;

    void operator()(const std::string& text) {
        for (const std::string& line : wrapped(text, area.width)) {
            picture.put(area, {row++, 0}, line, is_first ? bold : Style());
        }
    }

    // Each cell has a place of its own, so a name that a terminal measures differently shifts nothing else.
    // Columns that don't fit go on a further line.
    void operator()(const TextTable& table) {
        std::vector<int> widths = table.widths();
        constexpr int narrowest_shortened = 24;
        for (int excess = table.width() - area.width;
             excess > 0 && std::ranges::max(widths) > narrowest_shortened; --excess) {
            --*std::ranges::max_element(widths);
        }
        const auto draw_row = [&](const std::vector<std::string>& cells, Style style) {
            int col = 0;
            for (std::size_t index = 0; index < cells.size(); ++index) {
                if (index > 0 && col + widths[index] > area.width) {
                    ++row;
                    col = widths.front() + 2;
                }
                const std::string text = picture.fitted(cells[index], widths[index]);
                const int indent = table.columns[index].is_numeric ? widths[index] - display_width(text) : 0;
                picture.put(area, {row, col + indent}, text, style);
                col += widths[index] + 2;
            }
            ++row;
        };
        draw_row(table.headings(), dim);
        for (const auto& cells : table.rows) {
            if (table.columns.front().heading == TextTable::choice_heading && row >= 0 && row < area.height) {
                picture.targets.push_back({{area.top + row, area.left, 1, area.width}, cells.front()});
            }
            draw_row(cells, {});
        }
    }

    void operator()(const Trend& trend) {
        const auto [lowest, highest] = std::ranges::minmax(trend.values);
        std::string line;
        for (const double value : trend.values) {
            line += picture.bar((value - lowest) / (highest - lowest));
        }
        int col = picture.put(area, {row, 0}, trend.label + "  ");
        col = picture.put(area, {row, col}, line, {Style::Ink::good});
        picture.put(area, {row++, col}, fmt::format("  low {:.0f}, high {:.0f}", lowest, highest), dim);
    }
};

}  // namespace

int draw_page(Picture& picture, const Area& area, const Page& page, int scroll) {
    PageDrawer drawer{picture, area, -scroll};
    for (const auto& block : page.blocks) {
        std::visit(drawer, block);
        drawer.is_first = false;
    }
    return drawer.row + scroll;
}

int draw_menu(Picture& picture, const Area& area, const MenuScreen& menu, std::optional<std::size_t> selected,
              int scroll) {
    const std::vector<std::string> title = wrapped(menu.title, area.width);
    int word_width = 0;
    for (const MenuEntry& entry : menu.entries) {
        word_width = std::max(word_width, display_width(entry.word) + 2);
    }
    const int label_col = 5 + word_width;
    std::vector<std::vector<std::string>> labels;
    int height = static_cast<int>(title.size()) + 1;
    for (const MenuEntry& entry : menu.entries) {
        labels.push_back(wrapped(entry.label, area.width - label_col));
        height += static_cast<int>(labels.back().size());
        scroll = selected == labels.size() - 1 ? std::max(height - area.height, 0) : scroll;
    }

    int row = -scroll;
    for (const std::string& line : title) {
        picture.put(area, {row++, 0}, line, bold);
    }
    ++row;
    for (std::size_t index = 0; index < menu.entries.size(); ++index) {
        const MenuEntry& entry = menu.entries[index];
        const bool is_selected = index == selected;
        picture.put(area, {row, 0},
                    fmt::format("{} {}  {:<{}}", is_selected ? '>' : ' ', entry.key, entry.word, word_width),
                    {.bold = true, .reverse = is_selected});
        for (const std::string& line : labels[index]) {
            if (row >= 0 && row < area.height) {
                picture.targets.push_back({{area.top + row, area.left, 1, area.width}, entry.word});
            }
            picture.put(area, {row++, label_col}, line + " ", {.reverse = is_selected});
        }
    }
    return height;
}

}  // namespace ttt::client
