#include <algorithm>

#include "client/console/screen/draw.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

constexpr Area logo_cell{.height = 4, .width = 13};

void draw_line(Picture& picture, const Area& area, const PageLine& line) {
    if (line.is_selected) {
        picture.put(area, {}, picture.glyph("▶", ">") + repeated(" ", area.width), {.reverse = true});
    }
    for (const auto& [at, text, style] : line.spans) {
        picture.put(area, at, text, line.is_selected ? Style{.bold = style.bold, .reverse = true} : style);
        if (line.action && line.action->is_adjustable && text.starts_with("‹")) {
            picture.targets.push_back(
                {{area.top, area.left + at.col, 1, 2}, {.word = line.action->word + " -"}});
        }
    }
    if (line.action) {
        picture.targets.push_back({area, *line.action});
    }
}

// A page with a selected row scrolls to keep that row in its middle.
void draw_lines(Picture& picture, const Area& area, const std::vector<PageLine>& lines, int scroll) {
    picture.max_scroll = std::max(static_cast<int>(lines.size()) - area.height, 0);
    if (const auto selected = std::ranges::find_if(lines, &PageLine::is_selected); selected != lines.end()) {
        scroll = static_cast<int>(selected - lines.begin()) - (area.height / 2);
    }
    scroll = std::clamp(scroll, 0, picture.max_scroll);
    for (int row = 0; row < area.height && scroll + row < std::ssize(lines); ++row) {
        draw_line(picture, {area.top + row, area.left, 1, area.width}, lines[scroll + row]);
    }
    if (area.height > 1) {
        const Area edge{area.top, area.right(), area.height, 1};
        picture.put(edge, {}, scroll > 0 ? picture.glyph("↑", "^") : "", bold);
        picture.put(edge, {area.height - 1, 0}, scroll < picture.max_scroll ? picture.glyph("↓", "v") : "",
                    bold);
    }
}

// A window that is too narrow for all the tabs shows the open one.
void draw_tabs(Picture& picture, const Area& line, const Page& page) {
    int width = 0;
    for (const std::string& tab : page.tabs) {
        width += display_width(tab) + 2;
    }
    int col = 0;
    for (std::size_t index = 0; index < page.tabs.size(); ++index) {
        const bool is_open = index == page.tab;
        if (is_open || width <= line.width) {
            const std::string& name = page.tabs[index];
            const int end = picture.put(line, {0, col}, is_open ? '[' + name + ']' : ' ' + name + ' ',
                                        is_open ? key_style : Style());
            picture.targets.push_back(
                {{line.top, line.left + col, 1, end - col}, {.word = "tab " + std::to_string(index)}});
            col = end;
        }
    }
}

// Draws large marks at the top of the area, and returns the height that they took.
int draw_logo(Picture& picture, const Area& area) {
    Area cell = logo_cell;
    cell.left = (area.width - (3 * cell.width)) / 2;
    if (cell.left < 0 || area.height < cell.height) {
        return 0;
    }
    for (const char mark : {'X', 'O', 'X'}) {
        draw_large_mark(picture, area, cell, {.style = style_of_mark(mark)},
                        mark == 'X' ? Shape::cross : Shape::ring);
        cell.left += cell.width;
    }
    return cell.height;
}

}  // namespace

void draw_frame(Picture& picture, const Area& area, const StyledText& title) {
    const std::string edge = repeated(picture.glyph("─", "-"), area.width - 2);
    picture.put(area, {}, picture.glyph("╭", "+") + edge + picture.glyph("╮", "+"), dim);
    for (int row = 1; row < area.height - 1; ++row) {
        picture.put(area, {row, 0}, picture.glyph("│", "|"), dim);
        picture.put(area, {row, area.width - 1}, picture.glyph("│", "|"), dim);
    }
    picture.put(area, {area.height - 1, 0}, picture.glyph("╰", "+") + edge + picture.glyph("╯", "+"), dim);
    picture.put(area, {0, 2}, ' ' + picture.fitted(title.text, area.width - frame_title_margin) + ' ',
                title.style);
}

int draw_page(Picture& picture, const Area& area, const Page& page, int scroll,
              const std::optional<std::string>& selected) {
    const bool is_card = !page.title.empty();
    const int border = is_card ? 1 : 0;

    const std::vector<PageLine> lines = page_lines(picture, page, area.width - (4 * border), selected);
    const int tabs_height = page.tabs.empty() ? 0 : 2;
    const int needed = static_cast<int>(lines.size()) + tabs_height + (2 * border);
    const int padding = is_card && page.tabs.empty() && needed + 2 <= area.height ? 1 : 0;

    // A logo leaves room for a few more rows and notices, so that it doesn't come and go with them.
    constexpr int least_height_with_logo = 19;
    const bool has_logo = page.has_logo && area.height >= least_height_with_logo &&
                          needed + (2 * padding) + logo_cell.height < area.height;
    const int top = area.top + (has_logo ? draw_logo(picture, area) + 1 : 0);
    const Area whole{top, area.left, std::min(needed + (2 * padding), area.bottom() - top), area.width};
    if (is_card) {
        draw_frame(picture, whole, {page.title, bold});
    }
    const Area inside{whole.top + border + padding, whole.left + (2 * border),
                      whole.height - (2 * (border + padding)), whole.width - (4 * border)};
    draw_tabs(picture, {inside.top, inside.left, 1, inside.width}, page);
    draw_lines(picture, {inside.top + tabs_height, inside.left, inside.height - tabs_height, inside.width},
               lines, scroll);
    return whole.bottom();
}

}  // namespace ttt::client
