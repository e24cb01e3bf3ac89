#include "server/core/sessions/sessions.hpp"

namespace ttt::server {

Sessions::Sessions(Context& context, IsWatching is_watching, OnEnd on_end)
    : context_(context), is_watching_(std::move(is_watching)), on_end_(std::move(on_end)) {
    context.router.on<request::Remember>([this](Caller caller, const request::Remember& remember) {
        context_.outbox.record(TextRemembered{caller.name, remember.text});
        return context_.reply(caller.connection, Ok{});
    });
    context.router.on<request::Ping>([this](const Session& session, const request::Ping&) {
        return context_.reply(session.connection, Pong{});
    });
    // `ClientConnection` itself answers any `start_tls` that can be granted, so the core only refuses.
    context.router.on<request::StartTls>([](const Session&, const request::StartTls&) {
        return Error{ErrorCode::not_allowed, "TLS can begin only once, and before hello and admit."};
    });
}

void Sessions::begin(ConnectionId connection, std::string address) {
    sessions_.emplace(connection, Session{connection, std::move(address)});
    heard_from(connection);
}

void Sessions::end(ConnectionId connection, Ending ending) {
    auto node = sessions_.extract(connection);
    if (node.empty()) {
        return;
    }
    Session& session = node.mapped();
    forget_reader(session);
    idle_.clear(connection);
    if (session.player) {
        connections_by_player_key_.erase(session.player->key);
    }
    on_end_(session, ending);
}

void Sessions::dismiss(ConnectionId connection, Error why, Ending ending) {
    context_.outbox.dismiss(connection, std::move(why));
    end(connection, ending);
}

const Session* Sessions::heard_from(ConnectionId connection) {
    const auto found = sessions_.find(connection);
    if (found == sessions_.end()) {
        return nullptr;
    }
    if (!found->second.player) {
        idle_.set(connection, context_.clock.now() + idle_limit);
    }
    return &found->second;
}

const Name& Sessions::sign_in(const SignInResult& admitted, std::string token) {
    Session& session = sessions_.at(admitted.connection);
    assert(!connection_of(admitted.name));
    connections_by_player_key_.emplace(admitted.name.key, session.connection);
    idle_.clear(session.connection);
    forget_reader(session);
    session.token = std::move(token);
    session.token_resets = admitted.token_resets;
    session.has_password = !admitted.password_hash.empty();
    return session.player.emplace(admitted.name);
}

void Sessions::admit_as(const SignInResult& recognised, std::string token) {
    Session& session = sessions_.at(recognised.connection);
    forget_reader(session);
    session.reader = recognised.name;
    session.token = std::move(token);
    session.token_resets = recognised.token_resets;
    readers_.emplace(recognised.name.key, session.connection);
}

void Sessions::password_set(ConnectionId connection) {
    Session& session = sessions_.at(connection);
    if (!std::exchange(session.has_password, true) || !session.player) {
        return;
    }
    for (const ConnectionId other : connections_of(*session.player)) {
        if (at(other).token != session.token) {
            dismiss(other, {ErrorCode::token_reset, "This name's password has changed."});
        }
    }
}

void Sessions::forget_reader(Session& session) {
    if (const auto reader = std::exchange(session.reader, std::nullopt)) {
        readers_.erase({reader->key, session.connection});
    }
}

void Sessions::note_code(ConnectionId connection, const std::string& code) {
    constexpr std::size_t most_codes = 16;
    if (Session& session = sessions_.at(connection); !session.knows(code)) {
        session.codes.insert(session.codes.begin(), code);
        session.codes.resize(std::min(session.codes.size(), most_codes));
    }
}

std::vector<Name> Sessions::members() const {
    std::vector<Name> names;
    for (const auto& [connection, session] : sessions_) {
        if (const auto& member = session.member()) {
            names.push_back(*member);
        }
    }
    return names;
}

std::vector<ConnectionId> Sessions::connections_of(const Name& member) const {
    std::vector<ConnectionId> connections;
    if (const auto own = connection_of(member)) {
        connections.push_back(*own);
    }
    for (auto reader = readers_.lower_bound({member.key, {}});
         reader != readers_.end() && reader->first == member.key; ++reader) {
        connections.push_back(reader->second);
    }
    return connections;
}

std::optional<ConnectionId> Sessions::connection_of(const Name& player) const {
    const auto found = connections_by_player_key_.find(player.key);
    return found == connections_by_player_key_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<ConnectionId> Sessions::connections_where(
    const std::function<bool(const Session&)>& is_wanted) const {
    std::vector<ConnectionId> wanted;
    for (const auto& [connection, session] : sessions_) {
        if (is_wanted(session)) {
            wanted.push_back(connection);
        }
    }
    return wanted;
}

void Sessions::expire(Instant up_to) {
    while (const auto connection = idle_.take_due(up_to)) {
        if (is_watching_(*connection) || !at(*connection).followed.empty()) {
            heard_from(*connection);
        } else {
            dismiss(*connection, {ErrorCode::timeout, "You were idle too long without signing in."});
        }
    }
}

}  // namespace ttt::server
