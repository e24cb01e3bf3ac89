#pragma once

#include "tests/support/memory_backend.hpp"

// The promises, as checks that throw.
namespace ttt::server {

// Every move and result in a state that someone has been told is stored.
void audit_told_state(const State& state, Backend& backend);

// The running totals equal a recount of the stored rounds, and every match has ended.
void audit_final_totals(MemoryBackend& backend);

// No streak, and no record against the computer, has more wins than were made without help or a set position.
void audit_records(MemoryBackend& backend);

// On 3x3, the verdict on a first move is that of a brute force.
void audit_verdict(const request::Solve& solve, const PuzzleVerdict& verdict, const PosedPuzzle& puzzle);

// Each of a player's puzzles is a move that they made themselves.
void audit_own_puzzles(MemoryBackend& backend);

// Another back end that was given the same transactions answers the same.
void audit_twin(MemoryBackend& backend, Backend& twin);

}  // namespace ttt::server
