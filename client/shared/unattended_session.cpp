#include "client/shared/unattended_session.hpp"

#include <fmt/format.h>

#include "client/shared/connection/endings.hpp"
#include "client/shared/identity/presenting.hpp"
#include "client/shared/identity/trust.hpp"
#include "common/system/crypto.hpp"
#include "common/text.hpp"
#include "common/token.hpp"

namespace ttt::client {

MaybeError UnattendedSession::sign_in(const Keyring& keyring, const Name& name,
                                      const std::optional<std::string>& invite) {
    const Peer& peer = session_.peer();
    const std::string server = recognise(peer, KnownKeys::of_this_computer(), keyring,
                                         [this](const auto& save) { try_to_save(save); });
    const auto known = keyring.find(server, name);
    auto lock = keyring.lock(server, known ? known->name : name);
    if (!lock) {
        return Error{ErrorCode::name_taken, "That name is playing in another window on this computer."};
    }
    const auto saved = keyring.find(server, name);  // read again under the lock
    identity_ =
        saved ? bound_to(*saved, peer) : new_identity(peer, server, name, SecureRandom().code(token_length));
    if (const auto error = validate_key(identity_, peer)) {
        return Error{ErrorCode::not_allowed, error->message};
    }
    if (const auto unapproved = unapproved_addresses(saved.value_or(identity_), peer); !unapproved.empty()) {
        return Error{
            ErrorCode::not_allowed,
            fmt::format("Its token was made for this server at another address, so it wasn't sent to {}.",
                        fmt::join(unapproved, ","))};
    }
    if (saved && identity_ != saved) {
        try_to_save([&] { keyring.save(identity_); });
    }
    const auto reply = present(keyring, identity_, !saved, [&] {
        return session_.sign_in({identity_.name.text, identity_.token, invite});
    });
    if (reply) {
        name_lock_ = std::move(*lock);
        follow_name(keyring);
        session_.when_renamed([this, keyring] { follow_name(keyring); });
        return std::nullopt;
    }
    Error error = reply.error();
    error.message += error.code == ErrorCode::invite_required ? " Give it with --invite." : "";
    return error;
}

void UnattendedSession::follow_name(const Keyring& keyring) {
    const auto name = parse_name(session_.welcome().name);
    if (name && name->key != identity_.name.key) {
        tell_(fmt::format("The host has renamed {} to {}.", identity_.name.text, name->text));
        try_to_save([&] {
            keyring.rename(identity_, *name);
            name_lock_ = keyring.lock(identity_.server, *name).value_or(Descriptor());
        });
    }
}

void UnattendedSession::try_to_save(const std::function<void()>& save) try {
    save();
} catch (const std::runtime_error& failure) {
    tell_("Warning: " + printable(failure.what()) + ".");
}

void UnattendedSession::wait_to_reconnect(Instant deadline) {
    while (SteadyClock::now() < deadline) {
        wait(deadline);
    }
}

void UnattendedSession::wait(Instant deadline) {
    if (loop_.wait(deadline, false).was_interrupted) {
        throw Quit();
    }
}

}  // namespace ttt::client
