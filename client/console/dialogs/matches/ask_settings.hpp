#pragma once

#include "client/console/dialogs/context.hpp"

namespace ttt::client {

// Asks for the variant, the size and the winning length, unless the command line has settled them.
RequestedSettings ask_board(DialogContext& context);

// Asks for the rounds, and then the board. The clock, who starts, an opening and the rating are choices
// beside the boards, so they cost no question.
request::Play ask_match(DialogContext& context, Opponent opponent);

// The same for a tournament's matches. Whether they are rated is among its options.
request::Play ask_tournament_match(DialogContext& context);

// A match as the command line describes it, without what that opponent doesn't allow.
request::Play match_from_flags(const DialogContext& context, Opponent opponent);

Skill ask_skill(Console& console, const std::string& question = "How strong?");

}  // namespace ttt::client
