#include "client/screen/controls.hpp"

#include <algorithm>
#include <utility>

#include "common/text.hpp"

namespace ttt {
namespace {

using Kind = Key::Kind;

constexpr std::size_t max_input_bytes = 1000;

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

std::optional<std::string> Controls::press(const Key& key, const Picture& picture) {
    // A page over a match, such as the help, goes at the next key.
    if (scene_.content == Scene::Content::page && scene_.prompt.is_in_match) {
        scene_.content = Scene::Content::match;
        if (key.kind == Kind::enter || key.kind == Kind::escape) {
            return std::nullopt;
        }
    }
    if (key.kind != Kind::byte) {
        before_h_.reset();
    }
    switch (key.kind) {
        case Kind::byte:
            type(key.byte);
            return std::nullopt;
        case Kind::enter:
            return enter();
        case Kind::erase:
            scene_.input.resize(without_last_character(scene_.input).size());
            return std::nullopt;
        case Kind::erase_line:
            scene_.input.clear();
            return std::nullopt;
        case Kind::escape:
            return std::exchange(scene_.input, {}).empty() ? scene_.prompt.escape : std::nullopt;
        case Kind::end_of_input:
            return scene_.input.empty() ? std::optional("quit") : std::nullopt;
        case Kind::click: {
            const auto target = std::ranges::find_if(
                picture.targets, [&](const auto& one) { return one.area.contains(key.at); });
            return target == picture.targets.end() ? std::nullopt : std::optional(target->line);
        }
        default:
            return steer(key.kind);
    }
}

void Controls::type(char byte) {
    const auto before_h = std::exchange(before_h_, std::nullopt);
    if (before_h && (byte == 'e' || byte == 'i')) {
        scene_.cursor = *before_h;
        scene_.input = {'h', byte};
    } else if (const auto direction = direction_of(byte);
               direction && scene_.input.empty() && scene_.can_aim()) {
        if (byte == 'h') {
            before_h_ = scene_.cursor;
        }
        move_cursor(step_of(*direction));
    } else if (scene_.input.size() < max_input_bytes) {
        scene_.input += byte;
    }
}

std::optional<std::string> Controls::enter() {
    if (!scene_.input.empty()) {
        scene_.cursor = parse_integer(scene_.input.substr(0, 1)) ? std::nullopt : scene_.cursor;
        return printable(trimmed(std::exchange(scene_.input, {})));
    }
    if (scene_.prompt.kind == Prompt::Kind::aside) {
        return std::nullopt;
    }
    if (scene_.prompt.kind == Prompt::Kind::cell) {
        if (scene_.cursor) {
            return scene_.match.line_for(*scene_.cursor);
        }
        // A stray Enter must not make a move, so the first only shows the cursor.
        move_cursor({});
        scene_.notices = {"Type a number, or aim with the arrows and press Enter."};
        return std::nullopt;
    }
    return scene_.shows_menu() && scene_.selected ? scene_.menu.entries.at(*scene_.selected).word : "";
}

std::optional<std::string> Controls::steer(Kind direction) {
    const Position step = step_of(direction);
    if (scene_.prompt.kind == Prompt::Kind::step) {
        if (step.col != 0) {
            return step.col > 0 ? "forward" : "back";
        }
        if (direction != Kind::up) {
            return direction == Kind::down ? "round" : "end";
        }
    } else if (scene_.can_aim()) {
        move_cursor(step);
    } else if (scene_.shows_menu() && step.row != 0) {
        const std::size_t count = scene_.menu.entries.size();
        scene_.selected = (scene_.selected.value_or(step.row > 0 ? count - 1 : 0) + count + step.row) % count;
    } else {
        scene_.scroll = std::max(scene_.scroll + step.row, 0);
    }
    return std::nullopt;
}

// It starts from the middle.
void Controls::move_cursor(Position step) {
    const int size = scene_.match.state.settings.size;
    const Position from = scene_.cursor.value_or(Position{size / 2, size / 2});
    scene_.cursor = {std::clamp(from.row + step.row, 0, size - 1),
                     std::clamp(from.col + step.col, 0, size - 1)};
}

}  // namespace ttt
