#pragma once

#include "server/core/matches/clocks.hpp"

namespace ttt::server {

// Follows seated players as they come and go. A call about anyone else does nothing.
class Presence {
public:
    Presence(Context& context, LiveMatches& matches, Referee& referee, Clocks& clocks)
        : context_(context), matches_(matches), referee_(referee), clocks_(clocks) {}

    void signing_in(const Name& player);
    void arrived(Caller player, ReplyTo reply_to = std::nullopt);
    void left(const Name& player);

    // Stops a local match's clock, and takes it out of memory.
    Match put_to_sleep(LiveMatch& live);

    // The player has left and won't be back, so they forfeit at once and no opponent is kept waiting.
    void expelled(const Name& player);

private:
    void set_connection(LiveMatch& live, Seat seat, std::optional<ConnectionId> connection);

    Context& context_;
    LiveMatches& matches_;
    Referee& referee_;
    Clocks& clocks_;
};

}  // namespace ttt::server
