#pragma once

#include <optional>

#include "client/console/screen/picture.hpp"
#include "client/console/screen/scene.hpp"
#include "client/shared/pages/screens.hpp"

namespace ttt::client {

// A cell's mark between two signs, such as the cursor's brackets, so that nothing is told by style alone.
struct CellLook {
    std::string text;
    Style style;
};

CellLook look_of_cell(const Scene& scene, Position cell);

// The space that a board takes with its headings: at the largest scale that fits the room, or else at the
// smallest there is.
Area board_extent(const Settings& settings, const Area& room = {});

// A board that doesn't fit the area is shown around the cursor, or else the last move.
void draw_board(Picture& picture, const Area& area, const Scene& scene);

// Ultimate's versions of `board_extent` and `draw_board`.

Area ultimate_extent(const Area& room);
void draw_ultimate(Picture& picture, const Area& area, const Scene& scene);

bool is_wide_enough_for_panel(const Settings& settings, int width);

// The board, with a panel beside it or, where there is no room for that, one line above. Gives the height
// that it took.
int draw_match(Picture& picture, const Area& area, const Scene& scene, Instant now);

// `draw_page` and `draw_menu` return the height that the whole content would take.

int draw_page(Picture& picture, const Area& area, const Page& page, int scroll);
int draw_menu(Picture& picture, const Area& area, const MenuScreen& menu, std::optional<std::size_t> selected,
              int scroll);

// The emblem is drawn when there is nothing else to show.
int draw_emblem(Picture& picture, const Area& area);

// The projector's view: the standings beside as many boards as fit, as large as they fit. Rows and boards
// that don't fit are shown in rotation.
void draw_tournament(Picture& picture, const Area& area, const TournamentScreen& screen, Instant now);

}  // namespace ttt::client
