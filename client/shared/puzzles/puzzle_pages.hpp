#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/shared/pages/screens.hpp"
#include "protocol/puzzles.hpp"

// A puzzle's screen, and a player's progress.
namespace ttt::client {

// One try at a puzzle.
struct Attempt {
    PosedPuzzle puzzle;
    PuzzleSource source = PuzzleSource::mine;
    std::vector<Position> moves;  // the right ones so far, with their replies
    std::optional<Position> wrong_move;
    std::vector<Position> answer;  // known once the player has gone wrong or given up
    bool shows_answer = false;
    bool is_solved = false;
    std::vector<Position> continuation;  // how a win that is solved before its end may go on
    std::string consequence;             // of the puzzle's first verdict: "It comes back tomorrow."

    bool is_over() const { return is_solved || !answer.empty(); }
    // The position after `moves`.
    Game game() const { return puzzle.game().value_or(Game()).after(moves).value_or(Game()); }
};

MatchScreen puzzle_screen(const Attempt& attempt, const Wording& wording);

// What the player has done on that board, which may be nothing.
BoardProgress progress_on(const PlayerProgress& progress, Category board);

// "3 mistakes to retry", "none is due; 2 will come back"
std::string mistakes_text(const PlayerProgress& progress);

Page progress_page(const PlayerProgress& progress, const Wording& wording);

}  // namespace ttt::client
