#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include <asio/steady_timer.hpp>

#include "common/connection_id.hpp"
#include "common/token_bucket.hpp"
#include "protocol/codec.hpp"
#include "protocol/line_buffer.hpp"
#include "server/net/socket.hpp"
#include "server/net/tls_session.hpp"

namespace ttt::server {

// One client's socket: one reader, one writer that drains a queue, and one deadline that moves.
//
// It passes on one request at a time, and until that is answered reads once more at most. So replies keep
// their order, and a client can't queue up work inside the server.
class ClientConnection : public std::enable_shared_from_this<ClientConnection> {
public:
    static constexpr std::size_t max_queued_bytes = 2 * max_message_bytes;

    class Owner {
    public:
        virtual ~Owner() = default;
        virtual void opened(ClientConnection& connection) = 0;  // past any handshake
        virtual void requested(ClientConnection& connection, const Request& request) = 0;
        virtual void hurry() = 0;  // the client is a quick program, or has more waiting behind its request
        virtual void refused(ErrorCode code) = 0;
        virtual void left(ClientConnection& connection) = 0;  // it takes no more requests or messages
        virtual void closed(ClientConnection& connection) = 0;
        virtual void misbehaved(const ClientConnection& connection, std::string_view how) = 0;
    };

    ClientConnection(Owner& owner, ConnectionId id, Socket socket, int requests_per_second);

    ConnectionId id() const { return id_; }

    // `context` is for a later `start_tls` request. `is_private` says that nobody can listen in even without
    // it.
    void start_plain(asio::ssl::context& context, bool is_private);
    void start_tls(std::shared_ptr<asio::ssl::context> context);

    // `push` and `reply` only queue. `proceed` then writes, so that a batch of messages takes one system
    // call.
    void push(std::string_view encoded);
    void reply(std::string_view encoded);
    void proceed();

    // The half of `proceed` that doesn't write.
    void listen();
    std::uint32_t times_proceeded() const { return times_proceeded_; }

    // For a reply that may take long. A read can't tell a client that has left from one that only waits.
    void watch_for_departure();

    // Sends what is queued, and then closes in a way that can't discard it.
    void finish();
    void finish_with(const Error& error);

    void close();

private:
    enum class Phase : std::uint8_t { opening, open, finishing, draining, closed };

    void begin_handshake(asio::ssl::context& context);
    bool is_handshaking() const { return tls_ && !tls_->is_established(); }
    void fail_tls(std::string_view reason);
    void open();
    void read_or_finish();
    bool wants_input() const;
    void read();
    void on_read(std::size_t length);
    void take_encrypted(std::string_view bytes);
    void take_text(std::string_view text);
    void take_requests();
    void take_request(std::string_view line);
    void upgrade(std::string_view id);
    void refuse(const Error& error, std::string_view id);
    void refuse_and_finish(const Error& error);
    void queue(std::string_view encoded, std::string_view id);
    void limit_backlog();
    void write();
    bool encrypt_queued();
    void end_sending();
    void drain();
    void set_deadline(Duration wait, void (ClientConnection::*action)());
    void explain_tls();
    void check_for_departure();

    Owner& owner_;
    ConnectionId id_;
    Socket socket_;
    std::unique_ptr<TlsSession> tls_;
    asio::ssl::context* upgrade_context_ = nullptr;  // only while `start_tls` is allowed
    asio::steady_timer deadline_;
    std::optional<TokenBucket> bucket_;
    TokenBucket human_pace_{{3, std::chrono::milliseconds(500)}};  // a person sends no faster
    std::array<char, 128> received_{};  // enough for a move; every idle player has one
    LineBuffer lines_{max_request_bytes};
    std::optional<RequestId> unanswered_;
    std::string queued_;  // not yet encrypted
    std::string writing_;
    std::uint32_t times_proceeded_ = 0;
    Phase phase_ = Phase::opening;
    bool is_private_ = false;
    bool reading_ = false;
    bool has_read_ = false;
    bool has_input_ended_ = false;
    bool was_probed_ = false;
};

}  // namespace ttt::server
