#include "server/core/puzzles/mistake_searches.hpp"

#include <algorithm>
#include <utility>

namespace ttt::server {

void MistakeSearches::start(ConnectionId player, bool is_awaited) {
    PlayerState& state = players_[player];
    queue_.clear(player);
    if (!state.is_complete && !std::exchange(state.is_running, true)) {
        const Session& session = sessions_.at(player);
        context_.outbox.search_for_mistakes({player, caller_of(session).name, session.address, is_awaited});
    }
}

void MistakeSearches::proceed() {
    if (next_deadline() == never || context_.clock.now() < rest_until_) {
        return;
    }
    if (const auto player = queue_.take_due(never)) {
        unasked_ = {*player, context_.clock.now()};
        start(*player);
    }
}

// Nothing is stored for a player who has gone, since the name may be another's by now. After a failed read,
// the player's next request or match tries again.
void MistakeSearches::searched(ConnectionId player, MistakeJobResult result) {
    const auto found = players_.find(player);
    if (found == players_.end()) {
        return;
    }
    rest_after(player);
    const bool is_outdated = found->second.is_run_outdated;
    found->second = {.is_complete = result.is_last && !result.has_failed && !is_outdated,
                     .has_new_match = is_outdated};
    if (!result.is_last || is_outdated) {
        queue_.set(player, context_.clock.now());
    }
    if (result.found) {
        context_.outbox.record(std::move(*result.found));
    }
}

void MistakeSearches::ended(const Match& match) {
    const MatchSetup& setup = match.setup();
    for (const Seat seat : both_seats) {
        const auto player =
            setup.terms.is_person(seat) ? sessions_.connection_of(setup.players[seat]) : std::nullopt;
        if (player && setup.terms.is_counted) {
            PlayerState& state = players_[*player];
            state = {
                .has_new_match = true, .is_running = state.is_running, .is_run_outdated = state.is_running};
            if (!state.is_running) {
                queue_.set_if_earlier(*player, context_.clock.now());
            }
        }
    }
}

void MistakeSearches::forget(ConnectionId player) {
    if (state_of(player).is_running) {
        context_.outbox.cancel_jobs_of(MistakeJob::owner_for(player));
        rest_after(player);
    }
    queue_.clear(player);
    players_.erase(player);
}

MistakeSearches::PlayerState MistakeSearches::state_of(ConnectionId player) const {
    const auto found = players_.find(player);
    return found == players_.end() ? PlayerState() : found->second;
}

void MistakeSearches::rest_after(ConnectionId player) {
    if (unasked_ && unasked_->player == player) {
        const Instant now = context_.clock.now();
        rest_until_ =
            now + std::clamp<Duration>(rest_per_work * (now - unasked_->began), least_rest, longest_rest);
        unasked_.reset();
    }
}

}  // namespace ttt::server
