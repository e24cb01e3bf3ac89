#pragma once

#include <cstdint>
#include <string>

#include "common/random.hpp"
#include "common/time.hpp"
#include "server/core/outbox.hpp"
#include "server/core/play_clock.hpp"

namespace ttt {

// What the operator chose.
struct Policy {
    std::chrono::seconds grace{120};  // zero for no limit
    bool limit_by_address = true;
    bool chat = true;
    std::string invite;  // the phrase that new names must bring; empty for none

    // People pass the phrase on by word of mouth, so it is compared as names are.
    bool is_invited(const std::optional<std::string>& phrase) const {
        return invite.empty() || (phrase && name_key(*phrase) == name_key(invite));
    }

    Instant end_of_grace(Instant now) const { return grace > Duration::zero() ? now + grace : never; }
};

// What every part of the core works with.
struct Context {
    Policy policy;
    const Clock& clock;
    Random& random;
    Outbox outbox;
    PlayClock play_clock{clock};
};

// A signed-in player, and the connection on which they asked.
struct Caller {
    ConnectionId connection{};
    const Name& name;
};

// Who asked for a change, if their reply is the state that comes of it.
using ReplyTo = std::optional<ConnectionId>;

inline bool can_show(Features features, const Settings& settings) {
    return settings.variant == Variant::classic || features.has(Feature::variants);
}

// What a handler returns: nothing if it has seen to the reply itself.
using Refusal = std::optional<Error>;

}  // namespace ttt
