#include <algorithm>

#include <fmt/core.h>

#include "client/console/screen/draw.hpp"
#include "client/shared/pages/notation.hpp"

namespace ttt::client {
namespace {

constexpr int heading_width = 3;

// How large a board is drawn.
struct BoardScale {
    int cell_width = 3;
    int cell_height = 1;
    bool has_lines = false;

    Area extent(int size) const {
        const int lines = has_lines ? size + 1 : 0;
        return {.height = (has_column_letters(size) ? 2 : 1) + (size * cell_height) + lines,
                .width = heading_width + (size * cell_width) + lines};
    }
};

BoardScale scale_for(int size, const Area& room) {
    for (const BoardScale scale : {BoardScale{11, 5, true}, {7, 3, true}, {5, 1, true}, {3, 1, true}}) {
        if (const Area extent = scale.extent(size);
            extent.height <= room.height && extent.width <= room.width) {
            return scale;
        }
    }
    return {};
}

// The rows and columns that are in view.
Area visible_cells(const Area& area, const Scene& scene, const BoardScale& scale) {
    const State& state = scene.match.state;
    const int size = state.settings.size;
    const Area whole = scale.extent(size);
    const int rows = size - std::max(whole.height - area.height, 0);
    const int cols = whole.width <= area.width ? size : (area.width - heading_width) / scale.cell_width;
    const Position focus = scene.cursor.value_or(state.last.value_or(Position{size / 2, size / 2}));
    return {std::clamp(scene.prompt.row.value_or(focus.row) - (rows / 2), 0, size - rows),
            std::clamp(focus.col - (cols / 2), 0, size - cols), rows, cols};
}

class BoardDrawer {
public:
    BoardDrawer(Picture& picture, const Area& area, const Scene& scene, const BoardScale& scale)
        : picture_(picture),
          area_(area),
          scene_(scene),
          state_(scene.match.state),
          scale_(scale),
          line_(scale.has_lines ? 1 : 0),
          visible_(visible_cells(area, scene, scale)) {}

    void draw() {
        const int size = state_.settings.size;
        if (scale_.has_lines) {
            draw_lines(size);
        }
        draw_headings(size);
        for (const Position cell : Board(size).free_cells()) {
            if (visible_.contains(cell)) {
                draw_cell(cell);
            }
        }
    }

private:
    void draw_headings(int size) {
        const auto number = [&](int index) { return fmt::format("{:>2}", index + scene_.match.origin); };
        const int below = corner_of({visible_.bottom(), 0}).row;
        for (int col = visible_.left; col < visible_.right(); ++col) {
            const int middle = middle_of({0, col}).col;
            picture_.put(area_, {0, middle - 1}, number(col), dim);
            if (has_column_letters(size)) {
                picture_.put(area_, {below, middle}, std::string(1, column_letter(col)), dim);
            }
        }
        for (int row = visible_.top; row < visible_.bottom(); ++row) {
            picture_.put(area_, {middle_of({row, 0}).row, 0}, number(row),
                         row == scene_.prompt.row ? Style{.bold = true, .reverse = true} : dim);
        }
        // Arrows say where the board goes on.
        const auto point = [&](bool goes_on, Position at, const char* unicode, const char* ascii) {
            picture_.put(area_, at, goes_on ? picture_.glyph(unicode, ascii) : "", bold);
        };
        const int last_row = std::min(below, area_.height - 1);
        point(visible_.top > 0, {0, 1}, "↑", "^");
        point(visible_.left > 0, {0, 0}, "←", "<");
        point(visible_.right() < size, {0, 2}, "→", ">");
        point(visible_.bottom() < size, {last_row, last_row == below ? 1 : 2}, "↓", "v");
    }

    Position corner_of(Position cell) const {
        return {1 + line_ + ((cell.row - visible_.top) * (scale_.cell_height + line_)),
                heading_width + line_ + ((cell.col - visible_.left) * (scale_.cell_width + line_))};
    }

    Position middle_of(Position cell) const {
        const Position corner = corner_of(cell);
        return {corner.row + (scale_.cell_height / 2), corner.col + (scale_.cell_width / 2)};
    }

    void draw_lines(int size) {
        const auto draw_row = [&](int row, const char* fill, std::array<const char*, 3> joints,
                                  const char* ascii_joint) {
            const std::string across = repeated(fill, scale_.cell_width);
            const auto joint = [&](int index) { return picture_.glyph(joints.at(index), ascii_joint); };
            picture_.put(area_, {row, heading_width},
                         joint(0) + repeated(across + joint(1), size - 1) + across + joint(2), dim);
        };
        const char* rule = picture_.glyph("─", "-");
        const int last_row = corner_of({size, 0}).row - 1;
        draw_row(1, rule, {"┌", "┬", "┐"}, "+");
        for (int row = 2; row < last_row; ++row) {
            const bool is_rule = (row - 1) % (scale_.cell_height + 1) == 0;
            is_rule ? draw_row(row, rule, {"├", "┼", "┤"}, "+") : draw_row(row, " ", {"│", "│", "│"}, "|");
        }
        draw_row(last_row, rule, {"└", "┴", "┘"}, "+");
    }

    void draw_cell(Position cell) {
        const auto [text, style] = look_of_cell(scene_, cell);

        const Position corner = corner_of(cell);
        for (int row = 0; style.reverse && row < scale_.cell_height; ++row) {
            picture_.put(area_, {corner.row + row, corner.col}, repeated(" ", scale_.cell_width), style);
        }
        const Position middle = middle_of(cell);
        picture_.put(area_, {middle.row, middle.col - 1}, text, style);
        if (scene_.prompt.kind == Prompt::Kind::cell) {
            picture_.targets.push_back(
                {{area_.top + corner.row, area_.left + corner.col, scale_.cell_height, scale_.cell_width},
                 scene_.match.line_for(cell)});
        }
    }

    Picture& picture_;
    const Area& area_;
    const Scene& scene_;
    const State& state_;
    const BoardScale& scale_;
    int line_;
    Area visible_;
};

}  // namespace

Area board_extent(const Settings& settings, const Area& room) {
    return settings.traits().has_small_boards ? ultimate_extent(room)
                                              : scale_for(settings.size, room).extent(settings.size);
}

void draw_board(Picture& picture, const Area& area, const Scene& scene) {
    const Settings& settings = scene.match.state.settings;
    settings.traits().has_small_boards
        ? draw_ultimate(picture, area, scene)
        : BoardDrawer(picture, area, scene, scale_for(settings.size, area)).draw();
}

}  // namespace ttt::client
