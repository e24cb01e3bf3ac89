#pragma once

#include <functional>

#include "client/shared/connection/session.hpp"
#include "client/shared/identity/keyring.hpp"
#include "client/shared/tell.hpp"

namespace ttt::client {

// A session with nobody at a keyboard. One thread at a time may use it. Every wait throws `Quit` on Ctrl-C,
// or once `end` has been called.
class UnattendedSession final : private ClientSession::User {
public:
    // Connects, and throws without retrying if that fails. `tell` is called when a connection is lost later,
    // and may throw to give up.
    UnattendedSession(const Addresses& server, const std::string& ca_file, Tell tell)
        : tell_(std::move(tell)), connection_(loop_, server, ca_file), session_(connection_, *this) {}

    ClientSession& session() { return session_; }

    // Uses the token that is saved for the name, or else a new token. Throws if the server's key has changed.
    MaybeError sign_in(const Keyring& keyring, const Name& name, const std::optional<std::string>& invite);

    // Serves the connection without blocking, for a caller that is busy with something else.
    void check_in() { wait(SteadyClock::now()); }

    // Any thread may call this.
    void end() { loop_.end(); }

private:
    void wait_for_reply(Instant deadline) override { wait(deadline); }
    void wait_for_event(Instant deadline) override { wait(deadline); }
    void wait_to_reconnect(Instant deadline) override;
    bool is_attended() const override { return false; }
    bool intercept(const ClientSession& /*session*/, const Message& /*message*/) override { return false; }
    void tell(const std::string& notice) override { tell_(notice); }
    void status_changed(const ClientSession& /*session*/, bool /*is_connected*/) override {}

    void wait(Instant deadline);
    void try_to_save(const std::function<void()>& save);
    void follow_name(const Keyring& keyring);

    Tell tell_;
    EventLoop loop_;
    Connection connection_;
    Identity identity_;
    Descriptor name_lock_;
    ClientSession session_;  // declared last, since it uses the other members as it connects
};

}  // namespace ttt::client
