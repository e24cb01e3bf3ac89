#pragma once

#include "client/console/dialogs/context.hpp"

namespace ttt::client {

// Makes a tournament in a few questions, and then attends it.
void make_tournament(DialogContext& context);

// Carries out `start`, `add`, `remove`, `judge` or `end`, and asks for what the detail after it doesn't say.
void organise(DialogContext& context, const TournamentEntry& about, const std::string& word,
              const std::string& detail);

std::optional<PairingEntry> find_pairing(Session& session, const std::string& code, int number);

// Tells the player of a refusal. The change itself shows on the tournament's page.
void change_tournament(DialogContext& context, const Request& request);

}  // namespace ttt::client
