#pragma once

#include <functional>

#include "client/console/dialogs/console/console.hpp"
#include "client/console/dialogs/context.hpp"

namespace ttt::client {

// Shows a tournament's live page, where its entrants wait and its organiser runs it.
void attend_tournament(DialogContext& context, const std::string& code);

// Joins the tournament, and then attends it. Terms that could cost a rating before they are read are shown
// first. Returns false if there is no such tournament.
bool enter_tournament(DialogContext& context, const std::string& code);

// Leaves a match's last screen up for long enough to be read.
void linger_on_result(DialogContext& context);

// Makes a tournament in a few questions, and then attends it.
void make_tournament(DialogContext& context);

// Carries out `start`, `add`, `remove`, `judge` or `end`, and asks for what the detail after it doesn't say.
void organise(DialogContext& context, const TournamentEntry& about, const std::string& word,
              const std::string& detail);

std::optional<PairingEntry> find_pairing(ClientSession& session, const std::string& code, int number);

// Tells the player of any error. The change itself shows on the tournament's page.
void change_tournament(DialogContext& context, const Request& request);

// `project_tournament` and `relay_tournament` follow a tournament to its end without signing in. They throw
// if the server refuses.

// Shows the standings and, on a full screen, the boards.
void project_tournament(Console& console, const std::string& code);

// Passes on the tournament, with all its standings, as it changes.
void relay_tournament(Console& console, const std::string& code,
                      const std::function<void(const Message&)>& take);

}  // namespace ttt::client
