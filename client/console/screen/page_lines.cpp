#include <algorithm>

#include <fmt/core.h>

#include "client/console/screen/draw.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

using Look = TextTable::Column::Look;

constexpr int pointer_width = 2;  // before each row of a table that has actions

int indent_of(const TextTable& table) {
    return table.actions.empty() ? 0 : pointer_width;
}

// Shortens the widest texts until the table fits, or none can be shortened.
std::vector<int> widths_within(const TextTable& table, int room) {
    constexpr int narrowest_text = 6;
    std::vector<int> widths = table.widths();
    for (int excess = table.width() - room; excess > 0; --excess) {
        int* widest = nullptr;
        for (std::size_t index = 0; index < widths.size(); ++index) {
            const TextTable::Column& column = table.columns[index];
            const bool can_shrink = !column.is_numeric && column.look != Look::key &&
                                    widths[index] > std::max(column.least_width, narrowest_text);
            widest = can_shrink && (widest == nullptr || widths[index] > *widest) ? &widths[index] : widest;
        }
        if (widest == nullptr) {
            break;
        }
        --*widest;
    }
    return widths;
}

Style style_of(Look look) {
    if (look == Look::key) {
        return key_style;
    }
    return {.bold = look == Look::strong, .dim = look == Look::faint};
}

struct LineWriter {
    const Picture& picture;
    int width;
    const std::optional<std::string>& selected;
    Style text_style;
    std::vector<PageLine> lines;

    void operator()(const std::string& text) {
        for (std::string& line : wrapped(text, width)) {
            lines.push_back({{{{}, std::move(line), text_style}}});
        }
    }

    void operator()(TextTable table) {
        const int room = width - indent_of(table);
        for (std::size_t index = table.columns.size(); index-- > 0 && table.width() > room;) {
            if (table.columns[index].is_optional) {
                table.drop_column(index);
            }
        }
        const std::vector<int> widths = widths_within(table, room);
        if (const auto headings = table.headings(); !std::ranges::all_of(headings, &std::string::empty)) {
            for (Picture::Span& span : add_row(table, widths, headings).spans) {
                span.style = dim;
            }
        }
        for (std::size_t index = 0; index < table.rows.size(); ++index) {
            const bool can_be_chosen =
                selected && !table.actions.empty() && !table.actions[index].word.empty();
            const bool is_selected = can_be_chosen && table.actions[index].word == selected;
            PageLine& line = add_row(table, widths, table.rows[index], is_selected);
            if (table.columns.front().heading == TextTable::choice_heading) {
                line.action = {.word = table.rows[index].front()};
            } else if (can_be_chosen) {
                line.action = table.actions[index];
            }
            if (is_selected) {
                add_overflow(table, widths, table.rows[index]);
            }
        }
    }

    void operator()(const Trend& trend) {
        const auto [lowest, highest] = std::ranges::minmax(trend.values);
        const auto [bottom, top] =
            trend.counts_mistakes ? std::pair(0.0, std::max(highest, 3.0)) : std::pair(lowest, highest);
        std::string bars;
        for (const double value : trend.values) {
            bars += picture.bar((value - bottom) / (top - bottom));
        }
        const int start = display_width(trend.label) + TextTable::column_gap;
        const std::string caption = trend.counts_mistakes
                                        ? fmt::format("{:.1f} a game", trend.mean())
                                        : fmt::format("low {:.0f}, high {:.0f}", lowest, highest);
        lines.push_back({{{{}, trend.label},
                          {{0, start}, bars, {trend.counts_mistakes ? Style::Ink::bad : Style::Ink::good}},
                          {{0, start + display_width(bars) + TextTable::column_gap}, caption, dim}}});
    }

    void add_overflow(const TextTable& table, const std::vector<int>& widths,
                      const std::vector<std::string>& cells) {
        int col = indent_of(table);
        for (std::size_t index = 0; index < cells.size(); col += widths[index++] + TextTable::column_gap) {
            const std::vector<std::string> parts = table.columns[index].is_elastic
                                                       ? wrapped(cells[index], widths[index])
                                                       : std::vector<std::string>();
            for (std::size_t part = 1; part < parts.size(); ++part) {
                lines.push_back({{{{0, col}, parts[part], style_of(table.columns[index].look)}}});
            }
        }
    }

    // Each cell has a place of its own, so a name that a terminal measures differently shifts nothing else.
    PageLine& add_row(const TextTable& table, const std::vector<int>& widths,
                      const std::vector<std::string>& cells, bool is_selected = false) {
        PageLine& line = lines.emplace_back();
        line.is_selected = is_selected;
        int col = indent_of(table);
        for (std::size_t index = 0; index < cells.size(); ++index) {
            const TextTable::Column& column = table.columns[index];
            std::string text = column.is_elastic && is_selected ? wrapped(cells[index], widths[index]).front()
                                                                : picture.fitted(cells[index], widths[index]);
            const int end =
                column.look == Look::key ? std::max(width, col + widths[index]) : col + widths[index];
            const int start = column.is_numeric || column.look == Look::key ? end - display_width(text) : col;
            if (column.look != Look::key || selected) {
                line.spans.push_back({{0, start}, std::move(text), style_of(column.look)});
            }
            col += widths[index] + TextTable::column_gap;
        }
        return line;
    }
};

}  // namespace

int natural_width(const Page& page) {
    int width = 0;
    for (const auto& block : page.blocks) {
        if (const auto* table = std::get_if<TextTable>(&block);
            table != nullptr && std::ranges::none_of(table->columns, &TextTable::Column::is_elastic)) {
            width = std::max(width, indent_of(*table) + table->width());
        }
    }
    return width;
}

std::vector<PageLine> page_lines(const Picture& picture, const Page& page, int width,
                                 const std::optional<std::string>& selected) {
    LineWriter writer{picture, width, selected, bold};
    for (const auto& block : page.blocks) {
        std::visit(writer, block);
        writer.text_style = {};
    }
    return std::move(writer.lines);
}

}  // namespace ttt::client
