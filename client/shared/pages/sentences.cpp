#include "client/shared/pages/sentences.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "client/shared/pages/notation.hpp"
#include "client/shared/pages/swap2_notes.hpp"
#include "client/shared/pages/variants.hpp"
#include "common/game/game.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

std::string with_symbol(const State& state, Seat seat) {
    const SeatState& player = state.players[seat];
    return state.swap2 ? player.name : fmt::format("{} ({})", player.name, name_of(player.symbol));
}

std::string why_lost(const State& state, Symbol winner, Reason reason) {
    const std::string& loser = state.player(other(winner)).name;
    switch (reason) {
        case Reason::resign:
            return loser + " resigned. ";
        case Reason::time:
            return loser + " ran out of time. ";
        case Reason::abandon:
            return loser + " did not come back. ";
        case Reason::line:
            return why_won(state, winner);
        case Reason::full:
            return fmt::format("No line, and {} small boards to {}. ",
                               ultimate::boards_won(state.boards, winner),
                               ultimate::boards_won(state.boards, other(winner)));
        default:
            return "";
    }
}

std::string round_line(const State& state, const RoundResult& result) {
    const Outcome& outcome = result.outcome;
    if (outcome.winner) {
        const std::string what = state.settings.rounds > 1 ? fmt::format(" round {}.", state.round) : "!";
        return fmt::format("{}{} wins{}", why_lost(state, *outcome.winner, outcome.reason),
                           state.player(*outcome.winner).name, what);
    }
    if (outcome == double_forfeit) {
        return "Both lose the round.";
    }
    if (result.agreed) {
        return "It's a tie, by agreement.";
    }
    const bool is_by_the_rules = outcome.reason == Reason::dead || outcome.reason == Reason::full;
    return is_by_the_rules ? "It's a tie: " + why_tied(state, outcome.reason) + "." : "The round is over.";
}

std::string match_line(const State& state, const Outcome& outcome) {
    const auto [lower, higher] = std::minmax(state.players[0].score, state.players[1].score);
    if (!outcome.winner) {
        return fmt::format("The match is tied, {} to {}.", higher, lower);
    }
    const std::string& winner = state.player(*outcome.winner).name;
    if (outcome.reason == Reason::score) {
        return fmt::format("{} wins the match, {} to {}!", winner, higher, lower);
    }
    return fmt::format("{}{} wins the match!", why_lost(state, *outcome.winner, outcome.reason), winner);
}

Note turn_note(const State& state, const std::string& me, const Wording& wording) {
    const std::string name = with_symbol(state, state.acting_seat());
    const std::string turn =
        is_my_turn(state, me) ? "Your turn, " + name : "Waiting for " + name + " to move";
    return {state.swap2 ? swap2_turn_text(state, me) : turn + turn_detail(state, wording.origin) + ".",
            is_clock_running(state) && !wording.is_full_screen ? state.ms_left : std::nullopt};
}

void add_presence(std::vector<Note>& notes, const State* before, const State& state, const std::string& me) {
    for (const int seat : {0, 1}) {
        const SeatState& player = state.players[seat];
        if (player.name == me || state.match_result) {
            continue;
        }
        if (!player.connected && state.held) {
            notes.push_back({player.name + " is away, and the tournament is on hold." +
                             (!me.empty() && state.rated == true
                                  ? " If that lasts two minutes, you can resign without losing rating."
                                  : "")});
        } else if (!player.connected) {
            notes.push_back({player.name + (state.grace_ms_left ? " is disconnected, and has to come back."
                                                                : " is disconnected."),
                             state.grace_ms_left});
        } else if (before != nullptr && !before->players[seat].connected) {
            notes.push_back({player.name + " is back."});
        }
    }
}

void add_last_move(std::vector<Note>& notes, const State* before, const State& state,
                   const CellNames& names) {
    if (before != nullptr && state.ply < before->ply) {
        notes.push_back({"The move is taken back."});
    } else if (state.last && (before == nullptr || before->ply != state.ply)) {
        // After a gap in the states, it can't be told who placed a stone that may be the opening's last.
        const bool may_be_opening = state.settings.is_swap2() && (before == nullptr || before->swap2) &&
                                    state.stone_count() <= most_swap2_stones;
        if (state.swap2) {
            notes.push_back({placed_stone_text(state, names)});
        } else if (!may_be_opening) {
            notes.push_back({played_text(state, names)});
        }
    }
    if (before != nullptr && before->swap2 && !state.swap2 && state.turn && before->ply == state.ply) {
        notes.push_back({choice_text(state, before->acting_seat())});
    }
}

void add_results(std::vector<Note>& notes, const State& state, std::optional<int> own_seat) {
    for (std::string& line : result_lines(state)) {
        notes.push_back({std::move(line)});
    }
    if (state.result && state.result->note) {
        notes.push_back({"The reason given: " + *state.result->note});
    }
    if (own_seat && state.match_result && state.match_result->winner) {
        notes.push_back(
            {state.match_result->winner == state.players[*own_seat].symbol ? "You win!" : "You lose."});
    }
}

const char* what_ended_it_early(std::optional<Reason> reason) {
    if (reason == Reason::resign) {
        return "it was given up";
    }
    if (reason == Reason::time) {
        return "time ran out";
    }
    return reason == Reason::abandon ? "a player left" : "it ended";
}

std::string why_called_off(const State& state) {
    switch (state.called_off.value_or(CallOff::unknown)) {
        case CallOff::early:
            return std::string(what_ended_it_early(state.called_off_by)) +
                   (state.settings.is_swap2() ? " before both had played" : " before the second move");
        case CallOff::both_away:
            return "both players were away";
        case CallOff::removed:
            return "the organiser removed a player. The other gets the pairing's points, and no rating "
                   "moves";
        case CallOff::tournament_ended:
            return "its tournament ended";
        default:
            return "";
    }
}

std::string headline_of(const State& state, const Outcome& outcome, std::optional<int> own_seat) {
    if (!outcome.winner) {
        if (outcome.reason == Reason::abort) {
            return "Called off";
        }
        return outcome == double_forfeit ? "Both lose" : "A tie";
    }
    const bool is_own = own_seat && outcome.winner == state.players[*own_seat].symbol;
    return is_own ? "You win!" : state.player(*outcome.winner).name + " wins";
}

// What the headline leaves out.
std::string cause_of(const State& state, const Outcome& outcome, const RoundResult& round) {
    const auto sentence = [](std::string_view clause) {
        return clause.empty() ? "" : ascii_upper(clause.substr(0, 1)) + std::string(clause.substr(1)) + '.';
    };
    if (outcome.reason == Reason::abort) {
        return sentence(why_called_off(state));
    }
    const bool has_rounds = state.settings.rounds > 1;
    if (has_rounds && outcome.reason == Reason::score) {
        return "";  // the players' lines have the score
    }
    const Outcome& decisive = has_rounds ? outcome : round.outcome;
    if (decisive.winner) {
        return std::string(trimmed(why_lost(state, *decisive.winner, decisive.reason)));
    }
    const bool is_by_the_rules = decisive.reason == Reason::dead || decisive.reason == Reason::full;
    return round.agreed ? "By agreement." : sentence(is_by_the_rules ? why_tied(state, decisive.reason) : "");
}

std::optional<ResultCard> result_card(const State& state, std::optional<int> own_seat) {
    if (!state.match_result || !state.result) {
        return std::nullopt;
    }
    ResultCard card{headline_of(state, *state.match_result, own_seat)};
    if (std::string cause = cause_of(state, *state.match_result, *state.result); !cause.empty()) {
        card.lines.push_back(std::move(cause));
    }
    if (state.result->note) {
        card.lines.push_back("The reason given: " + *state.result->note);
    }
    return card;
}

void add_draw_offer(std::vector<Note>& notes, const State* before, const State& state,
                    const std::string& me) {
    if (!state.draw_offer) {
        if (before != nullptr && before->draw_offer && !state.result) {
            notes.push_back({"The draw is declined."});
        }
        return;
    }
    const std::string& offerer = state.player(*state.draw_offer).name;
    if (offerer == me && state.opponent != Opponent::guest) {
        notes.push_back({"You have offered a draw."});
    } else {
        notes.push_back({offerer + (me.empty() ? " offers a draw."
                                               : " offers a draw. Type draw to accept, or decline.")});
    }
}

std::string rule_tags(const Settings& settings) {
    return std::string(settings.is_swap2() ? ", swap2" : "") +
           (settings.early_tie || !settings.traits().boards.has_early_tie ? "" : ", played out");
}

}  // namespace

std::string played_text(const State& state, const CellNames& names) {
    const Position cell = state.last.value_or(Position());
    const Symbol mark = state.board[cell.row][cell.col] == 'X' ? Symbol::x : Symbol::o;
    return fmt::format("{} played {}{}{}.", state.player(mark).name, names.in_note(cell), names.tag(cell),
                       move_detail(state));
}

std::string counted(std::int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : noun.ends_with("ch") ? "es" : "s");
}

std::string note_text(const Note& note, Duration elapsed) {
    return note.ms_left ? fmt::format("{} {} left.", note.text, clock_text(countdown(*note.ms_left, elapsed)))
                        : note.text;
}

std::string chat_line(const Chat& chat) {
    return fmt::format("<{}> {}", chat.name, chat.text);
}

std::string rating_text(double rating, bool provisional) {
    return fmt::format("{:.0f}{}", std::round(rating), provisional ? "?" : "");
}

std::string board_name(Category category) {
    const auto [variant, size, win] = category;
    const BoardRange boards = traits_of(variant).boards;
    std::string shape =
        fmt::format("{0}x{0}{1}", size, size == win || boards.win ? "" : fmt::format(", {} in a row", win));
    if (variant == default_variant) {
        return shape;
    }
    return std::string(name_of(variant)) + (boards.smallest == boards.largest ? "" : " " + shape);
}

std::string board_title(Category category) {
    if (category == Category{default_variant, 15, 5}) {
        return "Freestyle gomoku";
    }
    if (category == Category{Variant::exact, 15, 5}) {
        return "Exact gomoku";
    }
    std::string title = board_name(category);
    if (const auto shape = title.find(fmt::format("{0}x{0}", category.size)); shape != std::string::npos) {
        title.replace(title.find('x', shape), 1, "×");
    }
    return ascii_upper(title.substr(0, 1)) + title.substr(1);
}

std::string goal_text(const Settings& settings) {
    return rules_of(settings.variant).goal(settings.win);
}

std::string time_limits_text(const Settings& settings) {
    const int seconds = std::clamp(settings.move_seconds, 0, max_move_seconds);
    const std::string for_move = seconds > 0 ? clock_text(seconds * 1000) + " a move" : "";
    if (settings.clock_ms <= 0) {
        return seconds > 0 ? for_move : "no clock";
    }
    return "clock " + clock_name(settings.clock_ms, settings.increment_ms) + (seconds > 0 ? ", " : "") +
           for_move;
}

std::string settings_text(const Settings& settings) {
    return fmt::format("{} on {}, {}{}", counted(settings.rounds, "round"), board_name(settings.category()),
                       time_limits_text(settings), rule_tags(settings));
}

std::string brief_clock_text(const Settings& settings) {
    constexpr std::string_view label = "clock ";
    const std::string text = time_limits_text(settings);
    return text.starts_with(label) ? text.substr(label.size()) : text;
}

std::string brief_limits_text(const Settings& settings) {
    return brief_clock_text(settings) +
           (settings.rounds > 1 ? ", " + counted(settings.rounds, "round") : "") + rule_tags(settings);
}

std::string_view stakes_word(const State& state) {
    if (state.practice) {
        return "practice";
    }
    if (!state.rated || !is_remote(state.opponent)) {
        return "";
    }
    return *state.rated ? "rated" : "casual";
}

std::string terms_text(const OfferEntry& offer, const Wording& wording) {
    const Settings& settings = offer.settings;
    return fmt::format(
        "{}, {}{}{}",
        wording.is_full_screen ? board_title(settings.category()) + ", " + brief_limits_text(settings)
                               : settings_text(settings),
        offer.rated ? "rated" : "not rated", offer.openings.empty() ? "" : ", from a set position",
        offer.settings.second ? ", " + offer.name + " moves second" : "");
}

const char* result_word(const Outcome& outcome, Symbol held) {
    if (!outcome.winner && outcome != double_forfeit) {
        return outcome.reason == Reason::abort ? "called off" : "tied";
    }
    return outcome.winner == held ? "won" : "lost";
}

const SeatState& opponent_of(const State& state, const std::string& me) {
    return state.players[state.players[0].name == me ? 1 : 0];
}

bool is_my_turn(const State& state, const std::string& me) {
    if (state.opponent == Opponent::guest) {
        return state.turn && state.players[0].name == me;
    }
    return state.turn && state.actor().name == me;
}

MatchScreen match_screen(const State* before, const State& state, const std::string& me,
                         const Wording& wording) {
    MatchScreen screen{
        .title = fmt::format("{} against {}", with_symbol(state, seat_one), with_symbol(state, seat_two)),
        .subtitle =
            fmt::format("Round {} of {}, score {}-{}{}", state.round, state.settings.rounds,
                        state.players[0].score, state.players[1].score,
                        state.settings.category() == Category() ? "" : "; " + goal_text(state.settings)),
        .state = state,
        .wording = wording,
        .is_own_turn = is_my_turn(state, me),
        .is_new_game = before == nullptr || before->round != state.round};
    if (const std::string_view stakes = stakes_word(state); !stakes.empty()) {
        screen.subtitle += fmt::format("; {}", stakes);
    }
    if (before == nullptr && !state.result && !state.settings.is_classic()) {
        screen.rules = rules_of(state.settings.variant).explanation(state.settings.win);
    }
    for (const int seat : {0, 1}) {
        if (state.players[seat].name == me && state.opponent != Opponent::guest) {
            screen.own_seat = seat;
        }
    }
    screen.is_same_board = before != nullptr && !screen.is_new_game && before->board == state.board &&
                           before->match_result == state.match_result && before->result == state.result;
    add_last_move(screen.notes, before, state, screen.cell_names());
    add_results(screen.notes, state, screen.own_seat);
    screen.result_card = result_card(state, screen.own_seat);
    if (!state.match_result) {
        add_presence(screen.notes, before, state, me);
        add_draw_offer(screen.notes, before, state, me);
    }
    if (state.tournament_ended && !state.match_result) {
        screen.notes.push_back(
            {"The tournament has been ended. This match goes on, but no longer counts in it."});
    }
    if (state.turn) {
        screen.notes.push_back(turn_note(state, me, wording));
    }
    if (state.next_round_ms && !state.held) {
        screen.notes.push_back({"The clock will start the next round.", state.next_round_ms});
    }
    return screen;
}

std::vector<std::string> result_lines(const State& state) {
    if (!state.result) {
        return {};
    }
    const RoundResult& round = *state.result;
    if (!state.match_result) {
        return {round_line(state, round)};
    }
    const Outcome& match = *state.match_result;
    if (match.reason == Reason::abort) {
        const std::string why = why_called_off(state);
        return {"The match was called off with no winner" + (why.empty() ? "" : ": " + why) + "."};
    }
    if (state.settings.rounds == 1) {
        return {round_line(state, round)};
    }
    if (match.reason != Reason::score) {
        return {match_line(state, match)};
    }
    return {round_line(state, round), match_line(state, match)};
}

std::string farewell(const State& state, int grace_seconds) {
    const bool has_clock = state.settings.is_timed();
    if (is_local(state) || (grace_seconds <= 0 && !has_clock)) {
        return "Your match is saved. Run the same command again to go on with it.";
    }
    const bool has_hardly_begun = state.ply <= state.settings.moves_in_first_turn() &&
                                  state.swap2.has_value() == state.settings.is_swap2();
    const std::string limit = grace_seconds > 0 ? " within " + counted(grace_seconds, "second") : "";
    return fmt::format("Your match goes on. Run the same command again{} to resume it, or {}.{}", limit,
                       has_hardly_begun && !state.tournament ? "it is called off" : "you lose it",
                       has_clock ? " The clock keeps running." : "");
}

}  // namespace ttt::client
