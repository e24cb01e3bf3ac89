#pragma once

#include <string>
#include <unordered_map>

#include "server/core/context.hpp"
#include "server/core/deadlines.hpp"
#include "server/core/lobby/lobby.hpp"
#include "server/core/matches/referee.hpp"
#include "server/core/throttle.hpp"

namespace ttt {

inline constexpr Rate new_name_rate{600, std::chrono::seconds(6)};
inline constexpr Rate wrong_guess_rate{30, std::chrono::seconds(2)};
inline constexpr std::chrono::seconds idle_limit{300};
inline constexpr std::chrono::milliseconds guess_delay{500};

// Knows who is on which connection, and checks the secrets: tokens, the invite phrase and friend codes.
//
// An address that has guessed wrong too often has each further guess held for `guess_delay` before it is
// judged. So guessing is slow, yet nobody can lock out the people who share their address.
class Reception {
public:
    Reception(Context& context, Lobby& lobby, Referee& referee, Watchers& watchers);

    void connected(ConnectionId connection, std::string address);
    void disconnected(ConnectionId connection);

    // Notes a request. False if the connection has been dismissed, and must be ignored.
    bool heard_from(ConnectionId connection);

    const Name* player_on(ConnectionId connection) const;
    std::optional<ConnectionId> connection_of(const Name& player) const;
    bool is_connected(const Name& player) const { return connections_by_player_key_.contains(player.key); }
    bool empty() const {
        return sessions_.empty() && connections_by_player_key_.empty() && signing_in_.empty();
    }

    Refusal hello(ConnectionId connection, const request::Hello& hello);
    void sign_in_checked(const SignInResult& result);
    void join(Caller caller, const request::Join& join);
    bool expel(const Name& player);

    Instant next_deadline() const { return std::min(idle_.next(), held_.next()); }
    void expire();

private:
    struct Session {
        std::string address;
        std::optional<Name> player;
        std::optional<SignIn> sign_in;  // held, or with the store
        bool sign_in_outdated = false;  // the player's match may have changed since the store read it
        bool brought_invite = false;
        std::string held_code;
    };

    void guess_when_allowed(ConnectionId connection, Session& session);
    void judge_guess(ConnectionId connection, Session& session);
    void refuse_wrong_guess(ConnectionId connection, const Session& session, Error error);
    void end_sign_in(ConnectionId connection, Session& session);
    void refuse_sign_in(const Session& session, const SignInResult& result);
    void admit(Session& session, const SignInResult& result);
    void remove_session(ConnectionId connection);

    Context& context_;
    Lobby& lobby_;
    Referee& referee_;
    Watchers& watchers_;
    std::unordered_map<ConnectionId, Session> sessions_;
    std::unordered_map<std::string, ConnectionId> connections_by_player_key_;
    std::unordered_multimap<std::string, ConnectionId> signing_in_;  // by player key
    Throttle new_names_;
    Throttle wrong_guesses_;
    Deadlines<ConnectionId> idle_;
    Deadlines<ConnectionId> held_;
};

}  // namespace ttt
