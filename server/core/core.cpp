#include "server/core/core.hpp"

#include <algorithm>

namespace ttt {

Core::Core(const Policy& policy, const Clock& clock, Random& random, const Recovery& recovery)
    : context_{policy, clock, random},
      referee_(context_, recovery),
      lobby_(context_, referee_),
      reception_(context_, lobby_, referee_) {}

void Core::connected(ConnectionId connection, std::string address) {
    reception_.connected(connection, std::move(address));
}

void Core::requested(ConnectionId connection, const Request& request) {
    expire();  // a move must not slip in between its deadline and the timer
    if (!reception_.heard_from(connection)) {
        return;
    }
    const auto dispatch = [&](const auto& typed) -> Refusal {
        if constexpr (requires { this->handle(connection, typed); }) {
            return handle(connection, typed);
        } else if (const Name* player = reception_.player_on(connection)) {
            return handle(Caller{connection, *player}, typed);
        } else {
            return Error{ErrorCode::not_signed_in, "Sign in with hello first."};
        }
    };
    if (Refusal refusal = std::visit(dispatch, request)) {
        reply(connection, std::move(*refusal));
    }
}

void Core::disconnected(ConnectionId connection) {
    reception_.disconnected(connection);
}

void Core::committed(const std::vector<SignInResult>& results) {
    context_.outbox.committed();
    for (const SignInResult& result : results) {
        reception_.sign_in_checked(result);
    }
}

void Core::answered(ConnectionId connection, const Answer& answer) {
    if (const auto* stored = std::get_if<StoredMatch>(&answer)) {
        reply(connection, state_of(*stored));
    } else {
        reply(connection, std::get<Message>(answer));
    }
}

void Core::computer_moved(MatchKey match, int ply, Position cell) {
    referee_.computer_moved(match, ply, cell);
}

Instant Core::next_deadline() const {
    return std::min({referee_.next_deadline(), lobby_.next_deadline(), reception_.next_deadline()});
}

void Core::expire() {
    referee_.expire();
    lobby_.expire();
    reception_.expire();
}

Refusal Core::handle(ConnectionId connection, const request::Hello& hello) {
    return reception_.hello(connection, hello);
}

Refusal Core::handle(ConnectionId connection, const request::Ping& /*ping*/) {
    return reply(connection, Pong{});
}

Refusal Core::handle(ConnectionId connection, const request::Show& show) {
    if (const Table* table = referee_.table_with_id(show.match)) {
        return reply(connection, table->state(context_.clock.now()));
    }
    return query(connection, show);
}

Refusal Core::handle(ConnectionId connection, const request::Stats& stats) {
    return query(connection, stats);
}

Refusal Core::handle(Caller caller, const request::Play& play) {
    return lobby_.play(caller, play);
}

Refusal Core::handle(Caller caller, const request::Join& join) {
    reception_.join(caller, join);
    return std::nullopt;
}

Refusal Core::handle(Caller caller, const request::Cancel& /*cancel*/) {
    lobby_.withdraw(caller.name);
    return reply(caller.connection, Ok{});
}

Refusal Core::handle(Caller caller, const request::Move& move) {
    return referee_.move(caller, move);
}

Refusal Core::handle(Caller caller, const request::Next& /*next*/) {
    reply(caller.connection, Ok{});
    referee_.ready_for_next_round(caller);
    return std::nullopt;
}

Refusal Core::handle(Caller caller, const request::Resign& /*resign*/) {
    return referee_.resign(caller);
}

Refusal Core::reply(ConnectionId connection, Message message) {
    context_.outbox.reply(connection, std::move(message));
    return std::nullopt;
}

Refusal Core::query(ConnectionId connection, Query query) {
    context_.outbox.query({connection, std::move(query)});
    return std::nullopt;
}

State Core::state_of(const StoredMatch& stored) const {
    State state = Match(stored).state();
    const auto& players = stored.setup.players;
    mark_connected(state, {reception_.is_connected(players[0]), reception_.is_connected(players[1])});
    return state;
}

}  // namespace ttt
