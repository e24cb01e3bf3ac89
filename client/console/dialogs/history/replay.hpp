#pragma once

#include <functional>
#include <string>

#include "client/console/dialogs/console/console.hpp"

namespace ttt::client {

struct ReplayOptions {
    Wording wording;
    int first_round = 1;
    bool allows_playing = true;     // the player may play on from a move, against the computer
    std::string label;              // names a file's game, in place of the round's number
    bool has_sequel = false;        // another game follows, to which `round` goes on
    bool opens_at_turning = false;  // at the player's worst move, if the review has found one
    std::function<bool(const Message&)>
        on_event;            // as for `ask_choice`; without it, events are kept for later
    std::string first_note;  // shown with the empty board
};

struct ReplayEnd {
    bool was_stopped = false;              // false if the player stepped past the end
    std::optional<request::Play> play_on;  // what the player wants next
};

Error no_such_round(const Replay& replay);

// Lets the player step through an ended match, whose rounds are fetched as they are reached.
Expected<ReplayEnd> step_through(Console& console, const std::string& match, const ReplayOptions& options);

// Lets the player step through a replay that already has all its rounds.
ReplayEnd step_through(Console& console, Replay replay, const ReplayOptions& options);

// Prints the last board with its review, and the moves. `round` counts from 0.
void print_round(View& view, const Replay& replay, std::size_t round, const ReplayOptions& options);

}  // namespace ttt::client
