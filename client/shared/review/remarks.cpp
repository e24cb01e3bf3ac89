#include "client/shared/review/remarks.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include <fmt/core.h>

#include "client/shared/review/reasons.hpp"

namespace ttt::client {
namespace {

// A smaller fall of an estimate may be noise.
constexpr double least_slide = 0.15;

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
    const char* if_unproved = move.review.turning ? "looks better" : "holds out longer";
    const char* if_not_won = mistake->before ? "holds the tie" : if_unproved;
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

// ". 1,2 allows a fork at 3,3", which names the move since the better one is named just before.
std::string reason_tag(const Game& game, Position move, const CellNames& names) {
    const std::string reason = why_bad(game, move, names);
    const std::size_t verb = reason.find(' ');
    return reason.empty() ? ""
                          : ". " + names.short_name(move) + reason.substr(verb, reason.size() - verb - 1);
}

// `game` is the position before the move.
std::optional<std::string> judgement_of(const ReplayRound& round, const Game& game, const CellNames& names) {
    const std::size_t index = game.moves().size();
    const ReplayMove& move = round.moves[index];
    auto proved = proved_remark(round, index, names);
    if (!move.review.turning) {
        return proved ? std::optional(*proved + reason_tag(game, move.cell, names)) : std::nullopt;
    }
    const Turning& turning = *move.review.turning;
    std::string remark = proved.value_or(
        fmt::format("move {}: {} at {} seems a mistake; {} looks better{}", index + 1, name_of(move.symbol),
                    names.in_sentence(move.cell), names.in_sentence(turning.line.front()),
                    names.tag(turning.line.front())));
    remark += reason_tag(game, move.cell, names);
    if (!turning.proved_before || !turning.proved_after) {
        remark += fmt::format(". {}'s chances fell from {} to {}", name_of(move.symbol),
                              standing_text(turning.before, turning.proved_before),
                              standing_text(move.review.score.value_or(0), turning.proved_after));
    }
    return remark + line_tag(turning.line, names);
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

// Notes a fall that took several moves, none of which lost enough for a remark of its own.
void add_slides(std::vector<std::string>& remarks, const ReplayRound& round) {
    std::array<std::optional<std::size_t>, 2>
        peaks;  // where each side's score has peaked since its last remark
    const auto score_at = [&](std::size_t index) { return round.moves[index].review.score.value_or(0); };
    for (std::size_t index = 0; index < remarks.size(); ++index) {
        const ReplayMove& move = round.moves[index];
        std::optional<std::size_t>& peak = peaks.at(static_cast<std::size_t>(move.symbol));
        const double score = score_at(index);
        if (move.opening || score <= 0 || score >= 1) {  // a proof has its own remarks
            peak.reset();
        } else if (!peak || !remarks[index].empty() || score >= score_at(*peak)) {
            peak = index;
        } else if (index > *peak + 2 && score_at(*peak) - score >= least_slide) {
            remarks[index] = fmt::format(
                "move {}: {}'s chances have slid from {} at move {} to {}", index + 1, name_of(move.symbol),
                standing_text(score_at(*peak), std::nullopt), *peak + 1, standing_text(score, std::nullopt));
            peak = index;
        }
    }
}

}  // namespace

std::vector<std::string> remarks_on(const ReplayRound& round, const CellNames& names) {
    std::vector<std::string> remarks(round.moves.size());
    Game game = round.game_after(0, names.settings).value_or(Game());
    for (std::size_t index = 0; index < remarks.size() && !game.validate(round.moves[index].cell); ++index) {
        const ReplayMove& move = round.moves[index];
        if (const auto judgement = judgement_of(round, game, names)) {
            remarks[index] = *judgement;
        } else if (const auto win = move.opening ? std::nullopt : missed_win(game, move.cell)) {
            remarks[index] = fmt::format("move {}: {} misses a win at {}{}", index + 1, name_of(move.symbol),
                                         names.in_sentence(*win), names.tag(*win));
        }
        game.play(move.cell);
    }
    add_slides(remarks, round);
    return remarks;
}

std::vector<std::string> summary_of(const ReplayRound& round, const CellNames& names,
                                    std::optional<Symbol> own) {
    const std::vector<std::string> remarks = remarks_on(round, names);
    std::vector<std::string> summary;
    for (const bool are_own : {true, false}) {
        for (std::size_t index = 0; index < remarks.size(); ++index) {
            if (!remarks[index].empty() && (round.moves[index].symbol == own) == are_own) {
                summary.push_back(remarks[index]);
            }
        }
    }
    if (summary.empty()) {
        summary.emplace_back(verdict_without_remarks(round));
    }
    if (was_won_throughout(round)) {
        summary.push_back(
            fmt::format("{} had a forced win from the first move.", name_of(round.moves.front().symbol)));
    }
    return summary;
}

std::optional<std::size_t> turning_move(const ReplayRound& round, std::optional<Symbol> side) {
    const auto weight = [&](const ReplayMove& move) {
        const auto& turning = move.review.turning;
        const double loss =
            turning && !turning->line.empty() ? turning->before - move.review.score.value_or(0) : 0.0;
        const bool is_proved = move.review.mistake && move.review.mistake->after;
        return std::tuple(loss > 0 && move.symbol == side, loss > 0 && is_proved, loss);
    };
    const auto worst = std::ranges::max_element(round.moves, {}, weight);
    return worst != round.moves.end() && std::get<double>(weight(*worst)) > 0
               ? std::optional<std::size_t>(worst - round.moves.begin())
               : std::nullopt;
}

std::optional<std::string> turning_text(const ReplayRound& round, const CellNames& names) {
    const auto winner = round.result.outcome.winner;
    const auto index = turning_move(round, winner ? std::optional(other(*winner)) : std::nullopt);
    if (!index) {
        return std::nullopt;
    }
    const ReplayMove& move = round.moves[*index];
    const Turning turning = move.review.turning.value_or(Turning());
    return fmt::format("It turned at move {}: {} played {}, and {} {} better.", *index + 1,
                       name_of(move.symbol), names.short_name(move.cell),
                       names.short_name(turning.line.front()),
                       turning.proved_before && turning.proved_after ? "was" : "looks");
}

std::string standing_text(double score, std::optional<Prospect> proved) {
    constexpr std::array certainties{"a forced loss", "a tie with best play", "a forced win"};
    return proved ? certainties.at(static_cast<std::size_t>(*proved))
                  : fmt::format("about {:.0f}%", std::clamp(100 * score, 1.0, 99.0));
}

std::string analysis_text(const Analysis& analysis, Symbol mover, const CellNames& names) {
    // The full screen numbers the line on the board, but can't where a cell is used twice.
    const bool is_drawn_whole = names.wording.is_full_screen && !names.settings.traits().has_fading_marks();
    constexpr std::array certainties{"though every move loses to best play", "which ties with best play",
                                     "which wins by force"};
    return fmt::format("{} for {}: {}{}, {}{}", analysis.outcome ? "Best" : "Likely best", name_of(mover),
                       names.in_sentence(analysis.best), names.tag(analysis.best),
                       analysis.outcome ? certainties.at(static_cast<std::size_t>(*analysis.outcome))
                                        : "with chances of " + standing_text(analysis.score, std::nullopt),
                       is_drawn_whole ? "" : line_tag(analysis.line, names));
}

}  // namespace ttt::client
