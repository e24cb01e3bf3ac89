#include "server/core/matches/chat.hpp"

namespace ttt {

Refusal relay_chat(Context& context, const LiveMatches& matches, const Sessions& sessions, Caller caller,
                   const request::Say& say) {
    LiveMatch* live = matches.of(caller.name);
    if (live == nullptr) {
        return not_in_a_match();
    }
    if (!context.policy.chat) {
        return Error{ErrorCode::not_allowed, "Chat is turned off on this server."};
    }
    const Instant now = context.clock.now();
    Allowance& allowance = live->seats[live->seat_of(caller.name)].chat;
    if (!allowance.try_spend(now)) {
        return Error{ErrorCode::rate_limited, "You are chatting too fast.", whole_ms(allowance.wait(now))};
    }
    context.outbox.reply(caller.connection, Ok{});
    Delivery delivery =
        matches.delivery_for(*live, Chat{live->setup().id, caller.name.text, say.text}, caller.connection);
    std::erase_if(delivery.watchers, [&](ConnectionId watcher) { return !sessions.at(watcher).is_invited; });
    context.outbox.deliver(std::move(delivery));
    return std::nullopt;
}

}  // namespace ttt
