#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <unordered_map>

#include "server/core/context.hpp"
#include "server/core/deadlines.hpp"

namespace ttt::server {

inline constexpr std::chrono::seconds idle_limit{300};

// Who is on which connection. A player is on one at most.
class Sessions {
public:
    enum class Ending : std::uint8_t { gone, taken_over };

    // Called once a session has been removed.
    using OnEnd = std::function<void(const Session&, Ending)>;
    using IsWatching = std::function<bool(ConnectionId)>;  // a watcher is never idle

    Sessions(Context& context, IsWatching is_watching, OnEnd on_end);

    void begin(ConnectionId connection, std::string address);
    void end(ConnectionId connection, Ending ending = Ending::gone);

    // Ends the session, tells its client why, and has the connection closed.
    void dismiss(ConnectionId connection, Error why, Ending ending = Ending::gone);

    // Notes a request. Null if the connection has been dismissed, and must be ignored.
    const Session* heard_from(ConnectionId connection);

    const Name& sign_in(const SignInResult& admitted, std::string token);
    void use(ConnectionId connection, Features features) { sessions_.at(connection).features = features; }
    void follow(ConnectionId connection, const std::string& code) {
        sessions_.at(connection).followed = code;
    }
    void admit_by_phrase(ConnectionId connection) {
        sessions_.at(connection).has_phrase = !context_.policy.invite.empty();
    }
    void admit_as(const SignInResult& recognised, std::string token);
    // Changing a password ends the name's other tokens, and so sends away whoever reads with them.
    void password_set(ConnectionId connection);
    void note_code(ConnectionId connection, const std::string& code);

    const Session& at(ConnectionId connection) const { return sessions_.at(connection); }
    std::optional<ConnectionId> connection_of(const Name& player) const;
    const std::map<std::string, ConnectionId>& by_player_key() const { return connections_by_player_key_; }
    std::vector<ConnectionId> connections_where(const std::function<bool(const Session&)>& is_wanted) const;

    std::vector<Name> members() const;

    // The player's own connection, and those that read with their token.
    std::vector<ConnectionId> connections_of(const Name& member) const;
    bool empty() const { return sessions_.empty() && connections_by_player_key_.empty() && readers_.empty(); }

    Instant next_deadline() const { return idle_.next(); }
    void expire(Instant up_to);

private:
    void forget_reader(Session& session);

    Context& context_;
    IsWatching is_watching_;
    OnEnd on_end_;
    std::unordered_map<ConnectionId, Session> sessions_;
    std::map<std::string, ConnectionId> connections_by_player_key_;
    std::set<std::pair<std::string, ConnectionId>> readers_;  // by the name's key
    Deadlines<ConnectionId> idle_;                            // of the connections that haven't signed in
};

}  // namespace ttt::server
