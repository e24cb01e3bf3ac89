#include "client/screen/scene.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "client/pages/sentences.hpp"
#include "client/screen/draw_match.hpp"
#include "client/screen/draw_page.hpp"
#include "common/text.hpp"

namespace ttt {
namespace {

using Content = Scene::Content;
using Kind = Prompt::Kind;

constexpr Area smallest_window{.height = 18, .width = 50};

// Under a board, for what happened and for the questions. Fixed, so that the board never jumps.
constexpr int match_foot_height = 6;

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

std::vector<KeyHint> keys_now(const Picture& picture, const Scene& scene, bool can_scroll) {
    std::vector<KeyHint> keys;
    const Prompt& prompt = scene.prompt;
    if (!scene.status.is_connected) {
        return {{"Ctrl-C", "quit"}};
    }
    if (scene.content == Content::page && prompt.is_in_match) {
        keys = {{"Enter", "back to the board"}};
    } else if (prompt.kind == Kind::cell) {
        keys = {{"Arrows", "aim"}, {"Enter/click", "play"}};
    } else if (scene.can_aim()) {
        keys = {{"Arrows", "aim"}};
    } else if (prompt.kind == Kind::step) {
        keys = {{picture.glyph("← →", "Left Right"), "move"},
                {picture.glyph("↓", "Down"), "next round"},
                {"End", "result"}};
    } else if (scene.shows_menu()) {
        keys = {{picture.glyph("↑ ↓", "Up Down"), "select"}, {"Enter", "choose"}};
    } else if (can_scroll) {
        keys = {{picture.glyph("↑ ↓", "Up Down"), "scroll"}};
    } else if (prompt.kind != Kind::aside) {
        keys = {{"Enter", "go on"}};
    }
    keys.insert(keys.end(), prompt.words.begin(), prompt.words.end());
    if (prompt.escape) {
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
    for (const auto& [key, meaning] : keys) {  // in a narrow window, without their meanings
        col = picture.put(line, {0, col}, key, bold);
        col =
            picture.put(line, {0, col}, meaning.empty() || width > line.width ? "" : " " + meaning, dim) + 2;
    }
}

// Notes, notices and questions, down to the one that is being answered.
std::vector<Line> foot_lines(const Scene& scene, int width, Instant now) {
    std::vector<Line> lines;
    const auto add = [&](const std::string& text, Style style) {
        for (std::string& line : wrapped(text, width)) {
            lines.push_back({std::move(line), style});
        }
    };
    if (scene.content == Content::match) {
        for (const Note& note : scene.match.notes) {
            add(note_text(note, now - scene.match_shown_at),
                &note == &scene.match.notes.back() ? bold : Style());
        }
    }
    for (const std::string& notice : scene.notices) {
        add(notice, {});
    }
    if (!scene.prompt.earlier.empty()) {
        add(scene.prompt.earlier, {});
    }
    // A long question leaves a line of its own to the answer.
    constexpr int room_to_answer = 12;
    const std::string& question = scene.prompt.question;
    const bool is_long = display_width(question) + room_to_answer > width;
    if (is_long) {
        add(question, bold);
    }
    lines.push_back({is_long || question.empty() ? "> " : question + ": ", bold});
    return lines;
}

void draw_foot(Picture& picture, const Area& area, const Scene& scene, const std::vector<Line>& lines) {
    const int later_lines = scene.prompt.later.empty() ? 0 : 1;
    int row = std::min(area.height - later_lines - static_cast<int>(lines.size()), 0);
    int col = 0;
    for (const auto& [text, style] : lines) {
        col = picture.put(area, {row++, 0}, text, style);
    }
    col = picture.put(area, {row - 1, col}, tail_of(printable(scene.input), area.width - col - 1));
    picture.caret = {area.top + row - 1, area.left + col};
    picture.put(area, {row, 0}, scene.prompt.later, dim);
}

void draw_too_small(Picture& picture, const Area& needed) {
    int row = 0;
    const std::string text =
        fmt::format("This window is too small. It needs {}x{}.", needed.width, needed.height);
    for (const std::string& line : wrapped(text, picture.window.width)) {
        picture.put(picture.window, {row++, 0}, line, bold);
    }
}

}  // namespace

int draw_scene(Picture& picture, const Scene& scene, Instant now) {
    const Area& window = picture.window;
    const bool is_match = scene.content == Content::match;
    Area needed = smallest_window;
    if (is_match) {
        const Area match = smallest_match_area(scene.match.state.settings.size);
        needed = {.height = std::max(needed.height, match.height + match_foot_height + 2),
                  .width = std::max(needed.width, match.width + 2)};
    }
    if (window.height < needed.height || window.width < needed.width) {
        draw_too_small(picture, needed);
        return 0;
    }

    const std::vector<Line> lines = foot_lines(scene, window.width - 2, now);
    const int foot_height =
        is_match ? match_foot_height : std::min(static_cast<int>(lines.size()), match_foot_height);
    const Area body{1, 1, window.height - 2 - foot_height, window.width - 2};
    const Area below_gap{body.top + 1, body.left, body.height - 1, body.width};
    int used = 0;
    int max_scroll = 0;
    if (is_match) {
        used = draw_match(picture, body, scene, now);
    } else if (scene.content == Content::page) {
        const int height = draw_page(picture, below_gap, scene.page, scene.scroll);
        max_scroll = std::max(height - below_gap.height, 0);
        used = height + 1;
    } else {
        used = 1 + (scene.shows_menu() ? draw_menu(picture, below_gap, scene.menu, scene.selected)
                                       : draw_emblem(picture, below_gap));
    }
    // The questions follow the content closely, however tall the window is.
    const int foot_top = body.top + std::min(used + 1, body.height);
    draw_foot(picture, {foot_top, 1, window.height - 1 - foot_top, body.width}, scene, lines);
    draw_title_bar(picture, scene);
    draw_keys(picture, keys_now(picture, scene, max_scroll > 0));
    return max_scroll;
}

}  // namespace ttt
