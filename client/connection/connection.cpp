#include "client/connection/connection.hpp"

#include <utility>

#include "client/connection/transport.hpp"

namespace ttt {
namespace {

constexpr std::chrono::seconds ping_after{5};
constexpr std::chrono::seconds patience{10};

// States are whole snapshots, so dropping the oldest loses nothing that matters.
constexpr std::size_t max_events = 256;

[[noreturn]] void throw_for(const Error& error) {
    if (error.code == ErrorCode::replaced) {
        throw std::runtime_error("this name has signed in somewhere else, so the game goes on there");
    }
    if (error.code == ErrorCode::banned) {
        throw std::runtime_error("this name has been banned from the server");
    }
    if (error.code == ErrorCode::token_reset) {
        throw std::runtime_error(
            "the host has reset this name's token: if the name is yours, ask them for a recovery code");
    }
    if (error.code == ErrorCode::shutting_down) {
        throw ConnectionLost("the server is stopping");
    }
    throw ConnectionLost("the server says: " +
                         error.message.substr(0, error.message.find_last_not_of('.') + 1));
}

}  // namespace

Connection::Connection(EventLoop& loop, Address address, const std::string& ca_file, std::string proxy_header)
    : loop_(loop),
      address_(std::move(address)),
      proxy_header_(std::move(proxy_header)),
      tls_(address_.tls ? client_tls_context(ca_file) : nullptr) {}

bool Connection::is_loopback() const {
    return transport_ && transport_->is_loopback();
}

void Connection::connect() {
    close();
    transport_ = std::make_shared<Transport>(loop_.context(), address_, proxy_header_);
    transport_->open(tls_.get());
    heard_junk_ = false;
    await(Awaited::greeting);
}

void Connection::close() {
    if (transport_) {
        std::exchange(transport_, nullptr)->close();
    }
}

void Connection::send(const Request& request) {
    transmit(request);
    await(Awaited::reply);
}

std::optional<Message> Connection::poll() {
    if (!transport_) {
        return std::nullopt;
    }
    while (const auto line = transport_->take_line()) {
        auto decoded = decode_message(*line);
        heard_junk_ = heard_junk_ || !decoded;
        if (auto reply = decoded ? receive(std::move(*decoded)) : std::nullopt) {
            return reply;
        }
    }
    if (SteadyClock::now() < due_) {
        return std::nullopt;
    }
    if (awaited_ == Awaited::greeting && heard_junk_) {
        throw ConnectionLost("what answers at " + address_.text() + " is not a ttt server");
    }
    if (awaited_ != Awaited::nothing) {
        throw ConnectionLost("no answer from " + address_.text());
    }
    transmit(request::Ping{});
    await(Awaited::pong);
    return std::nullopt;
}

void Connection::add_event(Message event) {
    if (events_.size() == max_events) {
        events_.pop_front();
    }
    events_.push_back(std::move(event));
}

std::optional<Message> Connection::take_event() {
    if (events_.empty()) {
        return std::nullopt;
    }
    Message event = std::move(events_.front());
    events_.pop_front();
    return event;
}

void Connection::await(Awaited what) {
    awaited_ = what;
    due_ = SteadyClock::now() + (what == Awaited::nothing ? ping_after : patience);
}

void Connection::transmit(const Request& request) {
    std::string line;
    append_line(line, encode(request), std::to_string(++last_id_));
    if (transport_) {
        transport_->send(line);
    }
}

std::optional<Message> Connection::receive(DecodedMessage decoded) {
    auto& [id, message] = decoded;
    const bool is_awaited = awaited_ == Awaited::greeting
                                ? std::holds_alternative<Greeting>(message)
                                : awaited_ != Awaited::nothing && id == std::to_string(last_id_);
    if (is_awaited) {
        const bool is_pong = awaited_ == Awaited::pong;
        await(Awaited::nothing);
        return is_pong ? std::nullopt : std::optional(std::move(message));
    }
    if (!id.empty()) {  // the pong to a ping that a request overtook
        return std::nullopt;
    }
    if (const auto* error = std::get_if<Error>(&message)) {  // every pushed error ends the connection
        throw_for(*error);
    }
    if (!intercept_ || !intercept_(message)) {
        add_event(std::move(message));
    }
    return std::nullopt;
}

}  // namespace ttt
