#include "server/core/puzzles/mistake_searches.hpp"

#include <algorithm>

namespace ttt::server {

void MistakeSearches::want(ConnectionId player, Demand demand) {
    const auto place = places_.find(player);
    if (!is_complete(player) && (place == places_.end() || demand < place->second.first)) {
        leave_queue(player);
        places_[player] = {demand, ++last_place_};
        queue_[places_[player]] = player;
    }
}

void MistakeSearches::proceed() {
    if (running_ || queue_.empty()) {
        return;
    }
    const auto [place, player] = *queue_.begin();
    const Instant now = context_.clock.now();
    if (place.first != Demand::none || now >= rest_until_) {
        leave_queue(player);
        running_ = {player, now};
        context_.outbox.search_for_mistakes({player, caller_of(sessions_.at(player)).name});
    }
}

// Nothing is stored for a player who has gone, since the name may be another's by now.
void MistakeSearches::searched(const MistakeJob& job, MistakeJobResult result) {
    const Instant now = context_.clock.now();
    const Running run = std::exchange(running_, std::nullopt).value_or(Running{job.connection, now});
    rest_until_ = now + std::max<Duration>(least_rest, rest_per_work * (now - run.began));
    if (sessions_.connection_of(job.player) != job.connection) {
        return;
    }
    if (!result.is_last || run.is_outdated) {
        want(job.connection, Demand::none);
    } else {
        leave_queue(job.connection);
        complete_.insert(job.connection);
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
            complete_.erase(*player);
            want(*player, Demand::none);
            if (running_ && running_->player == *player) {
                running_->is_outdated = true;
            }
        }
    }
}

void MistakeSearches::forget(ConnectionId player) {
    leave_queue(player);
    complete_.erase(player);
}

void MistakeSearches::leave_queue(ConnectionId player) {
    if (const auto place = places_.extract(player)) {
        queue_.erase(place.mapped());
    }
}

}  // namespace ttt::server
