#include <algorithm>

#include <fmt/core.h>

#include "client/console/screen/draw.hpp"
#include "client/shared/pages/match_pages.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

constexpr int gap = 3;
constexpr Area smallest_panel{.height = 8, .width = 27};
constexpr int widest_panel = 56;
constexpr int preferred_panel_height = 20;

// `draw_mark` and `draw_clock` return the column after what they drew.

int draw_mark(Picture& picture, const Area& area, const State& state, const SeatState& player) {
    const std::string_view symbol = name_of(player.symbol);
    picture.put(area, {}, state.turn == player.symbol ? picture.glyph("▶", ">") : "", bold);
    return picture.put(area, {0, 2}, symbol, style_of_mark(symbol.front())) + 1;
}

int draw_clock(Picture& picture, const Area& area, Position at, const Scene& scene, int seat, Instant now) {
    const State& state = scene.match.state;
    const auto left = time_left(state, state.players[seat], now - scene.match_shown_at);
    if (!left) {
        return at.col;
    }
    const bool is_low = *left <= low_time_ms(state.settings);
    return picture.put(
        area, at, running_clock_text(*left) + (is_low ? "! " : "  "),
        {is_low ? Style::Ink::bad : Style::Ink::plain, state.turn == state.players[seat].symbol});
}

// Draws two lines: who the player is, and how they stand.
void draw_player(Picture& picture, const Area& area, const Scene& scene, int seat, Instant now) {
    const State& state = scene.match.state;
    const SeatState& player = state.players[seat];
    const int start = draw_mark(picture, area, state, player);
    const std::string tag(trimmed(scene.ratings[seat] + (seat == scene.match.own_seat ? " (you)" : "")));
    const int col =
        picture.put(area, {0, start}, picture.fitted(player.name, area.width - 5 - display_width(tag)),
                    {.bold = state.turn == player.symbol});
    picture.put(area, {0, col + 1}, tag, dim);

    int next = picture.put(area, {1, start}, fmt::format("score {}  ", player.score), dim);
    next = draw_clock(picture, area, {1, next}, scene, seat, now);
    if (!player.connected && !scene.match.state.match_result) {
        picture.put(area, {1, next}, area.width - next >= 12 ? "disconnected" : "away",
                    {Style::Ink::bad, true});
    }
}

void draw_players_in_one_line(Picture& picture, const Area& area, const Scene& scene, Instant now) {
    const State& state = scene.match.state;
    for (const int seat : {0, 1}) {
        const Area half{area.top, area.left + (seat * area.width / 2), 1, (area.width / 2) - 1};
        const SeatState& player = state.players[seat];
        int col = draw_mark(picture, half, state, player);
        col = draw_clock(picture, half, {0, col}, scene, seat, now);
        col = picture.put(half, {0, col}, state.settings.rounds > 1 ? fmt::format("[{}] ", player.score) : "",
                          dim);
        picture.put(half, {0, col},
                    picture.fitted(seat == scene.match.own_seat ? "you" : player.name, half.width - col));
    }
}

// Draws as many moves as fit, ending with the last move on the board.
void draw_latest_moves(Picture& picture, const Area& area, const MatchScreen& match) {
    std::string line;
    for (std::size_t index = std::min(match.moves_made, match.moves.size()); index-- > 0;) {
        std::string longer = match.moves[index] + "  " + line;
        if (display_width(longer) - 2 > area.width) {
            break;
        }
        line = std::move(longer);
    }
    picture.put(area, {}, trimmed(line), dim);
}

// Draws a bar for each move in the leader's colour, dim beyond the move on the board. Returns the height.
int draw_scores(Picture& picture, const Area& area, const MatchScreen& match) {
    if (std::ranges::none_of(match.scores, [](const ScorePoint& point) { return point.for_x.has_value(); })) {
        return 0;
    }
    int col = picture.put(area, {}, "X's odds ", dim);
    for (const ScorePoint& point : thinned(match.scores, std::max(area.width - col, 1))) {
        const double score = point.for_x.value_or(0.5);
        const Style leader = score == 0.5 ? Style() : Style{score > 0.5 ? Style::Ink::x : Style::Ink::o};
        col = picture.put(area, {0, col}, point.for_x ? picture.bar(score) : " ",
                          point.move > match.moves_made ? dim : leader);
    }
    return 1;
}

// The chat or a review, scrolled back from its end.
void draw_log(Picture& picture, const Area& area, const Scene& scene) {
    std::vector<std::string> entries = scene.match.review;
    for (const Chat& chat : scene.chat) {
        entries.push_back(chat_line(chat));
    }
    std::vector<std::string> lines;
    for (const std::string& entry : entries) {
        std::ranges::move(wrapped(entry, area.width), std::back_inserter(lines));
    }
    const Area body{area.top + 1, area.left, area.height - 1, area.width};
    picture.shows_chat = body.height > 0;
    if (body.height <= 0 || (lines.empty() && (scene.match.is_replay || !scene.match.own_seat ||
                                               !is_remote(scene.match.state.opponent)))) {
        return;
    }
    picture.max_scroll = std::max(static_cast<int>(lines.size()) - body.height, 0);
    const int col = picture.put(area, {}, scene.match.is_replay ? "Review" : "Chat", dim);
    picture.put(area, {0, col}, picture.max_scroll > 0 ? "  (PgUp, PgDn)" : "", dim);
    int row = std::min(scene.scroll, picture.max_scroll) - picture.max_scroll;
    for (const std::string& line : lines) {
        picture.put(body, {row++, 0}, line);
    }
}

void draw_panel(Picture& picture, const Area& area, const Scene& scene, Instant now) {
    const auto from_row = [&](int row) {
        return Area{area.top + row, area.left, area.height - row, area.width};
    };
    const State& state = scene.match.state;
    const Variant variant = state.settings.variant;
    const std::string& label = scene.match.round_label;
    const int col = picture.put(
        area, {},
        (label.empty() ? fmt::format("Round {} of {}", state.round, state.settings.rounds) : label) +
            (scene.match.is_replay && variant != default_variant ? ", " + std::string(name_of(variant)) : ""),
        bold);
    picture.put(area, {0, col + 2}, scene.match.is_replay ? "" : stakes_word(state), dim);
    picture.put(area, {1, 0}, scene.match.is_replay ? scene.match.progress : goal_text(state.settings), dim);
    draw_player(picture, from_row(2), scene, 0, now);
    draw_player(picture, from_row(4), scene, 1, now);
    draw_latest_moves(picture, from_row(6), scene.match);
    draw_log(picture, from_row(7 + draw_scores(picture, from_row(7), scene.match)), scene);
}

}  // namespace

bool is_wide_enough_for_panel(const Settings& settings, int width) {
    return board_extent(settings).width + gap + smallest_panel.width <= width;
}

int draw_match(Picture& picture, const Area& area, const Scene& scene, Instant now) {
    const Settings& settings = scene.match.state.settings;
    const int beside = gap + smallest_panel.width;
    if (!is_wide_enough_for_panel(settings, area.width) || area.height < smallest_panel.height) {
        const Area below{area.top + 1, area.left, area.height - 1, area.width};
        draw_players_in_one_line(picture, area, scene, now);
        draw_board(picture, below, scene);
        return std::min(1 + board_extent(settings, below).height, area.height);
    }
    const Area board = board_extent(settings, {.height = area.height, .width = area.width - beside});
    const int height = std::min(std::max(board.height, preferred_panel_height), area.height);
    const int margin = height < area.height ? 1 : 0;
    draw_board(picture, {area.top + margin, area.left, height, board.width}, scene);

    const int panel_left = area.left + board.width + gap;
    draw_panel(
        picture,
        {area.top + margin + 1, panel_left, height - 1, std::min(area.right() - panel_left, widest_panel)},
        scene, now);
    return height + margin;
}

}  // namespace ttt::client
