#pragma once

#include <optional>

#include "client/console/screen/picture.hpp"
#include "client/console/screen/scene.hpp"
#include "client/shared/pages/screens.hpp"

namespace ttt::client {

// A cell's mark between two signs, such as the cursor's brackets, so that nothing is told by style alone.
struct CellLook {
    char before = ' ';
    char mark = '*';
    char after = ' ';
    Style style;

    std::string text() const { return {before, mark, after}; }
    bool is_taken() const { return mark != '*' && mark != '.' && !is_numbered(); }
    bool is_numbered() const { return mark >= '1' && mark <= '9'; }
    bool is_x() const { return mark == 'X' || mark == 'x'; }
};

CellLook look_of_cell(const Scene& scene, Position cell);

enum class Shape : std::uint8_t { cross, ring, disc };

// Fills `cell`, which is counted from the area's top left and is at least 7 wide and 3 high.
void draw_large_mark(Picture& picture, const Area& area, const Area& cell, CellLook look, Shape shape);

const char* stone_of(const Picture& picture, char mark);

// The space that a board takes with its headings: at the largest scale that fits the room, or else at the
// smallest there is.
Area board_extent(const Settings& settings, const Area& room = {});

// A board that doesn't fit the area is shown around the cursor, or else the last move.
void draw_board(Picture& picture, const Area& area, const Scene& scene);

// Ultimate's versions of `board_extent` and `draw_board`.
Area ultimate_extent(const Area& room);
void draw_ultimate(Picture& picture, const Area& area, const Scene& scene);

// A board and its panel, centred together.
struct MatchLayout {
    Area whole;
    Area board;
    std::optional<Area> panel;  // without one, the players take the first line of `whole`
};

MatchLayout lay_out_match(const MatchScreen& match, const Area& area);

// The players and their clocks, then `notes`, the moves, and the chat or a review.
void draw_panel(Picture& picture, const Area& area, const Scene& scene, std::span<const StyledText> notes,
                Instant now);
int room_for_notes(const Area& panel, const MatchScreen& match);
void draw_players_in_one_line(Picture& picture, const Area& area, const Scene& scene, Instant now);

// The result card takes the panel's place, if it fits there.
bool fits_result_card(const Area& area, const Scene& scene);
void draw_result_card(Picture& picture, const Area& area, const Scene& scene);
// The card's contents without a frame, the most important first.
std::vector<StyledText> result_texts(const Scene& scene);

inline constexpr int frame_title_margin = 6;

// A rounded frame, with the title in its top edge.
void draw_frame(Picture& picture, const Area& area, const StyledText& title);

// The width that a page's tables need.
int natural_width(const Page& page);

// A page in lines, ready to be drawn.
struct PageLine {
    std::vector<Picture::Span> spans;
    std::optional<Action> action;
    bool is_selected = false;
};

// `selected` is the word of a row, or nothing if the rows can't be chosen.
std::vector<PageLine> page_lines(const Picture& picture, const Page& page, int width,
                                 const std::optional<std::string>& selected);

// Draws the page in the area, as a card if it has a title. Returns the row below it.
int draw_page(Picture& picture, const Area& area, const Page& page, int scroll,
              const std::optional<std::string>& selected = std::nullopt);

// The bottom line, and the list that `?` shows.
void draw_keys(Picture& picture, const Scene& scene);
Page keys_page(const Picture& picture, const Scene& scene);

// The projector's view: the standings beside as many boards as fit, as large as they fit. Rows and boards
// that don't fit are shown in rotation.
void draw_invitation(Picture& picture, const Area& area, const TournamentScreen::Invitation& invitation);
void draw_tournament(Picture& picture, const Area& area, const TournamentScreen& screen, Instant now);

}  // namespace ttt::client
