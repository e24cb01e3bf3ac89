#include <algorithm>
#include <cmath>

#include "client/console/screen/draw.hpp"
#include "client/console/screen/large_letters.hpp"
#include "client/shared/pages/variants.hpp"

namespace ttt::client {
namespace {

// Whether the shape covers a point of the square from -1 to 1.
bool covers(Shape shape, double x, double y) {
    if (shape == Shape::cross) {
        return std::abs(std::abs(x) - std::abs(y)) < 0.22;
    }
    const double radius = std::hypot(x, y);
    return radius <= 1.03 && (shape == Shape::disc || radius >= 0.68);
}

// A character is two pixels high.
std::string row_of_shape(const Picture& picture, Shape shape, const Area& size, int row) {
    const auto centred = [](int index, int count) { return (((2.0 * index) + 1) / count) - 1; };
    const char* letter = shape == Shape::ring ? "O" : "X";
    std::string line;
    for (int col = 0; col < size.width; ++col) {
        const auto pixel = [&](int half) {
            return covers(shape, centred(col, size.width), centred((2 * row) + half, 2 * size.height)) ? 1
                                                                                                       : 0;
        };
        const int pixels = pixel(0) + (2 * pixel(1));
        line += picture.glyph(half_blocks.at(pixels), pixels == 0 ? " " : letter);
    }
    return line;
}

}  // namespace

CellLook look_of_cell(const Scene& scene, Position cell) {
    const State& state = scene.match.state;
    const bool is_cursor = (scene.can_aim() || scene.has_aimed) && !state.result && cell == scene.cursor;
    const bool has_line = state.result && state.result->line && !state.result->line->empty();
    const bool is_in_line =
        state.result && state.result->line && std::ranges::count(*state.result->line, cell) > 0;
    std::string_view signs = "  ";
    if (is_cursor) {
        signs = "[]";
    } else if (std::ranges::count(scene.match.mistakes, cell) > 0) {
        signs = "??";
    } else if (is_in_line) {
        signs = "==";
    } else if (cell == state.fading) {
        signs = "~~";
    } else if (cell == state.last) {
        signs = "()";
    }
    Style style = style_of_mark(state.board[cell.row][cell.col]);
    const bool is_faint = cell == state.fading || (has_line && !is_in_line);
    style.bold = style.bold && !is_faint;
    style.reverse = is_cursor || is_in_line;
    style.dim = (style.dim || is_faint) && !is_cursor;
    if (const auto mark = scene.match.best_line.mark_at(cell);
        mark && state.board[cell.row][cell.col] == '*') {
        return {signs[0],
                mark->digit,
                signs[1],
                {.ink = style_of_mark(name_of(mark->side).front()).ink, .reverse = is_cursor}};
    }
    return {signs[0], shown_mark(state, cell), signs[1], style};
}

void draw_large_mark(Picture& picture, const Area& area, const Area& cell, CellLook look, Shape shape) {
    look.style.reverse =
        look.before == '[';  // a large mark in reverse is hard to read, so only the cursor is
    Area mark{.height = cell.height - (2 * (cell.height / 7))};
    // The width is odd, so that the mark is centred. A cross of three rows has clean strokes only if it is
    // narrow.
    mark.width = std::min(cell.width - 2, (2 * mark.height) + (mark.height > 3 ? 1 : -1));
    mark.top = cell.top + ((cell.height - mark.height) / 2);
    mark.left = cell.left + ((cell.width - mark.width) / 2);
    for (int row = 0; row < cell.height; ++row) {
        picture.put(area, {cell.top + row, cell.left}, repeated(" ", cell.width), look.style);
    }
    for (int row = 0; row < mark.height; ++row) {
        picture.put(area, {mark.top + row, mark.left}, row_of_shape(picture, shape, mark, row), look.style);
    }
    const int middle = cell.top + (cell.height / 2);
    picture.put(area, {middle, std::max(mark.left - 2, cell.left)}, {&look.before, 1}, look.style);
    picture.put(area, {middle, std::min(mark.right() + 1, cell.right() - 1)}, {&look.after, 1}, look.style);
}

const char* stone_of(const Picture& picture, char mark) {
    return mark == 'X' ? picture.glyph("●", "X") : picture.glyph("○", "O");
}

}  // namespace ttt::client
