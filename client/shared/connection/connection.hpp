#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "client/shared/connection/event_loop.hpp"
#include "client/shared/connection/peer.hpp"
#include "protocol/codec.hpp"
#include "protocol/session.hpp"

namespace asio::ssl {
class context;  // NOLINT(readability-identifier-naming): Asio's name
}

namespace ttt::client {

class Transport;

// The protocol on one transport at a time: matches replies to requests, keeps pushed messages, and
// notices a server that has fallen silent. Nothing here blocks.
class Connection {
public:
    // Throws if `ca_file` is of no use. Any PROXY header is the first thing that each transport sends.
    Connection(EventLoop& loop, Addresses addresses, const std::string& ca_file,
               std::string proxy_header = {});
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    ~Connection() { close(); }

    const Addresses& addresses() const { return addresses_; }

    // Valid after the greeting. The peer counts as loopback only if every fallback address is loopback too.
    Peer peer() const;

    // Drops any earlier transport, and tries all the addresses. The first greeting comes as the first reply,
    // once that transport is encrypted.
    void connect();
    void close();

    // Only one request may be open: its reply must be taken before the next is sent.
    void send(const Request& request);

    // Takes in what has arrived, up to and including a reply. Throws `ConnectionLost`, or another error
    // when trying again would be wrong.
    std::optional<Message> poll();

    // When `poll` must be called at the latest.
    Instant next_deadline() const;

    // `intercept` sees each pushed message first, and returns true to keep it out of the events. The events
    // are the pushed messages and whatever the session adds, oldest first.
    void intercept_with(std::function<bool(const Message&)> intercept) { intercept_ = std::move(intercept); }

    void add_event(Message event);
    std::optional<Message> take_event();
    bool has_event() const { return !events_.empty(); }

private:
    enum class Awaited : std::uint8_t { nothing, greeting, consent, handshake, reply, pong };

    std::shared_ptr<Transport> call(const Address& address);
    std::optional<Message> poll_for_greeting();
    std::optional<Message> poll(Transport& transport);
    std::optional<Message> poll_for_handshake();
    void take_greeting(Greeting greeting);
    void take_consent(const DecodedMessage& decoded);
    void await(Awaited what);
    void transmit(const Request& request);
    std::optional<Message> receive(DecodedMessage decoded);

    EventLoop& loop_;
    std::function<bool(const Message&)> intercept_;
    Addresses addresses_;
    std::string proxy_header_;
    std::shared_ptr<asio::ssl::context> tls_;
    std::vector<std::shared_ptr<Transport>> callers_;  // the first to be greeted becomes the transport
    std::shared_ptr<Transport> transport_;
    Greeting greeting_;
    bool is_encrypted_ = false;
    std::exception_ptr callers_failure_;  // the first failure that says more than "no server"
    Instant call_again_at_;
    Awaited awaited_ = Awaited::nothing;
    Instant due_ = never;  // the deadline of what is awaited, or else of the next ping
    std::int64_t last_id_ = 0;
    bool heard_junk_ = false;
    std::deque<Message> events_;
};

}  // namespace ttt::client
