#include "server/net/listener.hpp"

#include <utility>

#include <asio/post.hpp>

#include "common/system/sockets.hpp"
#include "server/net/proxied.hpp"
#include "server/net/tls.hpp"

namespace ttt::server {
namespace {

using namespace std::chrono_literals;

// Descriptors that the default limit leaves for the server's own files, and for turning people away.
constexpr int spare_descriptors = 96;

// Connections that are kept open only to be told that the server is full.
constexpr int max_lingering_rejections = 64;

constexpr int max_awaiting_header = 1024;
constexpr int writes_per_leisurely_turn = 8;
constexpr Duration goodbye_limit = 1s;

int connection_limit(const NetOptions& options) {
    const int descriptors = raise_descriptor_limit();
    return options.max_connections.value_or(std::max(descriptors - spare_descriptors, descriptors / 2));
}

std::shared_ptr<asio::ssl::context> tls_for(const NetOptions& options) {
    if (options.tls_certificate.empty()) {
        return nullptr;
    }
    return std::make_shared<asio::ssl::context>(load_tls_context(options.tls_certificate, options.tls_key));
}

bool is_loopback(const asio::ip::address& address) {
    return address.is_v6() && address.to_v6().is_v4_mapped()
               ? make_address_v4(asio::ip::v4_mapped, address.to_v6()).is_loopback()
               : address.is_loopback();
}

}  // namespace

ReservedPorts::ReservedPorts(const NetOptions& options) {
    tls_for(options);
    reserve(options.host, options.port);
    if (options.proxy_port) {
        reserve(options.proxy_host, *options.proxy_port);
    }
}

// On Linux, a listening socket that is shut down stays bound. With SO_REUSEADDR, others could still share it.
void ReservedPorts::reserve(const std::string& host, std::uint16_t port) {
    auto& socket = sockets_.emplace_back(listen_on(loop_, host, port));
    socket.set_option(asio::socket_base::reuse_address(false));
    ::shutdown(socket.native_handle(), SHUT_RD);
}

Listener::Listener(asio::io_context& loop, NetOptions options, ServerKey& key, const Greeting& greeting,
                   Handler& handler)
    : loop_(loop),
      options_(std::move(options)),
      greeting_(encode(greeting)),
      handler_(handler),
      key_(key),
      tls_(tls_for(options_)),
      warnings_(spdlog::level::warn, {10, 10s}),
      acceptor_(loop, options_.host, options_.port, warnings_,
                [this](Socket socket) { welcome(std::move(socket), ProxyHeader()); }),
      goodbye_(loop),
      max_connections_(connection_limit(options_)) {
    if (options_.proxy_port) {
        proxy_acceptor_.emplace(loop, options_.proxy_host, *options_.proxy_port, warnings_,
                                [this](Socket socket) { await_header(std::move(socket)); });
    }
}

void Listener::push(ConnectionId connection, std::string_view encoded, Urgency urgency) {
    if (ClientConnection* found = touch(connection, urgency)) {
        found->push(encoded);
    }
}

void Listener::reply(ConnectionId connection, std::string_view encoded, Urgency urgency) {
    if (ClientConnection* found = touch(connection, urgency)) {
        found->reply(encoded);
    }
}

void Listener::finish(ConnectionId connection) {
    if (ClientConnection* found = touch(connection)) {
        found->finish();
    }
}

void Listener::flush() {
    for (auto& [connection, urgency] : touched_) {
        urgency == Urgency::now ? connection->proceed() : held_.hold(std::move(connection));
    }
    touched_.clear();
}

void Listener::push_low_priority(ConnectionId connection, std::string_view encoded) {
    const auto found = peers_.find(connection);
    if (found == peers_.end()) {
        return;
    }
    if (!std::exchange(found->second.is_in_leisure_queue, true)) {
        if (leisure_queue_.empty()) {
            asio::post(loop_, [this] { write_some_at_leisure(); });
        }
        leisure_queue_.push_back(connection);
    }
    found->second.connection->push(encoded);
}

void Listener::watch_for_departure(ConnectionId connection) {
    if (const auto found = peers_.find(connection); found != peers_.end()) {
        found->second.connection->watch_for_departure();
    }
}

void Listener::write_some_at_leisure() {
    for (int count = 0; count < writes_per_leisurely_turn && !leisure_queue_.empty(); ++count) {
        if (const auto found = peers_.find(leisure_queue_.front()); found != peers_.end()) {
            found->second.is_in_leisure_queue = false;
            touch(found->first);
        }
        leisure_queue_.pop_front();
    }
    flush();
    if (!leisure_queue_.empty()) {
        asio::post(loop_, [this] { write_some_at_leisure(); });
    }
}

void Listener::reload_tls() {
    try {
        tls_ = tls_for(options_);
        spdlog::info(tls_ ? "reloaded the TLS certificate" : "there is no TLS certificate to reload");
    } catch (const std::runtime_error& error) {
        spdlog::error("keeping the old TLS certificate: {}", error.what());
    }
}

void Listener::shut_down() {
    acceptor_.close();
    if (proxy_acceptor_) {
        proxy_acceptor_->close();
    }
    for (const auto& [id, peer] : std::unordered_map(peers_)) {
        peer.connection->finish_with({ErrorCode::shutting_down, "The server is stopping."});
    }
    goodbye_.expires_after(peers_.empty() ? Duration::zero() : goodbye_limit);
    goodbye_.async_wait([this](asio::error_code) { loop_.stop(); });
}

void Listener::await_header(Socket socket) {
    if (awaiting_header_ >= max_awaiting_header) {
        warnings_.write("dropped a proxy's connection: too many have yet to send a PROXY header");
        return;
    }
    ++awaiting_header_;
    read_proxy_header(std::move(socket), [this](Socket same, const Expected<ProxyHeader>& header) {
        --awaiting_header_;
        if (acceptor_.is_open()) {
            welcome(std::move(same), header);
        }
    });
}

void Listener::welcome(Socket socket, const Expected<ProxyHeader>& header) {
    asio::error_code error;
    const auto peer = socket.remote_endpoint(error).address();
    if (error) {
        return;
    }
    const auto source = header ? header->source.value_or(peer) : peer;
    std::string address = address_group(source);
    tune_socket(socket);
    const bool admitted = header && has_room_for(address);
    if (admitted) {
        ++admitted_;
        ++admitted_by_address_[address];
    } else {
        warnings_.write("turned {} away: {}", address,
                        header ? "too many connections" : header.error().message);
    }
    const ConnectionId id{++last_id_};
    Owner& owner = *this;
    const auto connection =
        std::make_shared<ClientConnection>(owner, id, std::move(socket), options_.requests_per_second);
    peers_.emplace(id, Peer{connection, std::move(address), admitted});
    if (!header) {
        connection->finish_with({ErrorCode::bad_request, header.error().message});
    } else if (tls_ && !header->is_secured) {
        connection->start_tls(tls_);
    } else {
        connection->start_plain(key_.context(), header->is_secured || is_loopback(source));
    }
    if (!admitted && std::ssize(peers_) - admitted_ > max_lingering_rejections) {
        connection->close();  // in plain text, the error has been written by now
    }
}

bool Listener::has_room_for(const std::string& address) const {
    const auto is_below = [](int count, int limit) { return limit == 0 || count < limit; };
    const auto found = admitted_by_address_.find(address);
    return is_below(admitted_, max_connections_) &&
           (found == admitted_by_address_.end() || is_below(found->second, options_.max_per_address));
}

ClientConnection* Listener::touch(ConnectionId id, Urgency urgency) {
    const auto found = peers_.find(id);
    return found == peers_.end()
               ? nullptr
               : touched_.emplace_back(Touched{found->second.connection, urgency}).connection.get();
}

void Listener::opened(ClientConnection& connection) {
    const Peer& peer = peers_.at(connection.id());
    if (peer.admitted) {
        connection.push(greeting_);
        handler_.connected(connection.id(), peer.address);
    } else {
        connection.finish_with(
            {ErrorCode::server_full, "The server is full, or your address has too many connections."});
    }
}

void Listener::requested(ClientConnection& connection, const Request& request) {
    handler_.requested(connection.id(), request);
}

void Listener::left(ClientConnection& connection) {
    if (peers_.at(connection.id()).admitted) {
        handler_.disconnected(connection.id());
    }
}

void Listener::closed(ClientConnection& connection) {
    const Peer peer = std::move(peers_.extract(connection.id()).mapped());
    if (peer.admitted) {
        --admitted_;
        if (--admitted_by_address_.at(peer.address) == 0) {
            admitted_by_address_.erase(peer.address);
        }
    }
    if (peers_.empty() && !acceptor_.is_open()) {
        loop_.stop();
    }
}

void Listener::misbehaved(const ClientConnection& connection, std::string_view how) {
    warnings_.write("dropped {}: {}", peers_.at(connection.id()).address, how);
}

}  // namespace ttt::server
