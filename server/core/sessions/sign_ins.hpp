#pragma once

#include "server/core/sessions/guesses.hpp"
#include "server/core/sessions/password_queue.hpp"

namespace ttt::server {

// Past an address's rate limit, a new name waits, and then draws on a reserve. One program that takes name
// after name is then too slow to empty the reserve, so others at its address still get in.
inline constexpr Rate new_name_rate{600, std::chrono::seconds(6)};
inline constexpr Rate reserve_name_rate{256, std::chrono::seconds(2)};
inline constexpr std::chrono::seconds new_name_delay{3};

inline constexpr Rate password_change_rate{10, std::chrono::minutes(1)};

// Takes each `hello` and `admit` to storage, which checks it inside the next transaction, and acts on the
// verdict. A password goes there twice: for the salt, and then as its hash.
class SignIns {
public:
    SignIns(Context& context, Sessions& sessions, Guesses& guesses);

    MaybeError hello(const Session& session, const request::Hello& hello);
    // Admits the session if the phrase is right, and then calls `go_on`.
    void try_phrase(const Session& session, const std::string& phrase,
                    const std::function<MaybeError()>& go_on);

    // The token that came, if the player is to be admitted now. Otherwise this sees to the reply.
    std::optional<std::string> accept(const SignInResult& result);
    void hashed(const Session& session, const std::string& hash);

    // Whatever makes a new player counts against the address's limit on new names.
    bool try_new_name(const Session& session) { return new_names_.try_spend(session.address); }
    Error too_many_names(const Session& session) const;

    void session_ended(const Session& session);
    bool empty() const { return pending_.empty() && pending_by_player_key_.empty() && passwords_.empty(); }

    Instant next_deadline() const {
        return std::min({retries_.next(), delayed_names_.next(), passwords_.next_deadline()});
    }
    void expire(Instant up_to);

private:
    struct Pending {
        SignIn sign_in;
        std::optional<std::string> invite;
        std::string password;
        RateLimiter* paid_from = nullptr;  // charged in advance, so that concurrent sign-ins can't overdraw
        bool is_outdated = false;          // the player's match may have changed since storage read it
    };

    MaybeError admit(const Session& session, const request::Admit& admit);
    MaybeError set_password(Caller caller, const request::Password& change);

    void submit(const Session& session, Pending pending);
    void hash_password(const Session& session, const SignInResult& result);
    void delay_new_name(const Session& session);
    void refuse(ConnectionId connection, Error error);
    Error error_for(const Session& session, const Pending& pending, Verdict verdict);
    Pending remove(ConnectionId connection);

    Context& context_;
    Sessions& sessions_;
    Guesses& guesses_;
    PasswordQueue passwords_{context_.clock};
    RateLimiter new_names_;
    RateLimiter reserve_names_;
    RateLimiter warnings_{context_.clock, {1, std::chrono::minutes(10)}};
    RateLimiter password_changes_{context_.clock, password_change_rate};
    Deadlines<ConnectionId> retries_;
    Deadlines<ConnectionId> delayed_names_;
    std::unordered_map<ConnectionId, Pending> pending_;
    std::unordered_multimap<std::string, ConnectionId> pending_by_player_key_;
};

inline Error name_is_banned() {
    return {ErrorCode::banned, "That name is banned from this server."};
}

}  // namespace ttt::server
