#include "client/console/screen/scene.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "client/console/screen/draw.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

using Content = Scene::Content;

constexpr Area smallest_window{.height = 12, .width = 30};

// The foot is the area under a board, for notes and questions.
constexpr int usual_foot_height = 6;
constexpr int smallest_foot_height = 3;
constexpr int smallest_body_height = 5;

struct Line {
    std::string text;
    Style style;
};

void draw_title_bar(Picture& picture, const Scene& scene) {
    const Area bar{.height = 1, .width = picture.window.width};
    const Status& status = scene.status;
    const std::string link = status.is_connected ? "connected " : "RECONNECTING ";
    const Area names{.height = 1, .width = bar.width - display_width(link) - 1};
    picture.put(bar, {}, repeated(" ", bar.width), {.reverse = true});
    const int col = picture.put(names, {}, " Tic-tac-toe   ", {.bold = true, .reverse = true});
    picture.put(names, {0, col},
                picture.fitted(status.player.empty() ? status.server : status.player + " on " + status.server,
                               names.width - col),
                {.reverse = true});
    picture.put(
        bar, {0, names.width + 1}, link,
        {status.is_connected ? Style::Ink::plain : Style::Ink::bad, !status.is_connected, false, true});
}

std::vector<KeyHint> keys_now(const Picture& picture, const Scene& scene) {
    std::vector<KeyHint> keys;
    const Prompt& prompt = scene.prompt;
    if (!scene.status.is_connected) {
        return {{"Ctrl-C", "quit"}};
    }
    if (scene.shows_page_over_board()) {
        keys = {{"Enter", "back to the board"}};
    } else if (prompt.kind == Prompt::Kind::cell) {
        keys = {{"Arrows", "aim"}, {"Enter", "play"}};
    } else if (scene.can_aim()) {
        keys = {{"Arrows", "aim"}};
    } else if (prompt.kind == Prompt::Kind::step) {
        keys = {{picture.glyph("← →", "Left Right"), "move"},
                {picture.glyph("↓", "Down"), "next round"},
                {"End", "result"}};
    } else if (scene.shows_menu()) {
        keys = {{picture.glyph("↑ ↓", "Up Down"), "select"}, {"Enter", "choose"}};
    } else if (scene.content == Content::page && picture.max_scroll > 0) {
        keys = {{picture.glyph("↑ ↓", "Up Down"), "scroll"}};
    } else if (prompt.kind != Prompt::Kind::aside) {
        keys = {{"Enter", "go on"}};
    }
    if (scene.content != Content::match && picture.max_scroll > 0 &&
        (scene.shows_menu() || scene.shows_page_over_board())) {
        keys.insert(keys.begin(), {"PgDn", "more"});
    }
    keys.insert(keys.end(), prompt.words.begin(), prompt.words.end());
    if (prompt.escape && !scene.shows_page_over_board()) {
        keys.push_back({"Esc", prompt.escape->empty() ? "back" : *prompt.escape});
    }
    keys.push_back({"Ctrl-C", "quit"});
    return keys;
}

void draw_keys(Picture& picture, const std::vector<KeyHint>& keys) {
    const Area line{picture.window.height - 1, 1, 1, picture.window.width - 2};
    int width = -2;
    for (const auto& [key, meaning] : keys) {
        width += display_width(key + meaning) + (meaning.empty() ? 2 : 3);
    }
    int col = 0;
    for (const auto& [key, meaning] : keys) {  // a narrow window shows the first keys without their meanings
        col = picture.put(line, {0, col}, key, bold);
        const std::string shown = meaning.empty() ? "" : " " + meaning;
        const bool fits = width <= line.width;
        width -= fits ? 0 : display_width(shown);
        col = picture.put(line, {0, col}, fits ? shown : "", dim) + 2;
    }
}

void add_wrapped(std::vector<Line>& lines, const std::string& text, Style style, int width) {
    for (std::string& line : wrapped(text, width)) {
        lines.push_back({std::move(line), style});
    }
}

std::vector<Line> match_lines(const Scene& scene, int width, bool with_rules, Instant now) {
    const MatchScreen& match = scene.match;
    std::vector<Line> lines;
    for (const std::string& line : with_rules ? match.rules : std::vector<std::string>()) {
        add_wrapped(lines, line, {}, width);
    }
    // The rules take the place of the last move, which the board shows too.
    const std::span notes(match.notes);
    const bool skips_first = with_rules && !match.rules.empty() && match.state.last && notes.size() > 1;
    for (const Note& note : notes.subspan(skips_first ? 1 : 0)) {
        add_wrapped(lines, note_text(note, now - scene.match_shown_at),
                    &note == &notes.back() ? bold : Style(), width);
    }
    if (match.is_replay && !is_wide_enough_for_panel(match.state.settings, width)) {
        add_wrapped(lines, "At " + match.progress + (match.review.empty() ? "" : "; " + match.review.back()),
                    {}, width);
    }
    return lines;
}

// Notes, notices and questions, down to the one that is being answered.
std::vector<Line> foot_lines(const Scene& scene, int width, bool with_rules, Instant now) {
    std::vector<Line> lines =
        scene.content == Content::match ? match_lines(scene, width, with_rules, now) : std::vector<Line>();
    const auto add = [&](const std::string& text, Style style) { add_wrapped(lines, text, style, width); };
    for (const Scene::Alert& alert : scene.alerts) {
        add(alert.text, {Style::Ink::good, true});
    }
    for (const std::string& notice : scene.notices) {
        add(notice, {});
    }
    if (!scene.prompt.earlier.empty()) {
        add(scene.prompt.earlier, {});
    }
    // The answer follows the question's last line, unless that leaves it too little room.
    constexpr int room_to_answer = 12;
    const std::string& question = scene.prompt.question;
    if (!question.empty()) {
        add(question, bold);
    }
    if (question.empty() || display_width(lines.back().text) + room_to_answer > width) {
        lines.push_back({"> ", bold});
    } else {
        lines.back().text += ": ";
    }
    return lines;
}

void draw_foot(Picture& picture, const Area& area, const Scene& scene, const std::vector<Line>& lines) {
    const int later_lines = scene.prompt.later.empty() || std::ssize(lines) >= area.height ? 0 : 1;
    int row = std::min(area.height - later_lines - static_cast<int>(lines.size()), 0);
    int col = 0;
    for (const auto& [text, style] : lines) {
        col = picture.put(area, {row++, 0}, text, style);
    }
    const LineEditor input = scene.prompt.kind == Prompt::Kind::secret ? LineEditor() : scene.input;
    const std::string before_caret = printable(input.before_caret());
    col = picture.put(area, {row - 1, col}, tail_of(before_caret, area.width - col - 1));
    picture.put(area, {row - 1, col}, printable(input.text().substr(input.before_caret().size())));
    picture.caret = {area.top + row - 1, area.left + col};
    picture.put(area, {row, 0}, scene.prompt.later, dim);
}

// During play the foot's height is fixed, so that the board never jumps. A result gets room for all its
// lines, except the line about the winning move.
int foot_height_for(const Scene& scene, const Area& window, int lines) {
    const int most = window.height - 2 - smallest_body_height;
    if (scene.content != Content::match) {
        return std::min(lines, most);
    }
    const int spare = window.height - 2 - board_extent(scene.match.state.settings).height;
    const int fixed =
        spare >= smallest_foot_height ? std::min(spare, usual_foot_height) : smallest_foot_height + 1;
    const auto& result = scene.match.state.result;
    if (!result && !scene.match.is_replay) {
        return std::min(fixed, most);
    }
    const bool begins_with_move = result && result->line && !scene.match.is_replay;
    return std::min(std::max(fixed, lines - (begins_with_move ? 1 : 0)), most);
}

void draw_too_small(Picture& picture) {
    int row = 0;
    const std::string text = fmt::format("This window is too small. It needs {}x{}.", smallest_window.width,
                                         smallest_window.height);
    for (const std::string& line : wrapped(text, picture.window.width)) {
        picture.put(picture.window, {row++, 0}, line, bold);
    }
}

}  // namespace

void draw_scene(Picture& picture, const Scene& scene, Instant now) {
    const Area& window = picture.window;
    if (window.height < smallest_window.height || window.width < smallest_window.width) {
        draw_too_small(picture);
        return;
    }
    std::vector<Line> lines = foot_lines(scene, window.width - 2, true, now);
    const int foot_height = foot_height_for(scene, window, static_cast<int>(lines.size()));
    if (std::ssize(lines) > foot_height) {  // the rules are shown whole or not at all
        lines = foot_lines(scene, window.width - 2, false, now);
    }
    const Area body{1, 1, window.height - 2 - foot_height, window.width - 2};
    const Area below_gap{body.top + 1, body.left, body.height - 1, body.width};
    int used = 0;
    if (scene.content == Content::match) {
        used = draw_match(picture, body, scene, now);
    } else if (scene.content == Content::tournament) {
        draw_tournament(picture, below_gap, scene.tournament, now);
        used = body.height;
    } else if (scene.content == Content::page || scene.shows_menu()) {
        const int height = scene.shows_menu()
                               ? draw_menu(picture, below_gap, scene.menu, scene.selected, scene.scroll)
                               : draw_page(picture, below_gap, scene.page, scene.scroll);
        picture.max_scroll = std::max(height - below_gap.height, 0);
        used = height + 1;
    } else {
        used = 1 + draw_emblem(picture, below_gap);
    }
    // The questions follow the content closely, however tall the window is.
    const int foot_top = body.top + std::min(used + 1, body.height);
    draw_foot(picture, {foot_top, 1, window.height - 1 - foot_top, body.width}, scene, lines);
    draw_title_bar(picture, scene);
    draw_keys(picture, keys_now(picture, scene));
}

}  // namespace ttt::client
