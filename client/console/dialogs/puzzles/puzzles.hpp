#pragma once

#include "client/console/dialogs/context.hpp"

namespace ttt::client {

// Poses one puzzle after another, until the player goes back. The daily one is followed by others on its
// board. The error says why there is no further puzzle.
MaybeError solve_puzzles(DialogContext& context, request::Puzzle wanted);

// Like `solve_puzzles`, and tells the player of the error.
void offer_puzzles(DialogContext& context, const request::Puzzle& wanted);

// Plain mode's way to the puzzles, and to the player's progress.
void choose_puzzles(DialogContext& context);
void show_progress(DialogContext& context);

}  // namespace ttt::client
