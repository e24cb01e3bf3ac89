#pragma once

#include "server/core/puzzles/learner.hpp"

// The rules by which puzzles are chosen and counted. `now` is in Unix seconds.
namespace ttt::server {

Expected<PosedPuzzle> choose_puzzle(const Learner& learner, const request::Puzzle& asked, std::int64_t now);

// One of the player's own, or of the server's set. Null if there is none with that id.
const Puzzle* find_puzzle(const Learner& learner, const std::string& id);

// What the verdict changes. Nothing if the puzzle is the player's own and isn't due, or is of the set and has
// been tried today.
std::optional<PuzzleTried> count_verdict(const Name& player, const Learner& learner, const std::string& id,
                                         bool is_correct, std::int64_t now);

PlayerProgress progress_of(const Learner& learner, std::int64_t now);

}  // namespace ttt::server
