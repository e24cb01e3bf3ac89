#include <algorithm>
#include <span>
#include <utility>

#include <fmt/format.h>

#include "client/console/screen/draw.hpp"
#include "client/shared/columns.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

using Boards = std::span<const TournamentScreen::Board>;

constexpr int board_gap = 3;
constexpr int caption_height = 2;
constexpr int narrowest_caption = 18;
constexpr std::chrono::seconds turn_length{8};

// Returns the items to show at `now`, rotating through them `room` at a time.
template <class Item>
std::span<const Item> in_turn(std::span<const Item> items, int room, Instant now) {
    const std::size_t at_once = std::max(room, 1);
    const std::size_t turns = std::max<std::size_t>((items.size() + at_once - 1) / at_once, 1);
    const std::size_t first = (now.time_since_epoch() / turn_length) % turns * at_once;
    return items.subspan(first, std::min(at_once, items.size() - first));
}

// Names are cut short before any figure is left out, and the rows take turns.
Chart fitted_chart(const Picture& picture, const Chart& whole, const Area& room, Instant now) {
    constexpr int shortest_name = 8;
    Chart chart = whole;
    TextTable& table = chart.table;
    const std::size_t names = chart.name_column();
    const int name_width =
        std::max(table.widths().at(names) - std::max(table.width() - room.width, 0), shortest_name);
    for (std::vector<std::string>& row : table.rows) {
        constexpr int kept_end = 2;  // it tells "student 11" from "student 12"
        if (std::string& name = row[names]; display_width(name) > name_width) {
            name = picture.fitted(name, name_width - kept_end) + std::string(tail_of(name, kept_end));
        }
    }
    if (std::ssize(chart.legend) * 3 > room.height) {
        chart.legend.clear();
    }
    const auto rows = in_turn(std::span(std::as_const(table.rows)),
                              room.height - chart.height() + static_cast<int>(table.rows.size()), now);
    table.rows = std::vector(rows.begin(), rows.end());
    return chart;
}

// The grid if it fits, and else the standings.
Chart chart_for(const Picture& picture, const TournamentScreen& screen, const Area& room, Instant now) {
    return screen.grid && screen.grid->table.width() <= room.width && screen.grid->height() <= room.height
               ? *screen.grid
               : fitted_chart(picture, screen.standings, room, now);
}

void draw_chart(Picture& picture, const Area& area, const Chart& chart) {
    draw_page(picture, area, Page{{chart.table}}, 0);
    for (int row = chart.height() - static_cast<int>(chart.legend.size());
         const std::string& line : chart.legend) {
        picture.put(area, {row++, 0}, picture.fitted(line, area.width), dim);
    }
}

// The earliest evenings are left out where the room is too narrow for them.
Chart fitted_series(const Picture& picture, Chart series, const Area& room, Instant now) {
    constexpr std::size_t first_evening = 4;
    while (series.table.width() > room.width && series.table.columns.size() > first_evening) {
        series.table.drop_column(first_evening);
    }
    return fitted_chart(picture, series, room, now);
}

// The evening's table and the series' stand side by side, or else take turns.
void draw_last_tables(Picture& picture, const Area& area, const TournamentScreen& screen, Instant now) {
    const auto draw_centred = [&](const Area& room, const Chart& chart) {
        const int indent = std::max(room.width - chart.width(), 0) / 2;
        draw_chart(picture, {room.top, room.left + indent, room.height, room.width - indent}, chart);
    };
    const Chart evening = chart_for(picture, screen, area, now);
    if (!screen.series) {
        draw_centred(area, evening);
        return;
    }
    const int both = evening.width() + board_gap + screen.series->width();
    if (both <= area.width) {
        const int left = evening.width() + ((area.width - both + board_gap) / 2);
        const Area right{area.top, area.left + left, area.height, area.width - left};
        draw_centred({area.top, area.left, area.height, left}, evening);
        draw_centred(right, fitted_series(picture, *screen.series, right, now));
        return;
    }
    // Each table counts only its own turns, so that it comes to all its rows.
    const auto turn = (now - screen.made_at) / turn_length;
    const Instant own_time = Instant() + (turn / 2 * turn_length);
    draw_centred(area, turn % 2 == 0 ? chart_for(picture, screen, area, own_time)
                                     : fitted_series(picture, *screen.series, area, own_time));
}

// The rows and columns of boards, and the room for each with its caption.
struct Layout {
    int rows = 1;
    int columns = 1;
    Area tile;
};

// Picks the layout that shows the most whole boards, and then the largest.
Layout layout_for(const Settings& settings, int count, const Area& area) {
    Layout best{1, 1, area};
    std::pair best_merit{0, 0};
    for (int columns = 1; columns <= count; ++columns) {
        for (int rows = 1; (rows - 1) * columns < count; ++rows) {
            const Area room{.height = ((area.height + 1) / rows) - 1 - caption_height,
                            .width = ((area.width + board_gap) / columns) - board_gap};
            const Area board = board_extent(settings, room);
            const std::pair merit{std::min(rows * columns, count), board.width};
            if (board.height <= room.height && std::max(board.width, narrowest_caption) <= room.width &&
                merit > best_merit) {
                best_merit = merit;
                best = {rows, columns, {.height = board.height + caption_height, .width = room.width}};
            }
        }
    }
    return best;
}

void draw_caption(Picture& picture, const Area& area, const TournamentScreen::Board& board, Instant now) {
    const State& state = board.state;
    for (int row = 0; const SeatState& player : state.players) {
        std::string tag = state.settings.rounds > 1 ? fmt::format(" [{}]", player.score) : "";
        if (state.match_result) {
            tag += state.match_result->winner == player.symbol ? " wins" : "";
        } else if (!player.connected) {
            tag += " away";
        } else if (player.clock_left_ms) {
            tag += " " + clock_text(time_left(state, player, now - board.received_at).value_or(0));
        }
        const std::string_view symbol = state.swap2 ? "?" : name_of(player.symbol);
        picture.put(area, {row, 0}, state.is_turn_of(row) ? picture.glyph("▶", ">") : "", bold);
        picture.put(area, {row, 2}, symbol, style_of_mark(symbol.front()));
        picture.put(area, {row++, 4}, picture.fitted(player.name, area.width - 4 - display_width(tag)) + tag,
                    bold);
    }
}

void draw_boards(Picture& picture, const Area& area, Boards boards, Instant now) {
    const auto [rows, columns, tile] =
        layout_for(boards.front().state.settings, static_cast<int>(boards.size()), area);
    if (std::cmp_less(rows * columns, boards.size())) {
        picture.put({area.top - 1, area.left, 1, area.width}, {},
                    fmt::format("{} boards, in turn", boards.size()), dim);
    }
    for (int index = 0; const TournamentScreen::Board& board : in_turn(boards, rows * columns, now)) {
        const Area place{area.top + (index / columns * (tile.height + 1)),
                         area.left + (index % columns * (tile.width + board_gap)), tile.height, tile.width};
        draw_caption(picture, place, board, now);
        draw_board(picture,
                   {place.top + caption_height, place.left, place.height - caption_height, place.width},
                   Scene{.match = {.state = board.state}});
        ++index;
    }
}

// Gives the height that it took.
int draw_winners(Picture& picture, const Area& area, const std::vector<std::string>& winners) {
    int row = 0;
    const auto put_in_the_middle = [&](const std::string& line, Style style) {
        const std::string text = picture.fitted(line, area.width);
        picture.put(area, {row++, (area.width - display_width(text)) / 2}, text, style);
    };
    const std::string banner = "*  " + winners.front() + "  *";
    const Style gold{Style::Ink::good, true};
    put_in_the_middle(repeated("*", display_width(banner)), gold);
    put_in_the_middle(banner, gold);
    put_in_the_middle(repeated("*", display_width(banner)), gold);
    for (const std::string& line : std::span(winners).subspan(1)) {
        put_in_the_middle(line, bold);
    }
    return row + 1;
}

}  // namespace

void draw_tournament(Picture& picture, const Area& area, const TournamentScreen& screen, Instant now) {
    picture.put(area, {}, picture.fitted(screen.title, area.width), bold);
    picture.put(area, {1, 0}, note_text(screen.status, now - screen.made_at));
    if (screen.invitation) {
        draw_invitation(picture, {area.top + 2, area.left, area.height - 2, area.width}, *screen.invitation);
        return;
    }
    Area body{area.top + 3, area.left, area.height - 3, area.width};
    if (!screen.winners.empty()) {
        const int height = draw_winners(picture, body, screen.winners);
        body = {body.top + height, body.left, body.height - height, body.width};
    }
    if (screen.boards.empty() || screen.has_ended) {
        screen.has_ended ? draw_last_tables(picture, body, screen, now)
                         : draw_chart(picture, body, chart_for(picture, screen, body, now));
        return;
    }
    const int for_a_board =
        std::max(board_extent(screen.boards.front().state.settings).width, narrowest_caption) + board_gap;
    const int room = std::min(body.width * 3 / 5, body.width - for_a_board);
    const Chart chart = chart_for(picture, screen, {.height = body.height, .width = room}, now);
    const int width = std::min(std::max(chart.table.width(), std::min(chart.width(), room)), body.width);
    draw_chart(picture, {body.top, body.left, body.height, width}, chart);
    if (width + for_a_board <= body.width) {
        draw_boards(picture,
                    {body.top, body.left + width + board_gap, body.height, body.width - width - board_gap},
                    screen.boards, now);
    }
}

}  // namespace ttt::client
