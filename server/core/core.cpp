#include "server/core/core.hpp"

#include <algorithm>

namespace ttt {

Core::Core(const Policy& policy, const Clock& clock, Random& random, const Recovery& recovery)
    : context_{policy, clock, random},
      referee_(context_, watchers_, recovery),
      lobby_(context_, referee_),
      reception_(context_, lobby_, referee_, watchers_) {}

void Core::connected(ConnectionId connection, std::string address) {
    reception_.connected(connection, std::move(address));
}

void Core::requested(ConnectionId connection, const Request& request) {
    // A move must not slip in between its deadline and the timer.
    if (next_deadline() <= context_.clock.now()) {
        expire();
    }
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
    if (!reception_.heard_from(connection)) {
        return;
    }
    if (Refusal refusal = std::visit([&](const auto& typed) { return resume(connection, typed); }, answer)) {
        reply(connection, std::move(*refusal));
    }
}

void Core::searched(const SearchJob& job, Position cell) {
    if (const auto* match = std::get_if<MatchKey>(&job.owner)) {
        referee_.computer_moved(*match, job.ply, cell);
    } else {
        answered(std::get<ConnectionId>(job.owner), Hint{cell});
    }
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
    if (const LiveMatch* live = referee_.match_with_id(show.match)) {
        return reply(connection, live->state(context_.clock.now()));
    }
    return query(connection, show);
}

Refusal Core::handle(ConnectionId connection, const request::Stats& stats) {
    return query(connection, stats);
}

Refusal Core::handle(ConnectionId connection, const request::Lobby& lobby) {
    return reply(connection,
                 LobbyListing{lobby_.public_offers(lobby.page), referee_.public_matches(lobby.page)});
}

Refusal Core::handle(ConnectionId connection, const request::History& history) {
    return query(connection, history);
}

Refusal Core::handle(ConnectionId connection, const request::Replay& replay) {
    return query(connection, replay);
}

Refusal Core::handle(ConnectionId connection, const request::Leaderboard& leaderboard) {
    request::Leaderboard named = leaderboard;
    if (const Name* player = reception_.player_on(connection); player != nullptr && !named.name) {
        named.name = player->text;
    }
    return query(connection, named);
}

Refusal Core::handle(ConnectionId connection, const request::Profile& profile) {
    return query(connection, profile);
}

Refusal Core::handle(ConnectionId connection, const request::Summary& summary) {
    return query(connection, summary);
}

Refusal Core::handle(Caller caller, const request::Play& play) {
    return lobby_.play(caller, play);
}

Refusal Core::handle(Caller caller, const request::Join& join) {
    reception_.join(caller, join);
    return std::nullopt;
}

Refusal Core::handle(Caller caller, const request::Cancel& /*cancel*/) {
    reply(caller.connection, Ok{});
    lobby_.withdraw(caller.name);
    return std::nullopt;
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

Refusal Core::handle(Caller caller, const request::Watch& watch) {
    if (watch.match) {
        return begin_watching(caller.connection, *watch.match);
    }
    watchers_.leave(caller.connection);
    return reply(caller.connection, Ok{});
}

// Storage knows the last match, so a rematch can be had after a reconnect or a restart too.
Refusal Core::handle(Caller caller, const request::Rematch& /*rematch*/) {
    const Refusal objection = lobby_.objection_to_new_match(caller.name);
    return objection ? objection : query(caller.connection, LastMatchOf{caller.name});
}

Refusal Core::handle(Caller caller, const request::Say& say) {
    return referee_.say(caller, say.text);
}

Refusal Core::handle(Caller caller, const request::Hint& /*hint*/) {
    return referee_.hint(caller);
}

Refusal Core::resume(ConnectionId connection, const Message& message) {
    watchers_.end_load(connection);  // it may be a `watch` that found nothing
    return reply(connection, message);
}

Refusal Core::resume(ConnectionId connection, const MatchToShow& shown) {
    return reply(connection, state_of(shown.match));
}

Refusal Core::resume(ConnectionId connection, const MatchToReview& reviewed) {
    context_.outbox.review({connection, reviewed});
    return std::nullopt;
}

Refusal Core::resume(ConnectionId connection, const MatchToWatch& watched) {
    const std::string& id = watched.match.setup.id;
    if (!watchers_.end_load(connection) || referee_.match_with_id(id) != nullptr) {
        return begin_watching(connection, id);
    }
    watched.match.outcome ? watchers_.leave(connection) : watchers_.watch(connection, id);
    return reply(connection, state_of(watched.match));
}

// The player is still free: with no offer standing, only their own request could have seated them.
Refusal Core::resume(ConnectionId connection, const MatchToRepeat& repeated) {
    const Name* player = reception_.player_on(connection);
    if (player == nullptr || !repeated.setup) {
        return Error{ErrorCode::no_match,
                     "You have no last opponent, or they have played another match since."};
    }
    return lobby_.rematch({connection, *player}, *repeated.setup,
                          reception_.connection_of(repeated.setup->opponent_of(*player)));
}

Refusal Core::begin_watching(ConnectionId connection, const std::string& match) {
    if (const LiveMatch* live = referee_.match_with_id(match)) {
        watchers_.watch(connection, match);
        return reply(connection, live->state(context_.clock.now()));
    }
    watchers_.begin_load(connection, match);
    return query(connection, request::Watch{match});
}

Refusal Core::reply(ConnectionId connection, Message message) {
    context_.outbox.reply(connection, std::move(message));
    return std::nullopt;
}

Refusal Core::query(ConnectionId connection, Query query) {
    context_.outbox.query({connection, std::move(query), context_.clock.unix_seconds()});
    return std::nullopt;
}

State Core::state_of(const StoredMatch& stored) const {
    State state = Match(stored).state();
    const auto& players = stored.setup.players;
    mark_connected(state, {reception_.is_connected(players[0]), reception_.is_connected(players[1])});
    return state;
}

}  // namespace ttt
