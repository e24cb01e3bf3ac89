#include <algorithm>

#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/dialogs.hpp"
#include "client/shared/identity/trust.hpp"

namespace ttt::client {
namespace {

constexpr std::size_t max_tokens_to_try = 10;

// The likeliest identity comes first.
std::vector<Identity> identities_to_try(DialogContext& context, const std::optional<std::string>& name) {
    const Peer& peer = context.session().peer();
    std::vector<Identity> identities = context.account.keyring().identities_on(context.account.server());
    std::erase_if(identities, [&](const Identity& identity) {
        return validate_key(identity, peer) ||
               (!context.console.visit() && !unapproved_addresses(identity, peer).empty());
    });
    std::vector<Name> usual = context.account.names();
    if (name) {
        usual.insert(usual.begin(), {*name, name_key(*name)});
    }
    std::ranges::stable_sort(identities, {}, [&](const Identity& identity) {
        return std::ranges::find(usual, identity.name.key, &Name::key) - usual.begin();
    });
    identities.resize(std::min(identities.size(), max_tokens_to_try));
    return identities;
}

}  // namespace

MaybeError get_admitted(DialogContext& context, const std::optional<std::string>& name, bool may_ask) {
    ClientSession& session = context.session();
    Error error{ErrorCode::invite_required,
                "This server is only for its members, and those who have its invite phrase."};
    for (const Identity& identity : identities_to_try(context, name)) {
        context.account.bind(identity, identity);
        if (!session.admit({.name = identity.name.text, .token = identity.token})) {
            return std::nullopt;
        }
        error.message =
            "This server no longer takes the token that is saved here, so it wants its invite phrase.";
    }
    return admit_by_phrase(context, error, may_ask);
}

MaybeError admit_by_phrase(DialogContext& context, Error error, bool may_ask) {
    while (true) {
        if (context.account.invite) {
            auto wrong = context.session().admit({.invite = context.account.invite});
            if (!wrong || wrong->code != ErrorCode::invite_required) {
                return wrong;
            }
            error = *wrong;
        }
        if (auto last = ask_for_invite(context, error, may_ask)) {
            return last;
        }
    }
}

MaybeError ask_for_invite(DialogContext& context, const Error& error, bool may_ask) {
    if (!may_ask) {
        return Error{ErrorCode::invite_required, error.message + " Give it with --invite."};
    }
    context.view().tell(error.message);
    context.account.invite =
        ask_verbatim(context.console, {.question = "Invite phrase, or Enter to go back", .escape = "cancel"});
    if (context.account.invite == "") {
        context.account.invite.reset();
        return Error{ErrorCode::invite_required, "Ask whoever runs the server for its invite phrase."};
    }
    return std::nullopt;
}

}  // namespace ttt::client
