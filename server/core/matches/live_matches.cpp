#include "server/core/matches/live_matches.hpp"

#include "server/core/paging.hpp"

namespace ttt {
namespace {

LiveMatch* look_up(const std::unordered_map<std::string, LiveMatch*>& index, const std::string& key) {
    const auto found = index.find(key);
    return found == index.end() ? nullptr : found->second;
}

}  // namespace

LiveMatch* LiveMatches::of(const Name& player) const {
    return look_up(by_player_key_, player.key);
}

LiveMatch* LiveMatches::with_id(const std::string& id) const {
    return look_up(by_id_, id);
}

LiveMatch* LiveMatches::with_key(MatchKey key) {
    const auto found = matches_.find(key);
    return found == matches_.end() ? nullptr : &found->second;
}

std::vector<MatchEntry> LiveMatches::listed(const request::Page& page) const {
    std::vector<MatchEntry> entries;
    for_each_in_page(listed_, page,
                     [&](const auto& listed) { entries.push_back(listed.second->match.entry()); });
    return entries;
}

LiveMatch& LiveMatches::open(Match match, std::array<std::optional<ConnectionId>, 2> connections) {
    const MatchKey key = match.setup().key;
    LiveMatch& live = matches_.emplace(key, LiveMatch{std::move(match)}).first->second;
    by_id_.emplace(live.setup().id, &live);
    if (live.terms().is_listed) {
        listed_.emplace(key, &live);
    }
    for (Seat seat = 0; seat < live.terms().people(); ++seat) {
        by_player_key_.emplace(live.setup().players[seat].key, &live);
        live.seats[seat].connection = connections[seat];
    }
    for (MatchListener* listener : listeners_) {
        listener->opened(live);
    }
    begin_turn(live);
    return live;
}

void LiveMatches::begin_turn(LiveMatch& live) {
    for (MatchListener* listener : listeners_) {
        listener->turn_began(live);
    }
}

void LiveMatches::publish(LiveMatch& live, ReplyTo reply_to) {
    Delivery delivery = delivery_for(live, live.state(context_.play_clock.now()), reply_to);
    delivery.reply_to = reply_to;
    context_.outbox.deliver(std::move(delivery));
    if (const auto& outcome = live.match.outcome()) {
        context_.outbox.record(MatchEnded{live.setup(), *outcome, context_.clock.unix_seconds()});
        const Match match = close(live);
        for (MatchListener* listener : listeners_) {
            listener->ended(match);
        }
    }
}

// A player who also watches their own match still gets each message once.
Delivery LiveMatches::delivery_for(const LiveMatch& live, Message message, ReplyTo except) const {
    Delivery delivery{std::move(message)};
    for (const LiveMatch::SeatInUse& seat : live.seats) {
        if (seat.connection && seat.connection != except) {
            delivery.push_to.push_back(*seat.connection);
        }
    }
    for (const ConnectionId watcher : watchers_.of(live.setup().id)) {
        if (watcher != live.seats[0].connection && watcher != live.seats[1].connection) {
            delivery.watchers.push_back(watcher);
        }
    }
    return delivery;
}

Match LiveMatches::close(LiveMatch& live) {
    Match match = std::move(live.match);
    const MatchSetup& setup = match.setup();
    for (Seat seat = 0; seat < setup.terms.people(); ++seat) {
        by_player_key_.erase(setup.players[seat].key);
    }
    by_id_.erase(setup.id);
    listed_.erase(setup.key);
    matches_.erase(setup.key);
    for (MatchListener* listener : listeners_) {
        listener->closed(match);
    }
    return match;
}

}  // namespace ttt
