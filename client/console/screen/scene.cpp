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

constexpr int usual_width = 78;

void draw_title_bar(Picture& picture, const Scene& scene) {
    const Area bar{.height = 1, .width = picture.window.width};
    const Status& status = scene.status;
    const std::string link = status.is_connected ? "" : "RECONNECTING ";
    const Area names{.height = 1, .width = bar.width - display_width(link) - 1};
    picture.put(bar, {}, repeated(" ", bar.width), {.reverse = true});
    const int col = picture.put(names, {}, " Tic-tac-toe   ", {.bold = true, .reverse = true});
    picture.put(names, {0, col},
                picture.fitted(status.player.empty() ? status.server : status.player + " on " + status.server,
                               names.width - col),
                {.reverse = true});
    picture.put(bar, {0, names.width + 1}, link, {Style::Ink::bad, true, false, true});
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

using Texts = std::vector<StyledText>;

// What the match has to say, and then alerts and notices.
Texts news_of(const Scene& scene, bool has_panel, Instant now) {
    Texts news;
    if (const MatchScreen& match = scene.match; scene.content == Content::match) {
        for (const Note& note : match.notes) {
            news.push_back(
                {note_text(note, now - scene.match_shown_at), &note == &match.notes.back() ? bold : Style()});
        }
        if (match.is_replay && !has_panel) {
            news.push_back(
                {"At " + match.progress + (match.review.empty() ? "" : "; " + match.review.back())});
        }
    }
    for (const Scene::Alert& alert : scene.alerts) {
        news.push_back({alert.text, {Style::Ink::good, true}});
    }
    for (const std::string& notice : scene.notices) {
        news.push_back({notice});
    }
    return news;
}

// The news and the questions, down to the one that is being answered.
Texts foot_lines(std::span<const StyledText> news, const Prompt& prompt, int width) {
    Texts texts(news.begin(), news.end());
    if (!prompt.earlier.empty()) {
        texts.push_back({prompt.earlier});
    }
    if (!prompt.question.empty()) {
        texts.push_back({prompt.question, bold});
    }
    Texts lines = wrapped_texts(texts, width);
    // The answer follows the question's last line, unless that leaves it too little room.
    constexpr int room_to_answer = 12;
    if (prompt.question.empty() || display_width(lines.back().text) + room_to_answer > width) {
        lines.push_back({"> ", bold});
    } else {
        lines.back().text += ": ";
    }
    return lines;
}

void draw_foot(Picture& picture, const Area& area, const Scene& scene, const Texts& lines) {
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

// The height between the title bar and the keys.
int inner_height(const Area& window) {
    return window.height - 2;
}

Area body_above(const Area& window, int foot_height) {
    return {1, 1, std::max(inner_height(window) - foot_height, smallest_body_height), window.width - 2};
}

// The foot follows the content closely, however tall the window is.
Area foot_below(const Area& window, const Area& body, int content_bottom, int left) {
    const int top = std::min(content_bottom + 1, body.bottom());
    return {top, left, window.height - 1 - top, window.width - 1 - left};
}

// Under a board the foot's height depends on the window alone, so that the board never jumps.
int foot_height_under(const Settings& settings, const Area& window) {
    const int spare = inner_height(window) - board_extent(settings).height;
    return spare >= smallest_foot_height ? std::min(spare, usual_foot_height) : smallest_foot_height + 1;
}

// Where the parts of a match's screen go. The oldest news goes to the panel if the foot has no room for it.
struct Arrangement {
    MatchLayout layout;
    Area foot;
    Texts in_panel;
    Texts in_foot;  // wrapped, with the questions

    bool shows_all(const MatchScreen& match) const {
        return std::ssize(in_foot) <= foot.height &&
               (in_panel.empty() ||
                (layout.panel && std::ssize(wrapped_texts(in_panel, layout.panel->width)) <=
                                     room_for_notes(*layout.panel, match)));
    }
};

Arrangement arrange(const Scene& scene, const Area& window, int foot_height, bool with_rules, Instant now) {
    const Area body = body_above(window, foot_height);
    const MatchLayout layout = lay_out_match(scene.match, body);
    const int left = std::clamp(window.width - 1 - usual_width, 1, layout.whole.left);
    const Area foot = foot_below(window, body, layout.whole.bottom(), left);

    Texts news;
    for (const std::string& rule : with_rules ? scene.match.rules : std::vector<std::string>()) {
        news.push_back({rule});
    }
    std::ranges::move(news_of(scene, layout.panel.has_value(), now), std::back_inserter(news));
    std::span<const StyledText> latest(news);
    while (layout.panel && latest.size() > 1 &&
           std::ssize(foot_lines(latest, scene.prompt, foot.width)) > foot.height) {
        latest = latest.subspan(1);
    }
    return {layout, foot, Texts(news.begin(), news.end() - std::ssize(latest)),
            foot_lines(latest, scene.prompt, foot.width)};
}

void draw_match(Picture& picture, const Scene& scene, Instant now) {
    const Area& window = picture.window;
    int foot_height = foot_height_under(scene.match.state.settings, window);
    Arrangement parts = arrange(scene, window, foot_height, true, now);
    if (!parts.shows_all(scene.match)) {  // the rules are shown whole or not at all
        parts = arrange(scene, window, foot_height, false, now);
    }
    // Only a result or a replay may take room from the board.
    while (!parts.shows_all(scene.match) && (scene.match.state.result || scene.match.is_replay) &&
           foot_height < inner_height(window) - smallest_body_height) {
        parts = arrange(scene, window, ++foot_height, false, now);
    }
    if (parts.layout.panel) {
        draw_panel(picture, *parts.layout.panel, scene, parts.in_panel, now);
    } else {
        draw_players_in_one_line(picture, parts.layout.whole, scene, now);
    }
    draw_board(picture, parts.layout.board, scene);
    draw_foot(picture, parts.foot, scene, parts.in_foot);
}

// Draws anything but a match.
void draw_content(Picture& picture, const Scene& scene, Instant now) {
    const Texts lines = foot_lines(news_of(scene, false, now), scene.prompt, picture.window.width - 2);
    const Area body = body_above(picture.window, static_cast<int>(lines.size()));
    const Area below_gap{body.top + 1, body.left, body.height - 1, body.width};
    int bottom = body.top;
    if (scene.content == Content::tournament) {
        draw_tournament(picture, below_gap, scene.tournament, now);
        bottom = body.bottom();
    } else if (scene.content == Content::page || scene.shows_menu()) {
        const int height = scene.shows_menu()
                               ? draw_menu(picture, below_gap, scene.menu, scene.selected, scene.scroll)
                               : draw_page(picture, below_gap, scene.page, scene.scroll);
        picture.max_scroll = std::max(height - below_gap.height, 0);
        bottom = below_gap.top + height;
    }
    draw_foot(picture, foot_below(picture.window, body, bottom, body.left), scene, lines);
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
    scene.content == Content::match ? draw_match(picture, scene, now) : draw_content(picture, scene, now);
    draw_title_bar(picture, scene);
    draw_keys(picture, keys_now(picture, scene));
}

}  // namespace ttt::client
