#include "client/pages/review.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "client/pages/notation.hpp"
#include "client/pages/sentences.hpp"
#include "common/game/vanishing.hpp"

namespace ttt {
namespace {

// On the classic board, cells of one kind that are all as good go by the kind's name.
std::string better_text(const std::vector<Position>& better, int size, int origin) {
    const auto is_every = [&](std::size_t count, int middles) {
        const auto is_of_kind = [&](Position cell) { return (cell.row % 2) + (cell.col % 2) == middles; };
        return size == 3 && better.size() == count && std::ranges::all_of(better, is_of_kind);
    };
    if (is_every(4, 0)) {
        return "a corner";
    }
    if (is_every(4, 1)) {
        return "an edge";
    }
    return is_every(1, 2) ? "the centre" : cell_text(better.front(), origin);
}

std::optional<std::string> remark_on(const Replay::Round& round, std::size_t index, int size, int origin) {
    const Replay::Move& move = round.moves[index];
    const auto& mistake = move.review.mistake;
    if (!mistake || mistake->better.empty()) {
        return std::nullopt;
    }
    const std::string tag = lettered_tag(mistake->better.front(), size, origin);
    if (!mistake->after) {  // the move itself hasn't been proved worse
        return fmt::format("move {}: {} had a forced win at {}{}", index + 1, name_of(move.symbol),
                           better_text(mistake->better, size, origin), tag);
    }
    const char* if_not_won = mistake->before ? "holds the tie" : "holds out longer";
    return fmt::format("move {}: {} at {} {}; {} {}{}", index + 1, name_of(move.symbol),
                       cell_text(move.cell, origin),
                       mistake->after == Prospect::loss ? "loses" : "throws away the win",
                       better_text(mistake->better, size, origin),
                       mistake->before == Prospect::win ? "wins" : if_not_won, tag);
}

// " (3.2 s)"
std::string time_tag(const Replay::Move& move) {
    if (move.opening) {
        return " (opening)";
    }
    return move.ms ? fmt::format(" ({:.1f} s)", *move.ms / 1000.0) : "";
}

State state_at(const Replay& replay, std::size_t round, std::size_t moves) {
    const Replay::Round& played = replay.rounds[round];
    const Settings& settings = replay.about.settings;
    State state{.settings = settings, .round = played.number, .ply = static_cast<int>(moves)};
    state.show(played.game_after(moves, settings).value_or(Game(settings)));
    state.turn.reset();  // nobody is waited for
    if (moves == played.moves.size()) {
        state.result = played.result;
        state.match_result = played.number == replay.rounds_played ? replay.about.match_result : std::nullopt;
    }
    for (const int seat : {0, 1}) {
        const Contestant& player = replay.about.players[seat];
        const auto won = [&](const Replay::Round& earlier) {
            return earlier.result.outcome.winner == player.symbol;
        };
        const auto score = std::ranges::count_if(replay.rounds.begin(),
                                                 replay.rounds.begin() + round + (state.result ? 1 : 0), won);
        state.players[seat] = {player.name, player.symbol, static_cast<int>(score), true};
    }
    return state;
}

}  // namespace

MatchScreen replay_screen(const Replay& replay, std::size_t round, std::size_t moves, int origin) {
    const Replay::Round& played = replay.rounds[round];
    MatchScreen screen = match_screen(nullptr, state_at(replay, round, moves), "", origin);
    screen.is_new_game = false;
    screen.is_replay = true;
    screen.progress = fmt::format("move {} of {}", moves, played.moves.size());
    screen.moves_made = moves;
    if (moves > 0) {
        screen.rules.clear();
    }
    for (const Replay::Move& move : played.moves) {
        screen.moves.push_back(fmt::format("{}. {}{}", screen.moves.size() + 1,
                                           cell_name(move.cell, replay.about.settings.size, origin),
                                           time_tag(move)));
    }
    if (moves > 0 && !screen.notes.empty()) {
        screen.notes.front().text += time_tag(played.moves[moves - 1]);
    }
    const std::size_t marks_that_stay =
        replay.about.settings.variant == Variant::vanishing ? vanishing::max_marks : moves;
    for (std::size_t index = 0; index < moves; ++index) {
        if (auto remark = remark_on(played, index, replay.about.settings.size, origin)) {
            screen.review.push_back(std::move(*remark));
        }
        if (const auto& mistake = played.moves[index].review.mistake;
            mistake && mistake->after && moves - index <= marks_that_stay) {
            screen.mistakes.push_back(played.moves[index].cell);
        }
    }
    if (screen.review.empty() && moves == played.moves.size()) {
        const bool is_exact = std::ranges::all_of(
            played.moves, [](const auto& move) { return move.review.blunder.has_value(); });
        screen.review.emplace_back(is_exact ? "No move threw away a win or a tie."
                                            : "The review could prove no mistake.");
    }
    return screen;
}

}  // namespace ttt
