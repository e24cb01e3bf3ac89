#include "client/console/screen/controls.hpp"

#include <algorithm>
#include <map>

#include "client/shared/pages/notation.hpp"

namespace ttt::client {
namespace {

using Kind = Key::Kind;

// An Enter within this time of a new board was meant for the previous screen.
constexpr std::chrono::milliseconds time_to_look{400};
constexpr std::chrono::milliseconds time_to_notice_a_pairing{2500};  // a pairing comes unasked
// A steering letter and a digit typed further apart than this don't form a cell.
constexpr std::chrono::milliseconds time_to_finish_a_cell{1500};
constexpr int rows_in_a_page_key = 4;

std::optional<Kind> direction_of(char letter) {
    constexpr std::array directions{Kind::left, Kind::down, Kind::up, Kind::right};
    const auto index = std::string_view("hjkl").find(letter);
    return index < directions.size() ? std::optional(directions.at(index)) : std::nullopt;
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
    if (key.kind == Kind::byte && !scene_.input.is_pasting() && steer_by_letter(key.byte, now)) {
        return std::nullopt;
    }
    last_letter_.reset();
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

// Returns false if the byte is text. The steering letter before it may then be the start of that text.
bool Controls::steer_by_letter(char byte, Instant now) {
    const bool makes_a_cell = byte >= '0' && byte <= '9' &&
                              has_column_letters(scene_.match.state.settings.size) && last_letter_ &&
                              now - last_letter_->typed_at < time_to_finish_a_cell;
    if (last_letter_ && (makes_a_cell || (last_letter_->letter == 'h' && (byte == 'e' || byte == 'i')))) {
        scene_.cursor = last_letter_->cursor_before;
        scene_.input.insert({&last_letter_->letter, 1});
    }
    const auto direction = direction_of(byte);
    if (!direction || !scene_.input.empty() || !scene_.can_aim()) {
        return false;
    }
    last_letter_ = {byte, scene_.cursor, now};
    move_cursor(step_of(*direction));
    return true;
}

std::optional<std::string> Controls::enter(Instant now) {
    if (!scene_.input.empty()) {
        std::string line = scene_.input.take();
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
