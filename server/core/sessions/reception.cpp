#include "server/core/sessions/reception.hpp"

#include <algorithm>
#include <utility>

namespace ttt {
namespace {

using Verdict = SignInResult::Verdict;

Error banned() {
    return {ErrorCode::banned, "That name is banned from this server."};
}

// People pass the phrase on by word of mouth, so it is compared as names are.
bool is_invited(const request::Hello& hello, const Policy& policy) {
    return policy.invite.empty() || (hello.invite && name_key(*hello.invite) == name_key(policy.invite));
}

}  // namespace

Reception::Reception(Context& context, Lobby& lobby, Referee& referee, Watchers& watchers)
    : context_(context),
      lobby_(lobby),
      referee_(referee),
      watchers_(watchers),
      new_names_(context.clock, new_name_rate, context.policy.limit_by_address),
      wrong_guesses_(context.clock, wrong_guess_rate, context.policy.limit_by_address) {}

void Reception::connected(ConnectionId connection, std::string address) {
    sessions_.emplace(connection, Session{.address = std::move(address)});
    heard_from(connection);
}

void Reception::disconnected(ConnectionId connection) {
    if (const Name* player = player_on(connection)) {
        referee_.player_left(*player);
    }
    remove_session(connection);
}

bool Reception::heard_from(ConnectionId connection) {
    const auto found = sessions_.find(connection);
    if (found != sessions_.end() && !found->second.player) {
        idle_.set(connection, context_.clock.now() + idle_limit);
    }
    return found != sessions_.end();
}

const Name* Reception::player_on(ConnectionId connection) const {
    const auto found = sessions_.find(connection);
    if (found == sessions_.end()) {
        return nullptr;
    }
    const auto& player = found->second.player;
    return player ? &*player : nullptr;
}

std::optional<ConnectionId> Reception::connection_of(const Name& player) const {
    const auto found = connections_by_player_key_.find(player.key);
    return found == connections_by_player_key_.end() ? std::nullopt : std::optional(found->second);
}

Refusal Reception::hello(ConnectionId connection, const request::Hello& hello) {
    Session& session = sessions_.at(connection);
    if (session.player) {
        return Error{ErrorCode::busy, "You are already signed in."};
    }
    const auto name = parse_name(hello.name);
    if (!name) {
        return Error{ErrorCode::bad_name, name.error().message};
    }
    // Paid in advance, so that sign-ins under way together can't overdraw; refunded if the name is known.
    session.sign_in = {connection, *name, hello.token, new_names_.try_spend(session.address),
                       is_invited(hello, context_.policy)};
    session.brought_invite = hello.invite.has_value();
    signing_in_.emplace(name->key, connection);
    guess_when_allowed(connection, session);
    return std::nullopt;
}

void Reception::sign_in_checked(const SignInResult& result) {
    const auto found = sessions_.find(result.connection);
    if (found == sessions_.end()) {
        return;
    }
    Session& session = found->second;
    if (!session.sign_in) {
        return;
    }
    if (std::exchange(session.sign_in_outdated, false) && result.verdict == Verdict::known) {
        context_.outbox.sign_in(*session.sign_in);
        return;
    }
    if (session.sign_in->may_register && result.verdict != Verdict::registered) {
        new_names_.refund(session.address);
    }
    end_sign_in(result.connection, session);
    if (result.is_admitted()) {
        admit(session, result);
    } else {
        refuse_sign_in(session, result);
    }
}

void Reception::join(Caller caller, const request::Join& join) {
    Session& session = sessions_.at(caller.connection);
    session.held_code = join.code;
    guess_when_allowed(caller.connection, session);
}

bool Reception::expel(const Name& player) {
    const bool was_here = is_connected(player) || referee_.match_of(player) != nullptr;
    if (const auto connection = connection_of(player)) {
        context_.outbox.dismiss(*connection, banned());
        remove_session(*connection);
    }
    lobby_.withdraw(player);
    referee_.player_expelled(player);
    return was_here;
}

void Reception::expire() {
    while (const auto connection = held_.take_due(context_.clock.now())) {
        judge_guess(*connection, sessions_.at(*connection));
    }
    while (const auto connection = idle_.take_due(context_.clock.now())) {
        context_.outbox.dismiss(*connection,
                                {ErrorCode::timeout, "You were idle too long without signing in."});
        remove_session(*connection);
    }
}

void Reception::guess_when_allowed(ConnectionId connection, Session& session) {
    if (wrong_guesses_.wait(session.address) > Duration::zero()) {
        held_.set(connection, context_.clock.now() + guess_delay);
    } else {
        judge_guess(connection, session);
    }
}

void Reception::judge_guess(ConnectionId connection, Session& session) {
    if (session.sign_in) {
        context_.outbox.sign_in(*session.sign_in);
    } else if (session.player) {
        const Refusal refusal =
            lobby_.join({connection, *session.player}, std::exchange(session.held_code, {}));
        if (refusal && refusal->code == ErrorCode::not_found) {
            refuse_wrong_guess(connection, session, *refusal);
        } else if (refusal) {
            context_.outbox.reply(connection, *refusal);
        }
    }
}

void Reception::refuse_wrong_guess(ConnectionId connection, const Session& session, Error error) {
    if (!wrong_guesses_.try_spend(session.address)) {
        error = {ErrorCode::rate_limited, "Too many wrong guesses have come from your address.",
                 whole_ms(wrong_guesses_.wait(session.address))};
    }
    context_.outbox.reply(connection, std::move(error));
}

void Reception::end_sign_in(ConnectionId connection, Session& session) {
    if (session.sign_in) {
        const auto [first, last] = signing_in_.equal_range(session.sign_in->name.key);
        signing_in_.erase(
            std::find_if(first, last, [&](const auto& entry) { return entry.second == connection; }));
        session.sign_in.reset();
    }
}

void Reception::refuse_sign_in(const Session& session, const SignInResult& result) {
    const ConnectionId connection = result.connection;
    if (result.verdict == Verdict::wrong_token) {
        refuse_wrong_guess(connection, session, {ErrorCode::name_taken, "That name is taken."});
    } else if (result.verdict == Verdict::banned) {
        context_.outbox.reply(connection, banned());
    } else if (result.verdict == Verdict::unregistered) {
        context_.outbox.reply(
            connection, Error{ErrorCode::rate_limited, "Too many new names have come from your address.",
                              std::max(whole_ms(new_names_.wait(session.address)), 1)});
    } else if (session.brought_invite) {
        refuse_wrong_guess(connection, session,
                           {ErrorCode::invite_required, "That isn't the invite phrase."});
    } else {
        context_.outbox.reply(
            connection, Error{ErrorCode::invite_required, "New names need this server's invite phrase."});
    }
}

void Reception::admit(Session& session, const SignInResult& result) {
    const Caller player{result.connection, session.player.emplace(result.name)};
    // If the player is connected, memory holds all of their state, and is newer than what was loaded.
    if (const auto earlier = connection_of(player.name)) {
        context_.outbox.dismiss(*earlier, {ErrorCode::replaced, "This name has signed in somewhere else."});
        remove_session(*earlier);
    } else if (result.local_match) {
        referee_.restore(*result.local_match);
    }
    connections_by_player_key_.emplace(player.name.key, player.connection);
    idle_.clear(player.connection);

    const LiveMatch* live = referee_.match_of(player.name);
    context_.outbox.reply(
        player.connection,
        Welcome{.name = player.name.text,
                .match = live != nullptr ? std::optional(live->match.setup().id) : std::nullopt,
                .code = lobby_.code_of(player.name),
                .grace_seconds = static_cast<int>(context_.policy.grace.count())});
    lobby_.player_arrived(player);
    referee_.player_arrived(player);
}

void Reception::remove_session(ConnectionId connection) {
    auto node = sessions_.extract(connection);
    if (node.empty()) {
        return;
    }
    Session& session = node.mapped();
    idle_.clear(connection);
    held_.clear(connection);
    watchers_.leave(connection);
    context_.outbox.cancel_jobs_of(connection);
    end_sign_in(connection, session);
    if (session.player) {
        connections_by_player_key_.erase(session.player->key);
        lobby_.connection_ended(*session.player);
        const auto [first, last] = signing_in_.equal_range(session.player->key);
        std::for_each(first, last,
                      [&](const auto& entry) { sessions_.at(entry.second).sign_in_outdated = true; });
    }
}

}  // namespace ttt
