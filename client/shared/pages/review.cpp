#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "client/shared/pages/match_pages.hpp"
#include "client/shared/pages/notation.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/game/game.hpp"

namespace ttt::client {
namespace {

// On the classic board, equally good cells of one kind are named by their kind, such as "a corner".
std::string better_text(const std::vector<Position>& better, const CellNames& names) {
    const auto is_every = [&](std::size_t count, int middles) {
        const auto is_of_kind = [&](Position cell) { return (cell.row % 2) + (cell.col % 2) == middles; };
        return names.settings.size == 3 && better.size() == count && std::ranges::all_of(better, is_of_kind);
    };
    if (is_every(4, 0)) {
        return "a corner";
    }
    if (is_every(4, 1)) {
        return "an edge";
    }
    return is_every(1, 2) ? "the centre" : names.in_sentence(better.front());
}

std::optional<std::string> proved_remark(const ReplayRound& round, std::size_t index,
                                         const CellNames& names) {
    const ReplayMove& move = round.moves[index];
    const auto& mistake = move.review.mistake;
    if (!mistake || mistake->better.empty()) {
        return std::nullopt;
    }
    const std::string tag = names.tag(mistake->better.front());
    if (!mistake->after) {  // the move itself hasn't been proved worse
        return fmt::format("move {}: {} had a forced win at {}{}", index + 1, name_of(move.symbol),
                           better_text(mistake->better, names), tag);
    }
    if (!mistake->before && index > 0 && round.moves[index - 1].review.score == 1.0) {
        return fmt::format("move {}: {} was already lost, but {} holds out longer{}", index + 1,
                           name_of(move.symbol), better_text(mistake->better, names), tag);
    }
    const char* if_not_won = mistake->before ? "holds the tie" : "holds out longer";
    return fmt::format(
        "move {}: {} at {} {}; {} {}{}", index + 1, name_of(move.symbol), names.in_sentence(move.cell),
        mistake->after == Prospect::loss ? "loses" : "throws away the win",
        better_text(mistake->better, names), mistake->before == Prospect::win ? "wins" : if_not_won, tag);
}

// ". Line: h8 i9 j10", or nothing for a line that is only its first move.
std::string line_tag(const std::vector<Position>& line, const CellNames& names) {
    std::string text = ". Line:";
    for (const Position cell : line) {
        text += ' ';
        text += names.short_name(cell);
    }
    return line.size() > 1 ? text : "";
}

std::string standing_text(double score, std::optional<Prospect> proved) {
    constexpr std::array certainties{"a forced loss", "a tie with best play", "a forced win"};
    return proved ? certainties.at(static_cast<std::size_t>(*proved))
                  : fmt::format("about {:.0f}%", std::clamp(100 * score, 1.0, 99.0));
}

std::optional<std::string> remark_on(const ReplayRound& round, std::size_t index, const CellNames& names) {
    const ReplayMove& move = round.moves[index];
    auto proved = proved_remark(round, index, names);
    if (!move.review.turning) {
        return proved;
    }
    const Turning& turning = *move.review.turning;
    std::string remark = proved.value_or(
        fmt::format("move {}: {} at {} seems a mistake; {} looks better{}", index + 1, name_of(move.symbol),
                    names.in_sentence(move.cell), names.in_sentence(turning.line.front()),
                    names.tag(turning.line.front())));
    if (!turning.proved_before || !turning.proved_after) {
        remark += fmt::format(". {}'s chances fell from {} to {}", name_of(move.symbol),
                              standing_text(turning.before, turning.proved_before),
                              standing_text(move.review.score.value_or(0), turning.proved_after));
    }
    return remark + line_tag(turning.line, names);
}

std::vector<ScorePoint> scores_of(const ReplayRound& round) {
    std::vector<ScorePoint> points;
    points.reserve(round.moves.size());
    for (const ReplayMove& move : round.moves) {
        const auto& score = move.review.score;
        points.push_back({points.size() + 1, score && move.symbol == Symbol::o ? 1 - *score : score,
                          move.review.turning.has_value()});
    }
    return points;
}

const char* verdict_without_remarks(const ReplayRound& round) {
    const auto all_have = [&](auto MoveReview::* part) {
        return std::ranges::all_of(round.moves,
                                   [&](const ReplayMove& move) { return (move.review.*part).has_value(); });
    };
    if (all_have(&MoveReview::blunder)) {
        return "No move threw away a win or a tie.";
    }
    return all_have(&MoveReview::score) ? "By the computer's estimates, no move gave much away."
                                        : "The review could prove no mistake.";
}

bool was_won_throughout(const ReplayRound& round) {
    return !round.moves.empty() && std::ranges::all_of(round.moves, [&](const ReplayMove& move) {
        return move.review.score == (move.symbol == round.moves.front().symbol ? 1.0 : 0.0);
    });
}

// " (3.2 s)"
std::string time_tag(const ReplayMove& move) {
    if (move.opening) {
        return " (opening)";
    }
    return move.ms ? fmt::format(" ({:.1f} s)", *move.ms / 1000.0) : "";
}

State state_at(const Replay& replay, std::size_t round, std::size_t moves) {
    const ReplayRound& played = replay.rounds[round];
    const Settings& settings = replay.about.settings;
    State state{.round = played.number, .settings = settings, .ply = static_cast<int>(moves)};
    state.show(played.game_after(moves, settings).value_or(Game(settings)));
    state.turn.reset();  // nobody is waited for
    if (moves == played.moves.size()) {
        state.result = played.result;
        state.match_result = played.number == replay.rounds_played ? replay.about.match_result : std::nullopt;
    }
    for (const int seat : {0, 1}) {
        const Contestant& player = replay.about.players[seat];
        const auto won = [&](const ReplayRound& earlier) {
            return earlier.result.outcome.winner == player.symbol;
        };
        const auto score = std::ranges::count_if(replay.rounds.begin(),
                                                 replay.rounds.begin() + round + (state.result ? 1 : 0), won);
        state.players[seat] = {player.name, player.symbol, static_cast<int>(score), true};
    }
    return state;
}

}  // namespace

MatchScreen replay_screen(const Replay& replay, std::size_t round, std::size_t moves,
                          const Wording& wording) {
    const ReplayRound& played = replay.rounds[round];
    MatchScreen screen = match_screen(nullptr, state_at(replay, round, moves), "", wording);
    const CellNames names = screen.cell_names();
    screen.result_card.reset();
    screen.is_new_game = false;
    screen.is_replay = true;
    screen.progress = fmt::format("move {} of {}", moves, played.moves.size());
    screen.moves_made = moves;
    screen.scores = scores_of(played);
    if (moves > 0) {
        screen.rules.clear();
    }
    for (const ReplayMove& move : played.moves) {
        screen.moves.push_back(
            fmt::format("{}. {}{}", screen.moves.size() + 1, names.short_name(move.cell), time_tag(move)));
    }
    if (moves > 0 && !screen.notes.empty()) {
        screen.notes.front().text += time_tag(played.moves[moves - 1]);
    }
    const std::size_t marks_that_stay =
        replay.about.settings.traits().has_fading_marks() ? replay.about.settings.traits().max_marks : moves;
    for (std::size_t index = 0; index < moves; ++index) {
        if (auto remark = remark_on(played, index, names)) {
            screen.review.push_back(std::move(*remark));
        }
        if (const auto& mistake = played.moves[index].review.mistake;
            mistake && mistake->after && moves - index <= marks_that_stay) {
            screen.mistakes.push_back(played.moves[index].cell);
        }
    }
    if (screen.review.empty() && moves == played.moves.size()) {
        screen.review.emplace_back(verdict_without_remarks(played));
    }
    if (moves == played.moves.size() && was_won_throughout(played)) {
        screen.review.push_back(
            fmt::format("{} had a forced win from the first move.", name_of(played.moves.front().symbol)));
    }
    return screen;
}

Page review_page(const Replay& replay, std::size_t round, const Wording& wording) {
    const MatchScreen end = replay_screen(replay, round, replay.rounds[round].moves.size(), wording);
    Page page{.is_over_board = true};
    for (const auto& lines : {score_graph(end.scores), end.review}) {
        page.blocks.insert(page.blocks.end(), lines.begin(), lines.end());
    }
    if (wording.is_full_screen) {
        page.blocks.emplace_back("");
        std::ranges::move(moves_page(end).blocks, std::back_inserter(page.blocks));
    } else if (std::ranges::any_of(end.scores, &ScorePoint::is_turning)) {
        page.blocks.emplace_back("To try one of those again, go to the move before it, and type play.");
    }
    return page;
}

std::optional<std::string> turning_text(const ReplayRound& round, const CellNames& names) {
    const auto loss = [](const ReplayMove& move) {
        const auto& turning = move.review.turning;
        return turning && !turning->line.empty() ? turning->before - move.review.score.value_or(0) : 0.0;
    };
    const auto worst = std::ranges::max_element(round.moves, {}, loss);
    if (worst == round.moves.end() || !worst->review.turning || loss(*worst) <= 0) {
        return std::nullopt;
    }
    const Turning& turning = worst->review.turning.value_or(Turning());
    return fmt::format("It turned at move {}: {} played {}, and {} {} better.",
                       worst - round.moves.begin() + 1, name_of(worst->symbol), names.short_name(worst->cell),
                       names.short_name(turning.line.front()),
                       turning.proved_before && turning.proved_after ? "was" : "looks");
}

std::string analysis_text(const Analysis& analysis, Symbol mover, const CellNames& names) {
    constexpr std::array certainties{"though every move loses to best play", "which ties with best play",
                                     "which wins by force"};
    return fmt::format("{} for {}: {}{}, {}{}", analysis.outcome ? "Best" : "Likely best", name_of(mover),
                       names.in_sentence(analysis.best), names.tag(analysis.best),
                       analysis.outcome ? certainties.at(static_cast<std::size_t>(*analysis.outcome))
                                        : "with chances of " + standing_text(analysis.score, std::nullopt),
                       line_tag(analysis.line, names));
}

}  // namespace ttt::client
