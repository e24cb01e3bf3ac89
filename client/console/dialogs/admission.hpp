#pragma once

#include "client/console/dialogs/context.hpp"

namespace ttt::client {

// Lets the session read on a closed server without signing in, which would end the player's session in
// another window. It tries the saved tokens, and then the invite phrase.
MaybeError get_admitted(DialogContext& context, const std::optional<std::string>& name, bool may_ask);

// `refusal` says why the phrase is wanted.
MaybeError admit_by_phrase(DialogContext& context, Error error, bool may_ask);

// After a refusal for want of the phrase. Nothing once the context has another to try.
MaybeError ask_for_invite(DialogContext& context, const Error& error, bool may_ask);

}  // namespace ttt::client
