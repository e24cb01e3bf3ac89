#include <algorithm>

#include "client/console/screen/draw.hpp"

namespace ttt::client {
namespace {

constexpr int gap = 3;
constexpr Area smallest_panel{.height = 8, .width = 21};
constexpr int usual_panel_width = 27;
constexpr Area largest_panel{.height = 40, .width = 44};
constexpr int preferred_panel_height = 20;
constexpr int least_board_room_in_replay = 38;
constexpr int widest_with_crowded_stones = 95;

}  // namespace

MatchLayout lay_out_match(const MatchScreen& match, const Area& area) {
    const Settings& settings = match.state.settings;
    const int spare = area.width - board_extent(settings).width - gap;
    const int beside = gap + std::min(spare, usual_panel_width);
    if (spare < smallest_panel.width || area.height < smallest_panel.height) {
        const Area board = board_extent(settings, {.height = area.height - 1, .width = area.width});
        const int width = std::min(board.width, area.width);
        const int height = std::min(board.height, area.height - 1);
        return {.whole = {area.top, area.left, height + 1, area.width},
                .board = {area.top + 1, area.left + ((area.width - width) / 2), height, width}};
    }
    // A review needs a wide panel more than a large board, but not at the cost of crowded stones.
    const bool may_shrink =
        match.is_replay && (!has_stones(settings) || area.width > widest_with_crowded_stones);
    const int widest_board =
        may_shrink ? std::max(area.width - gap - largest_panel.width, least_board_room_in_replay)
                   : area.width;
    const Area board =
        board_extent(settings, {.height = area.height, .width = std::min(area.width - beside, widest_board)});
    const int panel_width = std::min(area.width - board.width - gap, largest_panel.width);
    Area whole{.height = std::min(std::max(board.height, preferred_panel_height), area.height),
               .width = board.width + gap + panel_width};
    whole.top = area.top + ((area.height - whole.height + 1) / 2);
    whole.left = area.left + ((area.width - whole.width) / 2);
    const int board_height = std::min(board.height, whole.height);
    return {
        .whole = whole,
        .board = {whole.top + ((whole.height - board_height + 1) / 2), whole.left, board_height, board.width},
        .panel = Area{whole.top + 1, whole.right() - panel_width,
                      std::min(whole.height - 1, largest_panel.height), panel_width}};
}

}  // namespace ttt::client
