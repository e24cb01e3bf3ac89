#include "server/core/matches/chat.hpp"

namespace ttt::server {

ChatRelay::ChatRelay(Context& context, const LiveMatches& matches, const Sessions& sessions)
    : context_(context), matches_(matches), sessions_(sessions) {
    context.router.on(this, &ChatRelay::say);
}

MaybeError ChatRelay::say(Caller caller, const request::Say& say) {
    if (context_.silenced_keys.contains(caller.name.key)) {
        return silenced_error();
    }
    if (LiveMatch* live = matches_.of(caller.name)) {
        return relay(caller, live->seats[live->seat_of(caller.name)].chat, live->setup().id,
                     live->setup().opponent_of(caller.name), say.text);
    }
    const auto found = after_match_.find(caller.name.key);
    if (found == after_match_.end()) {
        return Error{ErrorCode::no_match, "You aren't in a match, and your last opponent has moved on."};
    }
    auto& [match, opponent, bucket] = found->second;
    return relay(caller, bucket, match, opponent, say.text);
}

void ChatRelay::player_left(const Name& player) {
    if (const auto gone = after_match_.extract(player.key)) {
        after_match_.erase(gone.mapped().opponent.key);
    }
}

void ChatRelay::opened(LiveMatch& live) {
    for (const Name& player : live.setup().players) {
        player_left(player);
    }
}

void ChatRelay::ended(const Match& match) {
    const auto& [one, two] = match.setup().players;
    const auto is_free = [this](const Name& player) {
        return sessions_.connection_of(player) && matches_.of(player) == nullptr;
    };
    if (is_free(one) && is_free(two)) {
        after_match_.insert_or_assign(one.key, AfterMatch{match.setup().id, two});
        after_match_.insert_or_assign(two.key, AfterMatch{match.setup().id, one});
    }
}

MaybeError ChatRelay::relay(Caller caller, TokenBucket& bucket, const std::string& match,
                            const Name& opponent, const std::string& text) {
    if (!context_.policy.chat) {
        return Error{ErrorCode::not_allowed, "Chat is turned off on this server."};
    }
    const Instant now = context_.clock.now();
    if (!bucket.try_spend(now)) {
        return Error{ErrorCode::rate_limited, "You are chatting too fast.", whole_ms(bucket.wait(now))};
    }
    context_.outbox.reply(caller.connection, Ok{});
    context_.outbox.deliver(
        {.message = Chat{match, caller.name.text, text}, .push_to = {sessions_.connection_of(opponent)}});
    return std::nullopt;
}

}  // namespace ttt::server
