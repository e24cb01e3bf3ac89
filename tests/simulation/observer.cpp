#include "tests/simulation/observer.hpp"

#include <algorithm>

#include "tests/simulation/audit.hpp"
#include "tests/simulation/tournaments.hpp"
#include "tests/support/require.hpp"
#include "tests/support/well_formed.hpp"

namespace ttt::server {
namespace {

bool is_to_move(const SimulatedClient& client, const Message& message) {
    const auto* state = message.as<State>();
    return state != nullptr && state->turn && client.is_called(state->actor().name);
}

}  // namespace

void Observer::sent(const SimulatedClient& client, const Request& request) {
    coverage_.undos += request.is<request::Undo>() && client.is_in_local_match() ? 1 : 0;
    coverage_.pauses += request.is<request::Pause>() && client.is_in_local_match() ? 1 : 0;
    privacy_.sent(client.connection.value(), request);
    is_looking_on_[client.connection.value()] = request.is<request::Show>() || request.is<request::Watch>();
}

void Observer::check(const Delivery& delivery) {
    require_well_formed(delivery.message);
    if (const auto* state = delivery.message.as<State>()) {
        check_told(*state, delivery);
    } else if (const auto* tournament = delivery.message.as<Tournament>()) {
        audit_told_tournament(*tournament, backend_);
        coverage_.organisers_holds += tournament->about.held_by_organiser ? 1 : 0;
    }
}

void Observer::check_for(const SimulatedClient& client, const Delivery& delivery) {
    require(
        !client.connection || client.connection != delivery.can_wait || !is_to_move(client, delivery.message),
        "a player whose clock starts was made to wait for their state");
    check_privacy(client, delivery);
    if (client.connection && client.connection == delivery.reply_to) {
        check_puzzle_reply(client, delivery.message);
    }
}

void Observer::check_last_states() const {
    for (const auto& [match, state] : last_told_) {
        audit_told_state(state, backend_);
    }
}

void Observer::check_told(const State& state, const Delivery& delivery) {
    audit_told_state(state, backend_);
    if (!is_reply_to_onlooker(delivery)) {
        coverage_.forfeits += fairness_.told(state) ? 1 : 0;
    }
    State& last = last_told_[state.match];
    coverage_.draws += state.result && state.result->agreed && state.result != last.result ? 1 : 0;
    coverage_.choices += last.swap2 && !state.swap2 && state.turn && state.ply == last.ply ? 1 : 0;
    if (state.ply >= last.ply) {
        coverage_.moves[state.settings.variant] += state.ply - last.ply;
        last = state;
    }
}

void Observer::check_puzzle_reply(const SimulatedClient& client, const Message& reply) {
    const auto* solve = client.owed_reply ? client.owed_reply->as<request::Solve>() : nullptr;
    if (const auto* verdict = reply.as<PuzzleVerdict>(); verdict != nullptr && solve != nullptr) {
        audit_verdict(*solve, *verdict, client.puzzle.value());
        ++coverage_.verdicts;
    } else if (const auto* puzzle = reply.as<PosedPuzzle>(); puzzle != nullptr && puzzle->played) {
        ++coverage_.own_puzzles;
    }
}

void Observer::check_privacy(const SimulatedClient& client, const Delivery& delivery) {
    const auto& own = client.connection;
    if (own &&
        (own == delivery.reply_to ||
         std::ranges::count(delivery.push_to, own) + std::ranges::count(delivery.watchers, *own) > 0)) {
        const bool is_stranger = privacy_.told(client, delivery.message, own == delivery.reply_to, backend_);
        coverage_.told_to_strangers += is_stranger && delivery.message.is<State>() ? 1 : 0;
        coverage_.passwords += client.came_by_password && delivery.message.is<Welcome>() ? 1 : 0;
    }
}

// Such a state may have been read from disk some time ago.
bool Observer::is_reply_to_onlooker(const Delivery& delivery) const {
    return delivery.reply_to && is_looking_on_.at(*delivery.reply_to);
}

}  // namespace ttt::server
