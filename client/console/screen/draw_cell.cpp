#include <algorithm>

#include "client/console/screen/draw.hpp"
#include "client/shared/pages/variants.hpp"

namespace ttt::client {

CellLook look_of_cell(const Scene& scene, Position cell) {
    const State& state = scene.match.state;
    const char mark = shown_mark(state, cell);
    const bool is_cursor = (scene.can_aim() || scene.has_aimed) && !state.result && cell == scene.cursor;
    const bool is_in_line =
        state.result && state.result->line && std::ranges::count(*state.result->line, cell) > 0;
    std::string text{' ', mark, ' '};
    if (is_cursor) {
        text = {'[', mark, ']'};
    } else if (is_in_line) {
        text = {'=', mark, '='};
    } else if (cell == state.fading) {
        text = {'~', mark, '~'};
    } else if (cell == state.last) {
        text = {'(', mark, ')'};
    }
    if (std::ranges::count(scene.match.mistakes, cell) > 0) {
        text.back() = '?';
    }
    Style style = style_of_mark(state.board[cell.row][cell.col]);
    style.bold = style.bold && cell != state.fading;
    style.reverse = is_cursor || is_in_line;
    style.dim = (style.dim || cell == state.fading) && !is_cursor;
    return {text, style};
}

}  // namespace ttt::client
