#pragma once

#include "client/console/dialogs/context.hpp"

namespace ttt::client {

// Empty if the player goes back.
std::string ask_secret(DialogContext& context, const std::string& question);

// At a terminal it is asked twice. Nothing if the player goes back.
std::optional<std::string> choose_password(DialogContext& context, const std::string& question);

void change_password(DialogContext& context);

// To a visitor who is known by a key, once.
void offer_password(DialogContext& context);

// For a keyless visitor who has just come by a recovery code.
void offer_password_for_code(DialogContext& context);

}  // namespace ttt::client
