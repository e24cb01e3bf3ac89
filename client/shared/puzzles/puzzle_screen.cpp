#include <algorithm>

#include <fmt/format.h>

#include "client/shared/pages/variants.hpp"
#include "client/shared/puzzles/puzzle_pages.hpp"
#include "client/shared/review/reasons.hpp"
#include "client/shared/review/review_pages.hpp"

namespace ttt::client {
namespace {

std::string followed_by(const std::string& sentence, const std::string& more) {
    return more.empty() ? sentence : sentence + ' ' + more;
}

const char* title_of(PuzzleSource source) {
    if (source == PuzzleSource::mine) {
        return "Your mistake";
    }
    return source == PuzzleSource::daily ? "Daily puzzle" : "Puzzle";
}

// The player's move that many plies from the end, which was right.
std::string praise(const Game& game, std::size_t plies_back, const CellNames& names) {
    const std::size_t index = game.moves().size() - plies_back;
    const Position move = game.moves()[index];
    return followed_by(names.short_name(move) + " is right.", why_good(game.rewound_to(index), move));
}

std::vector<std::string> task_notes(const Attempt& attempt, const Game& game, const MatchScreen& screen) {
    const CellNames names = screen.cell_names();
    std::vector<std::string> notes;
    if (!attempt.moves.empty()) {
        notes.push_back(fmt::format("{} {} answers at {}.", praise(game, 2, names),
                                    name_of(other(game.mover())), names.short_name(game.moves().back())));
    } else if (const auto& played = attempt.puzzle.played) {
        notes.push_back(fmt::format("In your game you played {} here.", names.short_name(*played)));
    }
    const std::string task =
        fmt::format("Find a move for {} that {}.", name_of(game.mover()),
                    attempt.puzzle.goal == Goal::win ? "wins the game" : "doesn't lose the game");
    notes.push_back(followed_by(
        task, has_open_small_board(screen.state) ? "Play in " + where_to_play(screen.state) + "." : ""));
    return notes;
}

std::string solved_text(const Game& game, Goal goal) {
    const std::string_view solver = name_of(other(game.mover()));
    if (goal == Goal::win) {
        return fmt::format("Solved: {} {}.", solver, game.outcome() ? "has won" : "now wins by force");
    }
    return fmt::format("Solved: {} holds the tie.", solver);
}

std::string answer_text(const Game& game, const std::vector<Position>& answer, const CellNames& names) {
    constexpr std::size_t most_named = 3;
    std::vector<std::string> others;
    for (std::size_t index = 1; index < std::min(answer.size(), 1 + most_named); ++index) {
        others.push_back(names.short_name(answer[index]));
    }
    const std::string first = followed_by("The answer is " + names.short_name(answer.front()) + ".",
                                          why_good(game, answer.front()));
    return others.empty() ? first
                          : fmt::format("{} Also right: {}{}.", first, fmt::join(others, "; "),
                                        answer.size() > 1 + most_named ? ", and more" : "");
}

}  // namespace

MatchScreen puzzle_screen(const Attempt& attempt, const Wording& wording) {
    const PosedPuzzle& puzzle = attempt.puzzle;
    const Game game = attempt.game();
    const std::optional<Position> wrong = attempt.shows_answer ? std::nullopt : attempt.wrong_move;
    const Game shown = wrong ? game.with(*wrong) : game;
    const std::string origin = puzzle.difficulty
                                   ? fmt::format("difficulty {} of {}", *puzzle.difficulty, max_puzzle_level)
                                   : fmt::format("move {} of your game", puzzle.moves.size() + 1);
    MatchScreen screen = study_screen(shown, title_of(attempt.source), wording);
    screen.progress = origin;
    screen.is_own_turn = !attempt.is_over();
    screen.state.turn = attempt.is_over() ? std::nullopt : screen.state.turn;
    screen.own_seat = static_cast<int>(game.rewound_to(puzzle.moves.size()).mover());

    const CellNames names = screen.cell_names();
    std::vector<std::string> notes;
    if (wrong) {
        screen.mistakes = {*wrong};
        notes = {followed_by(
            names.short_name(*wrong) + (puzzle.goal == Goal::win ? " gives the win away." : " loses."),
            why_bad(game, *wrong, names))};
    } else if (attempt.shows_answer) {
        screen.best_line = {{attempt.answer.front()}, game.mover()};
        notes = {answer_text(game, attempt.answer, names)};
    } else if (attempt.is_solved) {
        screen.best_line = {attempt.continuation, game.mover()};
        notes = {praise(game, 1, names),
                 followed_by(solved_text(game, puzzle.goal),
                             attempt.continuation.empty() ? "" : "The numbers show how.")};
    } else {
        notes = task_notes(attempt, game, screen);
        if (attempt.moves.empty() && !game.settings().is_classic() && !game.traits().has_small_boards) {
            screen.rules = rules_of(game.settings().variant).explanation(game.settings().win);
        }
    }
    notes.back() = followed_by(notes.back(), attempt.is_over() ? attempt.consequence : "");
    for (std::string& note : notes) {
        screen.notes.push_back({std::move(note)});
    }
    return screen;
}

}  // namespace ttt::client
