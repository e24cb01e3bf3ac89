#pragma once

#include <deque>
#include <optional>

#include "client/connection/link.hpp"
#include "protocol/codec.hpp"

namespace ttt {

// The protocol on one connection at a time: matches replies to requests, keeps pushed messages, and
// notices a server that has fallen silent. Nothing here blocks.
class Remote {
public:
    explicit Remote(Link& link) : link_(link) {}

    // The greeting comes as the first reply.
    void connect();
    void close();

    // One at a time: its reply must be taken before the next.
    void send(const Request& request);

    // Takes in what has arrived, up to and including a reply. Throws `ConnectionLost`, or another error
    // when trying again would be wrong.
    std::optional<Message> poll();

    // When `poll` must be called at the latest.
    Instant next_deadline() const;

    // Pushed messages and whatever the session adds to them, oldest first.
    void add_event(Message event);
    std::optional<Message> take_event();
    bool has_event() const { return !events_.empty(); }

private:
    enum class Awaited : std::uint8_t { nothing, greeting, reply, pong };

    void await(Awaited what);
    void transmit(const Request& request);
    std::optional<Message> receive(DecodedMessage decoded);

    Link& link_;
    bool connected_ = false;
    Awaited awaited_ = Awaited::nothing;
    Instant due_ = never;  // of what is awaited, or else of the next ping
    std::int64_t last_id_ = 0;
    bool heard_junk_ = false;
    std::deque<Message> events_;
};

}  // namespace ttt
