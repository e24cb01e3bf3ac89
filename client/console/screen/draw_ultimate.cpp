#include <algorithm>

#include <fmt/format.h>

#include "client/console/screen/draw.hpp"
#include "client/shared/pages/variants.hpp"

namespace ttt::client {
namespace {

// Each small board has a frame of its own.
struct Scale {
    Position step;         // from one cell to the next
    int margin;            // for the rows' numbers
    int gap;               // between two frames side by side
    Position inset{1, 2};  // from a frame's corner to its first cell

    Area frame() const {
        return {.height = (2 * (step.row + inset.row)) + 1, .width = (2 * (step.col + inset.col)) + 1};
    }
    bool has_large_marks() const { return step.row > 3; }
    Area extent() const {
        return {.height = 1 + (3 * frame().height), .width = margin + (3 * frame().width) + (2 * gap)};
    }
};

Scale scale_for(const Area& room) {
    constexpr Scale huge{{4, 9}, 3, 1, {2, 5}};
    constexpr Scale large{{2, 5}, 3, 1};
    constexpr Scale usual{{1, 3}, 3, 1};
    constexpr Scale narrow{{1, 2}, 1, 0};
    for (const Scale scale : {huge, large}) {
        if (scale.extent().width <= room.width && scale.extent().height <= room.height) {
            return scale;
        }
    }
    return usual.extent().width <= room.width ? usual : narrow;
}

struct Frame {
    std::array<const char*, 4> corners;
    const char* across;
    const char* down;
};

class UltimateDrawer {
public:
    UltimateDrawer(Picture& picture, const Area& area, const Scene& scene)
        : picture_(picture),
          heading_{area.top, area.left, 1, area.width},
          area_{area.top + 1, area.left, area.height - 1, area.width},
          scene_(scene),
          state_(scene.match.state),
          scale_(scale_for(area)) {
        const Position focus = scene.cursor.value_or(state_.last.value_or(Position{4, 4}));
        const int hidden_rows = std::max(scale_.extent().height - area.height, 0);
        const int frame_top = corner_of(ultimate::small_board_of(focus)).row;
        scroll_ = std::clamp(frame_top - ((area_.height - scale_.frame().height) / 2), 0, hidden_rows);
    }

    void draw() {
        draw_headings();
        for (const Position board : Board().free_cells()) {
            draw_frame(board);
            const char status = state_.boards[board.row][board.col];
            status == 'X' || status == 'O' ? draw_big_mark(board, status) : draw_cells(board);
        }
        // The cursor is drawn last, since at the narrowest scale its brackets overlap the neighbouring cells.
        if (scene_.cursor && look_of_cell(scene_, *scene_.cursor).before == '[') {
            draw_cell(*scene_.cursor);
        }
        mark_next_boards();
    }

private:
    Position corner_of(Position board) const {
        return {(board.row * scale_.frame().height) - scroll_,
                scale_.margin + (board.col * (scale_.frame().width + scale_.gap))};
    }

    Position middle_of(Position cell) const {
        const Position corner = corner_of(ultimate::small_board_of(cell));
        const Position place = ultimate::place_of(cell);
        return {corner.row + scale_.inset.row + (place.row * scale_.step.row),
                corner.col + scale_.inset.col + (place.col * scale_.step.col)};
    }

    bool is_lit(Position board) const {
        return std::ranges::count(state_.legal, board, ultimate::small_board_of) > 0;
    }

    bool is_in_line(Position board) const {
        return state_.result && state_.result->line &&
               std::ranges::count(*state_.result->line, board, ultimate::small_board_of) > 0;
    }

    void draw_headings() {
        // Arrows say where the board goes on.
        picture_.put(heading_, {}, middle_of({0, 0}).row < 0 ? picture_.glyph("↑", "^") : "", bold);
        picture_.put(heading_, {0, 1}, middle_of({8, 8}).row >= area_.height ? picture_.glyph("↓", "v") : "",
                     bold);
        for (int index = 0; index < 9; ++index) {
            const Position at = middle_of({index, index});
            const std::string number = std::to_string(index + scene_.match.wording.origin);
            picture_.put(heading_, {0, at.col}, number, dim);

            picture_.put(area_, {at.row, scale_.margin / 2}, number,
                         index == scene_.prompt.row ? Style{.bold = true, .reverse = true} : dim);
        }
    }

    Frame frame_for(bool is_playable) const {
        if (picture_.has_unicode) {
            return is_playable ? Frame{{"╔", "╗", "╚", "╝"}, "═", "║"}
                               : Frame{{"┌", "┐", "└", "┘"}, "─", "│"};
        }
        return is_playable ? Frame{{"#", "#", "#", "#"}, "#", "#"} : Frame{{"+", "+", "+", "+"}, "-", "|"};
    }

    void draw_frame(Position board) {
        const bool is_playable = is_lit(board);
        const auto [corners, across, down] = frame_for(is_playable);
        const Style style = is_playable ? Style{Style::Ink::good, true} : dim;
        const auto [top, left] = corner_of(board);
        const Area size = scale_.frame();
        const std::string rule = repeated(across, size.width - 2);
        picture_.put(area_, {top, left}, corners[0] + rule + corners[1], style);
        for (int row = top + 1; row < top + size.height - 1; ++row) {
            picture_.put(area_, {row, left}, down, style);
            picture_.put(area_, {row, left + size.width - 1}, down, style);
        }
        picture_.put(area_, {top + size.height - 1, left}, corners[2] + rule + corners[3], style);
    }

    // The big mark hides its cells, so it carries their signs: mistake, winning line and last move.
    void draw_big_mark(Position board, char winner) {
        std::string_view signs = "  ";
        if (std::ranges::count(scene_.match.mistakes, board, ultimate::small_board_of) > 0) {
            signs = "??";
        } else if (is_in_line(board)) {
            signs = "==";
        } else if (state_.last && ultimate::small_board_of(*state_.last) == board) {
            signs = "()";
        }
        CellLook look{signs[0], winner, signs[1], style_of_mark(winner)};
        look.style.reverse = is_in_line(board);
        const auto [top, left] = corner_of(board);
        draw_large_mark(picture_, area_,
                        {top + 1, left + 1, scale_.frame().height - 2, scale_.frame().width - 2}, look,
                        look.is_x() ? Shape::cross : Shape::ring);
    }

    void draw_cells(Position board) {
        for (const Position place : Board().free_cells()) {
            draw_cell(ultimate::cell_at(board, place));
        }
    }

    void draw_cell(Position cell) {
        CellLook look = look_of_cell(scene_, cell);
        look.style.dim = look.style.dim && look.mark != '*';
        const Position middle = middle_of(cell);
        if (look.is_taken() && scale_.has_large_marks()) {
            draw_large_mark(picture_, area_, {middle.row - 1, middle.col - 3, 3, 7}, look,
                            look.is_x() ? Shape::cross : Shape::ring);
        } else {
            const int blank = look.before == ' ' ? 1 : 0;
            picture_.put(area_, {middle.row, middle.col - 1 + blank}, look.text().substr(blank), look.style);
        }
        if (scene_.prompt.kind == Prompt::Kind::cell && middle.row >= 0 && middle.row < area_.height) {
            picture_.targets.push_back(
                {{area_.top + middle.row - scale_.inset.row + 1,
                  area_.left + middle.col - (scale_.step.col / 2), scale_.step.row, scale_.step.col},
                 {.word = scene_.match.line_for(cell)}});
        }
    }

    void mark_next_boards() {
        if (scene_.prompt.kind != Prompt::Kind::cell || !state_.turn || !scene_.cursor ||
            std::ranges::count(state_.legal, *scene_.cursor) == 0) {
            return;
        }
        const std::string_view next = name_of(other(*state_.turn));
        const std::string label = fmt::format("{} next", next);
        for (const Position board : small_boards_after(state_, *scene_.cursor)) {
            const Position corner = corner_of(board);
            picture_.put(
                area_,
                {corner.row, corner.col + ((scale_.frame().width - static_cast<int>(label.size())) / 2)},
                label, {style_of_mark(next.front()).ink, true, false, true});
        }
    }

    Picture& picture_;
    Area heading_;  // stays in place while the board scrolls
    Area area_;
    const Scene& scene_;
    const State& state_;
    Scale scale_;
    int scroll_ = 0;
};

}  // namespace

Area ultimate_extent(const Area& room) {
    return scale_for(room).extent();
}

void draw_ultimate(Picture& picture, const Area& area, const Scene& scene) {
    UltimateDrawer(picture, area, scene).draw();
}

}  // namespace ttt::client
