#pragma once

#include <deque>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include <asio/io_context.hpp>

#include "common/system/proxy_header.hpp"
#include "protocol/session.hpp"
#include "server/net/acceptor.hpp"
#include "server/net/connection.hpp"
#include "server/net/held_writes.hpp"
#include "server/net/options.hpp"
#include "server/net/server_key.hpp"

namespace ttt::server {

// Keeps a standby's ports from other programs, while connections to them are still refused. It throws unless
// the certificate and the ports will do, so that a standby fails now and not when it is needed.
class ReservedPorts {
public:
    explicit ReservedPorts(const NetOptions& options);

private:
    void reserve(const std::string& host, std::uint16_t port);

    asio::io_context loop_;  // never run
    std::vector<asio::ip::tcp::acceptor> sockets_;
};

// Accepts connections within the limits, and carries messages to them.
class Listener final : private ClientConnection::Owner {
public:
    class Handler {
    public:
        virtual ~Handler() = default;
        virtual void connected(ConnectionId connection, const std::string& address) = 0;
        virtual void requested(ConnectionId connection, const Request& request) = 0;
        virtual void hurry() = 0;                  // a client's reply shouldn't wait for others' requests
        virtual void refused(ErrorCode code) = 0;  // an error that the listener sent by itself
        virtual void disconnected(ConnectionId connection) = 0;
    };

    Listener(asio::io_context& loop, NetOptions options, ServerKey& key, const Greeting& greeting,
             Handler& handler);

    Address address() const { return acceptor_.address(); }
    std::optional<Address> proxy_address() const {
        return proxy_acceptor_ ? std::optional(proxy_acceptor_->address()) : std::nullopt;
    }

    enum class Urgency : std::uint8_t { now, can_wait };

    // Nothing is written before `flush`, and what can wait is then still held. A connection that has gone is
    // skipped.
    void push(ConnectionId connection, std::string_view encoded, Urgency urgency);
    void reply(ConnectionId connection, std::string_view encoded, Urgency urgency);
    void finish(ConnectionId connection);
    void flush();
    HeldWrites& held() { return held_; }

    // Needs no `flush`. Such messages are written a few at a time between other work, so that however many
    // there are, they don't hold the players up.
    void push_low_priority(ConnectionId connection, std::string_view encoded);

    // Watches for the client to go, so that slow work for the connection can be dropped.
    void watch_for_departure(ConnectionId connection);

    // New connections get the certificate that is in the files now. If it is bad, the old one stays.
    void reload_tls();

    // Stops accepting, and says goodbye to everyone. The event loop is stopped when all have gone.
    void shut_down();

private:
    struct Peer {
        std::shared_ptr<ClientConnection> connection;
        std::string address;
        bool admitted = false;
        bool is_in_leisure_queue = false;
    };

    struct Touched {
        std::shared_ptr<ClientConnection> connection;
        Urgency urgency = Urgency::now;
    };

    void write_some_at_leisure();
    void await_header(Socket socket);
    void welcome(Socket socket, const Expected<ProxyHeader>& header);
    bool has_room_for(const std::string& address) const;
    ClientConnection* touch(ConnectionId id, Urgency urgency = Urgency::now);

    void opened(ClientConnection& connection) override;
    void requested(ClientConnection& connection, const Request& request) override;
    void hurry() override { handler_.hurry(); }
    void refused(ErrorCode code) override { handler_.refused(code); }
    void left(ClientConnection& connection) override;
    void closed(ClientConnection& connection) override;
    void misbehaved(const ClientConnection& connection, std::string_view how) override;

    asio::io_context& loop_;
    NetOptions options_;
    std::string greeting_;
    Handler& handler_;
    ServerKey& key_;
    std::shared_ptr<asio::ssl::context> tls_;  // the host's own certificate, if any
    QuietLog warnings_;
    Acceptor acceptor_;
    std::optional<Acceptor> proxy_acceptor_;
    int awaiting_header_ = 0;
    asio::steady_timer goodbye_;
    int max_connections_;
    std::uint64_t last_id_ = 0;
    std::unordered_map<ConnectionId, Peer> peers_;
    int admitted_ = 0;
    std::unordered_map<std::string, int> admitted_by_address_;
    std::vector<Touched> touched_;
    HeldWrites held_{loop_};
    std::deque<ConnectionId> leisure_queue_;
};

}  // namespace ttt::server
