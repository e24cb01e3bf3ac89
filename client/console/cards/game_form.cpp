#include "client/console/cards/game_form.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "client/console/cards/cards.hpp"
#include "client/console/cards/form_rows.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/pages/strength_scale.hpp"
#include "common/game/game.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

using Purpose = GameForm::Purpose;

constexpr std::array opponents{Opponent::computer, Opponent::anyone, Opponent::invited_friend,
                               Opponent::guest};
constexpr std::array clock_presets{"none", "1+0", "3+2", "10+5", "30/move", "120/move"};
constexpr const char* usual_guest = "Guest";

struct Preset {
    Category category;
    OpeningRule opening_rule = OpeningRule::none;

    bool operator==(const Preset&) const = default;
};

constexpr Preset freestyle{{default_variant, 15, 5}};

Preset gomoku_against(Opponent opponent) {
    return opponent == Opponent::computer ? freestyle : Preset{{Variant::exact, 15, 5}, OpeningRule::swap2};
}

Preset preset_of(const request::Play& play) {
    const Settings settings = settings_of(play);
    return {settings.category(), settings.opening_rule};
}

std::string preset_title(const request::Play& play) {
    const Preset preset = preset_of(play);
    if (preset == gomoku_against(play.opponent)) {
        return "Gomoku";
    }
    return preset.category == freestyle.category ? "Freestyle" : board_title(preset.category);
}

// The games that people know by name come first.
std::vector<Preset> board_presets(Opponent opponent) {
    std::vector<Preset> boards{{},
                               gomoku_against(opponent),
                               opponent == Opponent::computer ? gomoku_against(Opponent::anyone) : freestyle,
                               {{default_variant, 4, 4}},
                               {{default_variant, 6, 4}}};
    for (const Variant variant : enum_values<Variant>()) {
        if (variant != default_variant) {
            boards.insert(variant == Variant::ultimate ? boards.begin() + 1 : boards.end(),
                          {category_for(variant, {}, {})});
        }
    }

    return boards;
}

// Swap2 is dropped on a board that can't have it.
void set_board(request::Play& play, Preset preset) {
    const auto [variant, size, win] = preset.category;
    if (!validate(preset.category)) {
        const bool is_swap2 = preset.opening_rule == OpeningRule::swap2 &&
                              Settings{.variant = variant, .win = win}.is_five_in_a_row();
        play.settings.variant = variant;
        play.settings.size = size;
        play.settings.win = win;
        play.settings.opening_rule = is_swap2 ? std::optional(OpeningRule::swap2) : std::nullopt;
        play.settings.early_tie.reset();
        play.openings.reset();
    }
}

void step_board(request::Play& play, int step) {
    const std::vector<Preset> boards = board_presets(play.opponent);
    set_board(play, neighbour(boards, std::ranges::find(boards, preset_of(play)), step));
}

// A clock that is the opponent's usual one is left unsaid, so that it changes with the opponent.
void step_clock(request::Play& play, int step, bool may_be_unsaid) {
    const auto with = [&](const char* clock) {
        request::Play changed = play;
        changed.settings = *with_clock(play.settings, clock);
        return changed;
    };
    const auto* current = std::ranges::find(clock_presets, settings_of(play),
                                            [&](const char* clock) { return settings_of(with(clock)); });
    play = with(neighbour(clock_presets, current, step));
    request::Play unsaid = play;
    unsaid.settings.clock_ms = unsaid.settings.increment_ms = unsaid.settings.move_seconds = std::nullopt;
    if (may_be_unsaid && settings_of(unsaid) == settings_of(play)) {
        play = std::move(unsaid);
    }
}

void adjust(GameForm& form, const std::string& row, int step) {
    request::Play& play = form.play;
    const Settings settings = settings_of(play);
    if (row == "board") {
        step_board(play, step);
    } else if (row == "opponent") {
        form.set_opponent(neighbour(opponents, std::ranges::find(opponents, play.opponent), step));
    } else if (row == "strength") {
        play.settings.set_skill(
            step_from(play.settings.skill(), step, settings.category()).value_or(play.settings.skill()));
    } else if (row == "clock") {
        step_clock(play, step, form.purpose != Purpose::tournament);
    } else if (row == "rounds") {
        play.settings.rounds = std::clamp(settings.rounds + step, 1, max_rounds);
    } else if (row == "size") {
        set_board(play,
                  {{settings.variant, settings.size + step, std::min(settings.win, settings.size + step)},
                   settings.opening_rule});
    } else if (row == "line") {
        set_board(play, {{settings.variant, settings.size, settings.win + step}, settings.opening_rule});
    } else if (row == "swap2") {
        set_board(play, {settings.category(), settings.is_swap2() ? OpeningRule::none : OpeningRule::swap2});
    } else if (row == "starter") {
        play.settings.second = !settings.second;
    } else if (row == "stakes") {
        play.rated = play.rated == false;
    }
    if (row == "board" || row == "size" || row == "line" || row == "swap2") {
        form.is_board_fixed = preset_of(play) != gomoku_against(play.opponent);
    }
}

MaybeError fill_in(request::Play& play, const std::string& row, const std::string& text, int origin) {
    if (row == "guest") {
        const auto name = parse_name(text);
        if (!name) {
            return name.error();
        }
        play.name = name->text;
    } else if (row == "time") {
        const auto settings = with_clock(play.settings, text);
        if (!settings) {
            return settings.error();
        }
        play.settings = *settings;
    } else if (plain_form(text) == "none") {
        play.openings.reset();
    } else {
        const auto opening = parse_opening(text, settings_of(play), origin);
        if (!opening) {
            return opening.error();
        }
        play.openings = Openings{*opening};
    }
    return std::nullopt;
}

std::string clock_meaning(const Settings& settings) {
    return settings.clock_ms > 0 ? "minutes + seconds a move" : "";
}

class FormWriter {
public:
    FormWriter(const GameForm& form, const Wording& wording)
        : form_(form), play_(form.request()), settings_(settings_of(play_)), names_{settings_, wording} {}

    TextTable write() {
        if (form_.purpose == Purpose::strength_only) {
            add_strength();
            return table_;
        }
        add("Board", preset_title(play_), goal_text(settings_) + (settings_.is_swap2() ? ", swap2" : ""),
            "board");
        if (form_.purpose != Purpose::tournament) {
            add_opponent();
        }
        add("Clock", settings_.is_timed() ? brief_clock_text(settings_) : "none", clock_meaning(settings_),
            "clock");
        add("Rounds", std::to_string(settings_.rounds), settings_.rounds > 1 ? "the starter alternates" : "",
            "rounds");
        if (form_.shows_more) {
            add_more();
        } else {
            table_.add({"More...", "",
                        form_.purpose == Purpose::tournament ? "size, opening, listed, pauses"
                                                             : "size, starter, opening"},
                       {.word = "more", .meaning = "show more"});
        }
        return table_;
    }

private:
    void add(const char* label, const std::string& value, std::string note, const char* word) {
        static constexpr std::array meanings{"play", "play", "make it", "go on"};
        add_adjustable_row(table_, label, value, std::move(note), word,
                           meanings.at(static_cast<std::size_t>(form_.purpose)));
    }

    void add_typed(const char* label, const std::string& value, const char* word, std::string question) {
        table_.add({label, "  " + value, ""},
                   {.word = word, .meaning = "type", .question = std::move(question)});
    }

    void add_strength() {
        const Skill skill = play_.settings.skill();
        add("Strength", skill.strength ? std::to_string(*skill.strength) : skill.text(),
            scale_text(skill, settings_.category()), "strength");
    }

    void add_opponent() {
        static constexpr std::array names{"computer", "anyone", "a friend", "two here"};
        static constexpr std::array notes{"or a person", "who asks for the same", "with a code from you",
                                          "at this keyboard"};
        const auto index = std::ranges::find(opponents, play_.opponent) - opponents.begin();
        if (form_.purpose == Purpose::any_opponent) {
            add("Opponent", names.at(index), notes.at(index), "opponent");
        } else {
            table_.add({"Opponent", "  " + play_.to.value_or(names.at(index)), ""}, {});
        }
        if (play_.opponent == Opponent::computer) {
            add_strength();
        } else if (play_.opponent == Opponent::guest) {
            add_typed("Name", play_.name.value_or(""), "guest", "The second player's name");
        }
    }

    void add_more() {
        const BoardRange boards = settings_.traits().boards;
        if (boards.smallest < boards.largest) {
            add("Size", fmt::format("{0}×{0}", settings_.size), "", "size");
        }
        if (!boards.win && settings_.size > Board::min_win) {
            add("In a line", std::to_string(settings_.win), "", "line");
        }
        if (settings_.is_five_in_a_row()) {
            add("Swap2", settings_.is_swap2() ? "yes" : "no", "one opens, the other picks a side", "swap2");
        }
        if (play_.opponent != Opponent::anyone) {
            const bool is_tournament = form_.purpose == Purpose::tournament;
            static constexpr std::array starters{"you", "opponent", "Player 1", "Player 2"};
            add("First move", starters.at((is_tournament ? 2 : 0) + (settings_.second ? 1 : 0)), "",
                "starter");
        }
        if (is_remote(play_.opponent) && form_.purpose != Purpose::tournament && !play_.openings) {
            add("Stakes", play_.rated == false ? "casual" : "rated", "", "stakes");
        }
        if (play_.opponent != Opponent::anyone && !settings_.is_swap2()) {
            add_typed("Opening", opening_text(), "opening",
                      "The first moves, such as " + names_.example_opening() + ", or none");
        }
        add_typed("Own clock", "...", "time", "A clock, such as 5+3 or 20/move");
    }

    std::string opening_text() const {
        const Openings openings = play_.openings.value_or(Openings());
        if (openings.size() > 1) {
            return counted(std::ssize(openings), "opening");
        }
        return openings.empty() ? "none" : names_.list(openings.front());
    }

    const GameForm& form_;
    request::Play play_;
    Settings settings_;
    CellNames names_;
    TextTable table_{{{.look = Look::strong, .least_width = 10},
                      {.least_width = 15},
                      {.look = Look::faint, .is_elastic = true}}};
};

}  // namespace

void GameForm::set_opponent(Opponent opponent) {
    const bool is_gomoku =
        preset_of(play) == gomoku_against(play.opponent) && !play.openings && !is_board_fixed;
    play.opponent = opponent;
    if (is_gomoku) {
        set_gomoku(play);
    }
}

Page GameForm::page(const Wording& wording) const {
    static constexpr std::array titles{"New game", "New game", "New tournament", "The computer"};
    return {.blocks = {FormWriter(*this, wording).write()},
            .title = titles.at(static_cast<std::size_t>(purpose)),
            .selected = row_to_select};
}

Expected<bool> GameForm::take(const std::string& line, const Wording& wording) {
    const auto [row, detail] = split_word(line);
    row_to_select.clear();
    if (row == "guest" || row == "time" || row == "opening") {
        const MaybeError error = fill_in(play, row, detail, wording.origin);
        row_to_select = error ? "" : "board";  // so that the next Enter plays
        return error ? Expected<bool>(*error) : false;
    }
    if (row == "more") {
        shows_more = true;
        const std::vector<Action> rows = page(wording).actions();
        const auto rounds = std::ranges::find(rows, "rounds", &Action::word);
        row_to_select = rounds == rows.end() ? "" : std::next(rounds)->word;
    } else if (detail == "+" || detail == "-") {
        adjust(*this, row, detail == "+" ? 1 : -1);
    } else {
        return std::ranges::count(page(wording).actions(), line, &Action::word) > 0;
    }
    return false;
}

request::Play GameForm::request() const {
    request::Play asked = play;
    if (asked.opponent == Opponent::anyone) {
        asked.settings.second.reset();
        asked.openings.reset();
    } else if (asked.opponent == Opponent::guest && !asked.name) {
        asked.name = usual_guest;
    }
    return asked;
}

bool has_board(const RequestedSettings& requested) {
    return requested.variant || requested.size || requested.win;
}

void set_gomoku(request::Play& play) {
    set_board(play, gomoku_against(play.opponent));
}

Settings settings_of(const request::Play& play) {
    const auto settings = settings_for(play.opponent, play.settings);
    return settings ? *settings : Settings();
}

std::string game_text(const request::Play& play) {
    const Settings settings = settings_of(play);
    std::string opponent = play.opponent == Opponent::anyone ? "anyone" : "a friend";
    if (!is_remote(play.opponent)) {
        opponent = play.opponent == Opponent::guest ? play.name.value_or("") + " here"
                                                    : play.settings.skill().text();
    }
    return fmt::format("{} against {}, {}{}{}{}", preset_title(play), opponent, brief_limits_text(settings),
                       is_remote(play.opponent) && play.rated == false ? ", casual" : "",
                       settings.second ? ", moving second" : "", play.openings ? ", from an opening" : "");
}

}  // namespace ttt::client
