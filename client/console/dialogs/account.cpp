#include "client/console/dialogs/context.hpp"
#include "client/shared/identity/trust.hpp"

namespace ttt::client {

Account::Account(Console& console, Keyring keyring, std::optional<std::string> phrase)
    : invite(std::move(phrase)), console_(console), keyring_(std::move(keyring)) {
    const auto saving = [this](const auto& save) { try_to_save(save); };
    const Peer& peer = console.session().peer();
    const auto& visit = console.visit();
    server_ = visit ? recognise_for_visitor(peer, KnownKeys(visit->keys_folder), keyring_, saving)
                    : recognise(peer, KnownKeys::of_this_computer(), keyring_, saving);
}

void Account::try_to_save(const std::function<void()>& save) try {
    save();
} catch (const std::runtime_error& failure) {
    if (!std::exchange(has_warned_of_files_, true)) {
        console_.view().tell("Warning: " + printable(failure.what()) +
                             ". You can play, but this computer won't remember it.");
    }
}

void Account::save_identity() {
    if (!identity.token.empty()) {
        try_to_save([this] { keyring_.save(identity); });
    }
}

Identity Account::bind(const Identity& saved, const Identity& approved) {
    Identity bound = bound_to(approved, console_.session().peer());
    if (bound != saved) {
        try_to_save([&] { keyring_.save(bound); });
    }
    return bound;
}

}  // namespace ttt::client
