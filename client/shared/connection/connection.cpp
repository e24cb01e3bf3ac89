#include "client/shared/connection/connection.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "client/shared/connection/transport.hpp"

namespace ttt::client {
namespace {

constexpr std::chrono::seconds ping_after{5};
constexpr std::chrono::seconds patience{10};
constexpr std::chrono::milliseconds time_between_calls{500};

// States are whole snapshots, so dropping the oldest loses nothing that matters.
constexpr std::size_t max_events = 256;

std::string without_full_stop(const std::string& sentence) {
    return sentence.substr(0, sentence.find_last_not_of('.') + 1);
}

[[noreturn]] void throw_for(const Error& error) {
    if (error.code == ErrorCode::replaced) {
        throw std::runtime_error("this name has signed in somewhere else, so the game goes on there");
    }
    if (error.code == ErrorCode::banned) {
        throw std::runtime_error("this name has been banned from the server");
    }
    if (error.code == ErrorCode::token_reset && error.message.find("deleted") != std::string::npos) {
        throw std::runtime_error("the host has deleted this name from the server");
    }
    if (error.code == ErrorCode::token_reset) {
        throw std::runtime_error(
            "the host has reset this name's token: if the name is yours, ask them for a recovery code");
    }
    if (error.code == ErrorCode::shutting_down) {
        throw ConnectionLost("the server is stopping");
    }
    throw ConnectionLost("the server says: " + without_full_stop(error.message));
}

}  // namespace

bool is_named_as_loopback(const Address& address) {
    asio::error_code not_numeric;
    return address.host == "localhost" || asio::ip::make_address(address.host, not_numeric).is_loopback();
}

Connection::Connection(EventLoop& loop, Addresses addresses, const std::string& ca_file,
                       std::string proxy_header)
    : loop_(loop),
      addresses_(std::move(addresses)),
      proxy_header_(std::move(proxy_header)),
      tls_(addresses_.tls() ? client_tls_context(ca_file) : upgrading_tls_context()) {}

Peer Connection::peer() const {
    return {greeting_.server, transport_->key(), addresses_,
            transport_->is_loopback() && (addresses_.all().size() == 1 ||
                                          std::ranges::all_of(addresses_.all(), is_named_as_loopback))};
}

void Connection::connect() {
    close();
    for (const Address& address : addresses_.all()) {
        callers_.push_back(call(address));
    }
    callers_failure_ = nullptr;
    call_again_at_ = SteadyClock::now() + time_between_calls;
    heard_junk_ = false;
    await(Awaited::greeting);
}

std::shared_ptr<Transport> Connection::call(const Address& address) {
    auto transport = std::make_shared<Transport>(loop_.context(), address, proxy_header_);
    transport->open(addresses_.tls() ? tls_.get() : nullptr);
    return transport;
}

Instant Connection::next_deadline() const {
    if (callers_.size() > 1) {
        return std::min(due_, call_again_at_);
    }
    return transport_ || !callers_.empty() ? due_ : never;
}

void Connection::close() {
    is_encrypted_ = false;
    for (const auto& caller : std::exchange(callers_, {})) {
        caller->close();
    }
    if (transport_) {
        std::exchange(transport_, nullptr)->close();
    }
}

void Connection::send(const Request& request) {
    if (is_encrypted_) {  // a parting request may come while connecting, and is dropped
        transmit(request);
        await(Awaited::reply);
    }
}

std::optional<Message> Connection::poll() {
    if (!transport_ && callers_.empty()) {
        return std::nullopt;
    }
    if (!transport_) {
        if (auto greeting = poll_for_greeting()) {
            take_greeting(greeting->get<Greeting>());
            if (is_encrypted_) {
                return greeting_;
            }
        }
    }
    if (transport_) {
        if (auto reply = is_encrypted_ ? poll(*transport_) : poll_for_handshake()) {
            return reply;
        }
    }
    if (SteadyClock::now() < due_) {
        return std::nullopt;
    }
    if (awaited_ == Awaited::greeting && callers_failure_) {
        std::rethrow_exception(callers_failure_);
    }
    if (awaited_ == Awaited::greeting && heard_junk_) {
        throw ConnectionLost("what answers at " + addresses_.text() + " is not a ttt server");
    }
    if (awaited_ != Awaited::nothing) {
        throw ConnectionLost("no answer from " + addresses_.text());
    }
    transmit(request::Ping{});
    await(Awaited::pong);
    return std::nullopt;
}

// A frozen server still accepts connections, so only a greeting shows which address is live. While an address
// is silent, those that refused are dialled again, since a standby may have started there.
std::optional<Message> Connection::poll_for_greeting() {
    std::vector<std::size_t> failed;
    for (auto caller = callers_.begin(); caller != callers_.end(); ++caller) {
        try {
            if (auto greeting = poll(**caller)) {
                std::shared_ptr<Transport> greeted = std::move(*caller);
                callers_.erase(caller);
                close();
                transport_ = std::move(greeted);
                return greeting;
            }
        } catch (const NoServer&) {
            if (callers_.size() == 1) {
                throw;
            }
            failed.push_back(caller - callers_.begin());
        } catch (const ConnectionLost&) {
            callers_failure_ = callers_failure_ ? callers_failure_ : std::current_exception();
            failed.push_back(caller - callers_.begin());
        }
    }
    if (failed.size() < callers_.size()) {
        if (SteadyClock::now() >= call_again_at_) {
            call_again_at_ = SteadyClock::now() + time_between_calls;
            for (const std::size_t index : failed) {
                std::exchange(callers_[index], call(addresses_.all()[index]))->close();
            }
        }
        return std::nullopt;
    }
    if (callers_failure_) {
        std::rethrow_exception(callers_failure_);
    }
    throw NoServer("no server at any of " + addresses_.text());
}

// Nothing in the greeting is a reason to stay in plain text, since anyone on the path can rewrite it.
void Connection::take_greeting(Greeting greeting) {
    if (greeting.protocol != protocol_version) {
        throw std::runtime_error(
            fmt::format("the server speaks protocol {}, and this client speaks protocol {}",
                        greeting.protocol, protocol_version));
    }
    greeting_ = std::move(greeting);
    is_encrypted_ = addresses_.tls();
    if (!is_encrypted_) {
        transmit(request::StartTls{});
        await(Awaited::consent);
    }
}

std::optional<Message> Connection::poll_for_handshake() {
    if (!transport_->key().empty()) {
        is_encrypted_ = true;
        await(Awaited::nothing);
        return greeting_;
    }
    while (const auto line = transport_->take_line()) {
        if (const auto decoded = decode_message(*line)) {
            take_consent(*decoded);
        }
    }
    return std::nullopt;
}

// Any other message in plain text is dropped.
void Connection::take_consent(const DecodedMessage& decoded) {
    const auto& [id, message] = decoded;
    if (message.is<Ok>()) {
        transport_->upgrade(*tls_);
        await(Awaited::handshake);
    } else if (const auto* error = message.as<Error>()) {
        constexpr std::array passing{ErrorCode::server_full, ErrorCode::rate_limited, ErrorCode::timeout,
                                     ErrorCode::shutting_down};
        if (std::ranges::count(passing, error->code) > 0) {
            throw_for(*error);
        }
        throw std::runtime_error(fmt::format(
            "the server at {} refused to encrypt the connection, so nothing was sent to it. Either it "
            "is older than this client, and its host should upgrade it, or someone on the way is "
            "listening in",
            transport_->address().text()));
    }
}

std::optional<Message> Connection::poll(Transport& transport) {
    while (const auto line = transport.take_line()) {
        auto decoded = decode_message(*line);
        heard_junk_ = heard_junk_ || !decoded;
        if (auto reply = decoded ? receive(std::move(*decoded)) : std::nullopt) {
            return reply;
        }
    }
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
                                ? message.is<Greeting>()
                                : awaited_ != Awaited::nothing && id == std::to_string(last_id_);
    if (is_awaited) {
        const bool is_pong = awaited_ == Awaited::pong;
        await(Awaited::nothing);
        return is_pong ? std::nullopt : std::optional(std::move(message));
    }
    if (!id.empty()) {  // the pong to a ping that a request overtook
        return std::nullopt;
    }
    if (const auto* error = message.as<Error>()) {  // every pushed error ends the connection
        throw_for(*error);
    }
    if (is_encrypted_ && (!intercept_ || !intercept_(message))) {
        add_event(std::move(message));
    }
    return std::nullopt;
}

}  // namespace ttt::client
