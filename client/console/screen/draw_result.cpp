#include <algorithm>

#include <fmt/core.h>

#include "client/console/screen/draw.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

// The player's score in a match of several rounds, and their new rating.
std::string figures_of(const Scene& scene, int seat) {
    const State& state = scene.match.state;
    const std::string score = state.settings.rounds > 1 ? std::to_string(state.players[seat].score) : "";
    return std::string(trimmed(scene.ratings[seat] + "  " + score));
}

// In a narrow card the figures go under the name.
int height_of_contestant(const Scene& scene, const Area& card) {
    constexpr int narrowest_for_one_line = 27;
    return card.width < narrowest_for_one_line && !figures_of(scene, 0).empty() ? 2 : 1;
}

int height_without_keys(const Scene& scene, const Area& card, std::size_t lines) {
    return 2 + (2 * height_of_contestant(scene, card)) + static_cast<int>(lines);
}

StyledText headline_of(const MatchScreen& match) {
    const auto winner = match.state.match_result.value_or(Outcome()).winner;
    return {match.result_card.value_or(ResultCard()).headline,
            winner ? style_of_mark(name_of(*winner).front()) : bold};
}

std::vector<std::string> card_lines(const Scene& scene, const Area& area) {
    std::vector<std::string> lines;
    for (const ResultCard card = scene.match.result_card.value_or(ResultCard());
         const std::string& text : card.lines) {
        std::ranges::move(wrapped(text, area.width - 4), std::back_inserter(lines));
    }
    return lines;
}

void draw_contestant(Picture& picture, const Area& line, const Scene& scene, int seat) {
    const SeatState& player = scene.match.state.players[seat];
    const std::string_view mark = name_of(player.symbol);
    const std::string figures = figures_of(scene, seat);
    int col = picture.put(line, {}, mark, style_of_mark(mark.front())) + 1;
    if (has_stones(scene.match.state.settings) && picture.has_unicode) {
        col = picture.put(line, {0, col}, stone_of(picture, mark.front()), style_of_mark(mark.front())) + 1;
    }
    const int figures_col = std::max(line.width - display_width(figures), 0);
    const int name_end = figures.empty() || line.height > 1 ? line.width : figures_col - 1;
    picture.put(line, {0, col}, picture.fitted(player.name, name_end - col), bold);
    picture.put(line, {line.height - 1, figures_col}, figures);
}

}  // namespace

bool fits_result_card(const Area& area, const Scene& scene) {
    return area.width > 0 && height_without_keys(scene, area, card_lines(scene, area).size()) <= area.height;
}

void draw_result_card(Picture& picture, const Area& area, const Scene& scene) {
    const std::vector<std::string> lines = card_lines(scene, area);
    std::vector<Action> keys = scene.takes_single_keys() ? scene.prompt.keys : std::vector<Action>();
    std::erase_if(keys, [](const Action& key) { return key.place != Action::Place::result_card; });
    int height = height_without_keys(scene, area, lines.size());
    picture.shows_result_keys = height + std::ssize(keys) <= area.height;
    keys.resize(picture.shows_result_keys ? keys.size() : 0);
    height += static_cast<int>(keys.size());
    const int gaps = 2 + (lines.empty() ? 0 : 1) + (keys.empty() ? 0 : 1);
    const int gap = height + gaps <= area.height ? 1 : 0;

    const Area card{area.top, area.left, height + (gap * gaps), area.width};
    StyledText headline = headline_of(scene.match);
    if (const auto winner = scene.match.state.match_result.value_or(Outcome()).winner;
        winner && display_width(headline.text) > card.width - frame_title_margin) {
        headline.text = fmt::format("{} wins", name_of(*winner));
    }
    draw_frame(picture, card, headline);
    Area line{card.top + 1 + gap, card.left + 2, 1, card.width - 4};
    for (const int seat : {0, 1}) {
        const int rows = height_of_contestant(scene, area);
        draw_contestant(picture, {line.top, line.left, rows, line.width}, scene, seat);
        line.top += rows;
    }
    line.top += lines.empty() ? 0 : gap;
    for (const std::string& text : lines) {
        picture.put(line, {}, text);
        ++line.top;
    }
    line.top += gap;
    for (const Action& key : keys) {
        const int col = picture.put(line, {}, key.key, key_style) + 2;
        picture.put(line, {0, col}, picture.fitted(key.meaning, line.width - col));
        picture.targets.push_back({line, key});
        ++line.top;
    }
}

std::vector<StyledText> result_texts(const Scene& scene) {
    std::vector<StyledText> texts{headline_of(scene.match)};
    if (!figures_of(scene, 0).empty()) {
        const auto& [one, two] = scene.match.state.players;
        texts.push_back(
            {fmt::format("{} {}, {} {}", one.name, figures_of(scene, 0), two.name, figures_of(scene, 1))});
    }
    for (const ResultCard card = scene.match.result_card.value_or(ResultCard());
         const std::string& line : card.lines) {
        texts.push_back({line});
    }
    return texts;
}

}  // namespace ttt::client
