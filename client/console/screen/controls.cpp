#include "client/console/screen/controls.hpp"

#include <algorithm>
#include <map>

#include "client/shared/pages/notation.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

using Kind = Key::Kind;

// An Enter within this time of a new board was meant for the previous screen.
constexpr std::chrono::milliseconds time_to_look{400};
constexpr std::chrono::milliseconds time_to_notice_a_pairing{2500};  // a pairing comes unasked
constexpr int rows_in_a_page_key = 4;

// Expands what is typed in a match: the start of a command, or two digits for a cell of a small board.
std::string expanded(const Scene& scene, const std::string& line) {
    const Prompt& prompt = scene.prompt;
    const std::string text = plain_form(line);
    if (prompt.row) {  // at `Column`, a letter may be meant as a column's
        return line;
    }
    if (scene.can_aim() && scene.match.state.settings.size <= 9 && text.size() == 2 && is_digits(text)) {
        return {text[0], ' ', text[1]};
    }
    const auto word = std::ranges::find_if(prompt.completions,
                                           [&](const std::string& one) { return one.starts_with(text); });
    return text.empty() || word == prompt.completions.end() ? line : *word;
}

Position step_of(Kind direction) {
    const auto sign = [&](Kind forward, Kind backward) {
        return (direction == forward ? 1 : 0) - (direction == backward ? 1 : 0);
    };
    return {sign(Kind::down, Kind::up), sign(Kind::right, Kind::left)};
}

}  // namespace

std::optional<std::string> Controls::press(const Key& key, const Picture& picture, Instant now) {
    const bool is_scrolling = key.kind == Kind::up || key.kind == Kind::down || key.kind == Kind::page_up ||
                              key.kind == Kind::page_down;
    if (scene_.shows_page_over_board() && !is_scrolling) {
        scene_.content = Scene::Content::match;
        scene_.scroll = 0;
        if (key.kind == Kind::enter || key.kind == Kind::escape) {
            return std::nullopt;
        }
    }
    if (key.kind == Kind::byte && key.byte == '?' && scene_.prompt.is_in_match && scene_.input.empty() &&
        !scene_.input.is_pasting() && std::ranges::count(scene_.prompt.words, "?", &KeyHint::key) > 0) {
        return "help";
    }
    if (scene_.input.press(key)) {
        return std::nullopt;
    }
    // At a secret's prompt no key types a command word, which would be taken as the secret.
    if (scene_.prompt.kind == Prompt::Kind::secret && key.kind != Kind::enter) {
        return key.kind == Kind::escape || key.kind == Kind::end_of_input ? scene_.prompt.escape
                                                                          : std::nullopt;
    }
    switch (key.kind) {
        case Kind::enter:
            return enter(now);
        case Kind::escape:
            return scene_.prompt.escape;
        case Kind::end_of_input:
            return "quit";
        case Kind::click: {
            const auto target = std::ranges::find_if(
                picture.targets, [&](const auto& one) { return one.area.contains(key.at); });
            return target == picture.targets.end() ? std::nullopt : std::optional(target->line);
        }
        case Kind::page_up:
        case Kind::page_down: {  // a page scrolls from its top, and the chat from its end
            const bool is_onward = (key.kind == Kind::page_down) != (scene_.content == Scene::Content::match);
            scene_.scroll =
                std::max(scene_.scroll + (is_onward ? rows_in_a_page_key : -rows_in_a_page_key), 0);
            return std::nullopt;
        }
        default:
            return steer(key.kind);
    }
}

std::optional<std::string> Controls::enter(Instant now) {
    if (!scene_.input.empty()) {
        std::string line = expanded(scene_, scene_.input.take());
        if (parse_coordinates(line, scene_.match.state.settings.size, scene_.match.origin)) {
            scene_.cursor.reset();
        }
        return line;
    }
    if (scene_.prompt.kind == Prompt::Kind::aside) {
        return std::nullopt;
    }
    if (scene_.prompt.kind == Prompt::Kind::cell) {
        const State& state = scene_.match.state;
        const auto wait = state.tournament && state.ply < 2 ? time_to_notice_a_pairing : time_to_look;
        if (scene_.cursor && (scene_.has_aimed || now - scene_.match_shown_at >= wait)) {
            return scene_.match.line_for(*scene_.cursor);
        }
        if (scene_.cursor) {
            return std::nullopt;
        }
        // A stray Enter must not make a move, so this Enter only shows the cursor.
        move_cursor({});
        scene_.notices = {"Type a number, or aim with the arrows and press Enter."};
        return std::nullopt;
    }
    return scene_.shows_menu() && scene_.selected ? scene_.menu.entries.at(*scene_.selected).word : "";
}

std::optional<std::string> Controls::steer(Kind direction) {
    const Position step = step_of(direction);
    const bool is_over_board = scene_.shows_page_over_board();
    if (scene_.prompt.kind == Prompt::Kind::step && !is_over_board) {
        static const std::map<Kind, std::string> words{{Kind::right, "forward"},
                                                       {Kind::left, "back"},
                                                       {Kind::down, "round"},
                                                       {Kind::home, "0"},
                                                       {Kind::end, "end"}};
        return words.contains(direction) ? std::optional(words.at(direction)) : std::nullopt;
    }
    if (step == Position()) {
        return std::nullopt;
    }
    // A watcher has a cursor too, to scroll a board that is too large for the window.
    if (scene_.content == Scene::Content::match) {
        move_cursor(step);
    } else if (scene_.shows_menu() && step.row != 0) {
        const std::size_t count = scene_.menu.entries.size();
        scene_.selected = (scene_.selected.value_or(step.row > 0 ? count - 1 : 0) + count + step.row) % count;
    } else {
        scene_.scroll = std::max(scene_.scroll + step.row, 0);
    }
    return std::nullopt;
}

// The cursor starts from the middle of the board.
void Controls::move_cursor(Position step) {
    const int size = scene_.match.state.settings.size;
    const Position from = scene_.cursor.value_or(Position{size / 2, size / 2});
    scene_.has_aimed = true;
    scene_.cursor = {std::clamp(from.row + step.row, 0, size - 1),
                     std::clamp(from.col + step.col, 0, size - 1)};
}

}  // namespace ttt::client
