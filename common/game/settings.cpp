#include "common/game/settings.hpp"

#include <algorithm>

#include "common/game/variant_rules.hpp"
#include "common/text.hpp"

namespace ttt {

Skill Skill::of_strength(int strength) {
    Skill skill = strength <= 2 ? Level::easy : Level::medium;
    skill.level = strength >= 6 ? Level::hard : skill.level;
    skill.strength = strength;
    return skill;
}

std::string Skill::text() const {
    return strength ? "strength " + std::to_string(*strength) : std::string(name_of(level));
}

std::optional<Skill> parse_skill(std::string_view word) {
    if (const auto strength = parse_integer(word); strength && !objection_to_strength(strength)) {
        return Skill::of_strength(*strength);
    }
    return enum_named<Level>(ascii_lower(word));
}

std::optional<Skill> skill_of(const Name& player) {
    constexpr std::string_view before = "computer (";
    constexpr std::string_view before_a_number = "strength ";
    std::string_view word = player.key;
    if (!word.starts_with(before) || !word.ends_with(')')) {  // as no person's does
        return std::nullopt;
    }
    word = word.substr(before.size(), word.size() - before.size() - 1);
    return parse_skill(word.substr(word.starts_with(before_a_number) ? before_a_number.size() : 0));
}

std::optional<Problem> objection_to_strength(std::optional<int> strength) {
    if (strength && (*strength < 1 || *strength > max_strength)) {
        return Problem{"The computer's strength is 1 to 8."};
    }
    return std::nullopt;
}

std::optional<Problem> objection_to(Category category) {
    const auto [variant, size, win] = category;
    if (variant == Variant::unknown) {
        return Problem{"The variant is " + listed_names<Variant>() + "."};
    }
    const BoardRange boards = rules_of(variant).boards();
    const bool is_possible_win = win >= Board::min_win && win <= std::min(size, Board::max_win);
    if (size < boards.smallest || size > boards.largest || win != boards.win.value_or(win) ||
        (!is_possible_win && variant != Variant::classic)) {
        return Problem{boards.in_words};
    }
    if (!is_possible_win) {
        return Problem{"It takes 3 to 5 in a row to win, and no more than the board's size."};
    }
    return std::nullopt;
}

Category category_for(std::optional<Variant> variant, std::optional<int> size, std::optional<int> win) {
    Category category{variant.value_or(Variant::classic)};
    const BoardRange boards = rules_of(category.variant).boards();
    category.size = size.value_or(boards.usual);
    category.win = win.value_or(boards.win.value_or(default_win(category.size)));
    return category;
}

std::optional<Problem> objection_to(const Settings& settings) {
    if (settings.rounds < 1 || settings.rounds > max_rounds) {
        return Problem{"A match has 1 to 99 rounds."};
    }
    if (auto objection = objection_to(settings.category())) {
        return objection;
    }
    if (settings.move_seconds < 0 || settings.move_seconds > max_move_seconds) {
        return Problem{"The time for a move is 1 to 3600 seconds, or 0 for no clock."};
    }
    if (settings.clock_ms != 0 && (settings.clock_ms < min_clock_ms || settings.clock_ms > max_clock_ms)) {
        return Problem{"A clock has 100 to 10,800,000 milliseconds (three hours), or 0 for none."};
    }
    if (settings.increment_ms < 0 || settings.increment_ms > (settings.clock_ms > 0 ? max_increment_ms : 0)) {
        return Problem{"An increment needs a clock, and is 180,000 milliseconds (three minutes) at most."};
    }
    return std::nullopt;
}

Expected<Settings> settings_for(Opponent opponent, const RequestedSettings& requested) {
    const auto [variant, size, win] = category_for(requested.variant, requested.size, requested.win);
    const int clock_ms = requested.clock_ms.value_or(0);
    const bool needs_a_limit = opponent == Opponent::anyone && clock_ms == 0;
    Settings settings{
        .rounds = requested.rounds.value_or(1),
        .variant = variant,
        .size = size,
        .win = win,
        .early_tie = requested.early_tie.value_or(true) && rules_of(variant).boards().has_early_tie,
        .move_seconds = requested.move_seconds.value_or(needs_a_limit ? stranger_move_seconds : 0),
        .clock_ms = clock_ms,
        .increment_ms = requested.increment_ms.value_or(0),
        .second = requested.second.value_or(false),
    };
    if (auto objection = objection_to(settings)) {
        return std::move(*objection);
    }
    if (opponent == Opponent::anyone && settings.second) {
        return Problem{"Who starts can't be chosen against whoever comes."};
    }
    if (opponent == Opponent::computer) {
        if (auto objection = objection_to_strength(requested.strength)) {
            return std::move(*objection);
        }
        settings.set_skill(requested.skill());
    }
    // Here it counts only beside `clock_ms`: bots that know no clocks send it, and expect no limit.
    if (!is_remote(opponent) && !requested.clock_ms) {
        settings.move_seconds = 0;
    }
    return settings;
}

}  // namespace ttt
