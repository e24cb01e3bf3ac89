#include "client/screen/draw_match.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "client/pages/sentences.hpp"
#include "client/screen/draw_board.hpp"
#include "common/text.hpp"

namespace ttt {
namespace {

constexpr int gap = 3;
constexpr Area smallest_panel{.height = 10, .width = 27};
constexpr int widest_panel = 56;
constexpr int preferred_panel_height = 14;

// Two lines: who it is, and how they stand.
void draw_player(Picture& picture, const Area& area, const Scene& scene, int seat, Instant now) {
    const State& state = scene.match.state;
    const SeatState& player = state.players[seat];
    const bool is_to_move = state.turn == player.symbol;
    const std::string_view symbol = name_of(player.symbol);
    picture.put(area, {}, is_to_move ? picture.glyph("▶", ">") : "", bold);
    picture.put(area, {0, 2}, symbol, style_of_mark(symbol.front()));
    const std::string& rating = scene.ratings[seat];
    const int col =
        picture.put(area, {0, 4}, picture.fitted(player.name, area.width - 5 - display_width(rating)),
                    {.bold = is_to_move});
    picture.put(area, {0, col + 1}, rating, dim);

    int next = picture.put(area, {1, 4}, fmt::format("score {}  ", player.score), dim);
    if (is_to_move && state.ms_left) {
        constexpr int hurry_ms = 10'000;
        const int left = countdown(*state.ms_left, now - scene.match_shown_at);
        next = picture.put(area, {1, next}, clock_text(left) + "  ",
                           {left <= hurry_ms ? Style::Ink::bad : Style::Ink::plain, true});
    }
    if (!player.connected) {
        picture.put(area, {1, next}, area.width - next >= 12 ? "disconnected" : "away",
                    {Style::Ink::bad, true});
    }
}

// The latest chat, or the latest of a review.
void draw_log(Picture& picture, const Area& area, const Scene& scene) {
    std::vector<std::string> entries = scene.match.review;
    for (const Chat& chat : scene.chat) {
        entries.push_back(chat_line(chat));
    }
    std::vector<std::string> lines;
    for (const std::string& entry : entries) {
        std::ranges::move(wrapped(entry, area.width), std::back_inserter(lines));
    }
    if (lines.empty() && (scene.match.is_replay || !is_remote(scene.match.state.opponent))) {
        return;
    }
    picture.put(area, {}, scene.match.is_replay ? "Review" : "Chat", dim);
    const Area body{area.top + 1, area.left, area.height - 1, area.width};
    int row = std::min(body.height - static_cast<int>(lines.size()), 0);
    for (const std::string& line : lines) {
        picture.put(body, {row++, 0}, line);
    }
}

void draw_panel(Picture& picture, const Area& area, const Scene& scene, Instant now) {
    const auto from_row = [&](int row) {
        return Area{area.top + row, area.left, area.height - row, area.width};
    };
    const State& state = scene.match.state;
    picture.put(area, {}, fmt::format("Round {} of {}", state.round, state.settings.rounds), bold);
    picture.put(
        area, {1, 0},
        scene.match.is_replay ? scene.match.progress : fmt::format("{} in a row wins", state.settings.win),
        dim);
    draw_player(picture, from_row(3), scene, 0, now);
    draw_player(picture, from_row(5), scene, 1, now);
    draw_log(picture, from_row(8), scene);
}

}  // namespace

Area smallest_match_area(int board_size) {
    const Area board = BoardScale().extent(board_size);
    return {.height = std::max(board.height, smallest_panel.height),
            .width = board.width + gap + smallest_panel.width};
}

int draw_match(Picture& picture, const Area& area, const Scene& scene, Instant now) {
    const int size = scene.match.state.settings.size;
    const BoardScale scale =
        BoardScale::fitting(size, {.height = area.height, .width = area.width - gap - smallest_panel.width});
    const Area board = scale.extent(size);
    const int height = std::min(std::max(board.height, preferred_panel_height), area.height);
    const int margin = height < area.height ? 1 : 0;
    draw_board(picture, {area.top + margin, area.left, height, board.width}, scene, scale);

    const int panel_left = area.left + board.width + gap;
    draw_panel(
        picture,
        {area.top + margin + 1, panel_left, height - 1, std::min(area.right() - panel_left, widest_panel)},
        scene, now);
    return height + margin;
}

}  // namespace ttt
