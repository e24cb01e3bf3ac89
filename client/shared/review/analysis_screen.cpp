#include <algorithm>

#include <fmt/core.h>

#include "client/shared/pages/match_pages.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/pages/variants.hpp"
#include "client/shared/review/reasons.hpp"
#include "client/shared/review/remarks.hpp"
#include "client/shared/review/review_pages.hpp"

namespace ttt::client {
namespace {

// How the position after that many moves stands for the side, if it is known.
std::optional<Analysis> standing_of(const Exploration& exploration, std::size_t moves, Symbol side) {
    const Game& game = exploration.game;
    Analysis standing;
    if (const auto& outcome = game.outcome(); outcome && moves == game.moves().size()) {
        standing.prove(prospect_for(side, *outcome));
        return standing;
    }
    if (!exploration.analyses.contains(moves)) {
        return std::nullopt;
    }
    standing = exploration.analyses.at(moves);
    const bool is_mover = ((game.moves().size() - moves) % 2 == 0) == (side == game.mover());
    if (!is_mover) {
        standing.score = 1 - standing.score;
        standing.outcome = for_the_other(standing.outcome);
    }
    return standing;
}

// Whether the last move stands in place of the one that is being retried.
bool is_another_try(const Exploration& exploration) {
    const std::vector<Position>& moves = exploration.game.moves();
    return moves.size() == exploration.retried.size() &&
           std::ranges::mismatch(moves, exploration.retried).in1 == moves.end() - 1;
}

// What the last move did to its maker's chances.
std::string last_move_text(const Exploration& exploration, const CellNames& names) {
    constexpr double least_fall = 0.1;
    const Game& game = exploration.game;
    const std::size_t made = game.moves().size();
    const Position move = game.moves().back();
    const Game earlier = game.rewound_to(made - 1);
    const Symbol maker = other(game.mover());
    std::string text = fmt::format("{} at {}", name_of(maker), names.short_name(move));
    const auto before = standing_of(exploration, made - 1, maker);
    const auto after = standing_of(exploration, made, maker);
    if (!before || !after) {
        return text + '.';
    }
    // Two searches can differ by more than a move does, so the computer's own choice is never blamed.
    const bool is_advised =
        exploration.analyses.at(made - 1).best == move || exploration.advised == game.moves();
    const bool is_proved = before->outcome && after->outcome;
    const bool is_as_good =
        is_proved ? before->outcome == after->outcome && before->outcome != Prospect::loss : is_advised;
    text.insert(0, is_another_try(exploration) && is_as_good && !missed_win(earlier, move) ? "Right! " : "");
    if (is_advised && !is_proved) {
        return text + ", as the computer would play.";
    }
    const std::string had = standing_text(before->score, before->outcome);
    const std::string has = standing_text(after->score, after->outcome);
    text += had == has ? fmt::format(": still {}.", has) : fmt::format(": from {} to {}.", had, has);
    if (before->score - after->score >= least_fall || missed_win(earlier, move)) {
        const std::string reason = why_bad(earlier, move, names);
        text += reason.empty() ? "" : ' ' + reason;
    }
    return text;
}

}  // namespace

MatchScreen study_screen(const Game& game, const std::string& title, const Wording& wording) {
    const std::size_t made = game.moves().size();
    MatchScreen screen{.title = title,
                       .subtitle = board_name(game.settings().category()),
                       .state = {.settings = game.settings(), .ply = static_cast<int>(made)},
                       .wording = wording,
                       .is_own_turn = !game.outcome(),
                       .is_replay = true,
                       .round_label = title,
                       .progress = fmt::format("move {}", made)};
    screen.state.players = {{{"", Symbol::x, 0, true}, {"", Symbol::o, 0, true}}};
    screen.state.show(game);
    screen.moves = numbered_moves(game.moves(), screen.cell_names());
    return screen;
}

MatchScreen analysis_screen(const Exploration& exploration, const Wording& wording) {
    const Game& game = exploration.game;
    const std::size_t made = game.moves().size();
    MatchScreen screen = study_screen(game, "Analysis", wording);
    const CellNames names = screen.cell_names();
    for (std::size_t moves = 0; moves <= made; ++moves) {
        if (const auto standing = standing_of(exploration, moves, Symbol::x)) {
            screen.scores.push_back({moves, standing->score});
        }
    }
    if (made > 0) {
        screen.notes.push_back({last_move_text(exploration, names)});
    }
    if (const auto& outcome = game.outcome()) {
        screen.notes.push_back(
            {outcome->winner ? fmt::format("{} wins.", name_of(*outcome->winner)) : "It's a tie."});
    } else if (exploration.analyses.contains(made) && !exploration.hides_best) {
        const Analysis& analysis = exploration.analyses.at(made);
        screen.best_line = {analysis.line, game.mover()};
        screen.notes.push_back(
            {analysis_text(analysis, game.mover(), names) + (wording.is_full_screen ? "." : "")});
    } else {
        screen.notes.push_back({fmt::format(
            "{} {}{}.", exploration.hides_best ? "Find a better move for" : "The next move is for",
            name_of(game.mover()), turn_detail(screen.state, wording.origin))});
    }
    return screen;
}

}  // namespace ttt::client
