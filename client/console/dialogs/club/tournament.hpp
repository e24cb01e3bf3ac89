#pragma once

#include "client/console/dialogs/context.hpp"

namespace ttt::client {

// A tournament's page, kept up to date, from which its entrants wait and its organiser runs it.
void attend_tournament(DialogContext& context, const std::string& code);

// Joins it, and then attends. Terms that could cost a rating before they are read are shown first. False if
// there is no such tournament.
bool enter_tournament(DialogContext& context, const std::string& code);

// Leaves a match's last screen up for long enough to be read.
void linger_on_result(DialogContext& context);

}  // namespace ttt::client
