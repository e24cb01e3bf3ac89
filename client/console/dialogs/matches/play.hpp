#pragma once

#include "client/console/dialogs/context.hpp"

// Each of these asks what it needs, and then plays one match if it comes about.
namespace ttt::client {

void play_if_any(DialogContext& context, const std::optional<State>& state);
void play(DialogContext& context, const Request& request);

void play_online(DialogContext& context);
void play_computer(DialogContext& context);
void play_guest(DialogContext& context);
void challenge(DialogContext& context, const std::string& name);
void resume_paused(DialogContext& context);

// Shows them, and asks unless the answers come from a pipe.
bool agree_to_terms(DialogContext& context, const Page& terms);

// A tournament's code works here too.
void play_friend(DialogContext& context);

}  // namespace ttt::client
