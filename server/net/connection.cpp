#include "server/net/connection.hpp"

#include <utility>

#include <poll.h>

#include <asio/write.hpp>

#include "common/system/proxy_header.hpp"
#include "protocol/session.hpp"

namespace ttt::server {
namespace {

using namespace std::chrono_literals;

// A TLS client speaks first, and a plain one waits for the greeting. So this much silence means a plain
// client.
constexpr Duration tls_silence_limit = 3s;
constexpr Duration handshake_limit = 10s;
constexpr Duration finishing_limit = 10s;
constexpr Duration draining_limit = 2s;
constexpr Duration departure_check_interval = 100ms;

constexpr char tls_handshake_byte = 0x16;

bool is_http_request(std::string_view line) {
    return line.ends_with(" HTTP/1.1") || line.ends_with(" HTTP/1.0") || line.ends_with(" HTTP/2.0");
}

std::optional<std::string> validate_start(std::string_view bytes) {
    if (bytes.starts_with(tls_handshake_byte)) {
        return "This port speaks plain text, not TLS.";
    }
    return starts_like_proxy_header(bytes)
               ? std::optional("This port takes no PROXY header: that goes to the server's --proxy-port.")
               : std::nullopt;
}

// This function and the next give the number of bytes, and leave an error or the end of the stream for the
// next operation to find.
std::size_t read_without_waiting(Socket& socket, asio::mutable_buffer buffer) {
    asio::error_code ignored;
    return socket.non_blocking() ? socket.read_some(buffer, ignored) : 0;
}

std::size_t write_without_waiting(Socket& socket, std::string_view bytes) {
    asio::error_code ignored;
    return socket.non_blocking() ? socket.write_some(asio::buffer(bytes), ignored) : 0;
}

bool has_password(const Request& request) {
    const auto* hello = request.as<request::Hello>();
    return hello != nullptr ? hello->password.has_value() : request.is<request::Password>();
}

}  // namespace

ClientConnection::ClientConnection(Owner& owner, ConnectionId id, Socket socket, int requests_per_second)
    : owner_(owner), id_(id), socket_(std::move(socket)), deadline_(socket_.get_executor()) {
    if (requests_per_second > 0) {
        bucket_.emplace(Rate{2 * requests_per_second, Duration(1s) / requests_per_second});
    }
}

void ClientConnection::start_plain(asio::ssl::context& context, bool is_private) {
    upgrade_context_ = &context;
    is_private_ = is_private;
    open();
    proceed();
}

void ClientConnection::start_tls(std::shared_ptr<asio::ssl::context> context) {
    set_deadline(tls_silence_limit, &ClientConnection::explain_tls);
    auto on_peeked = [this, self = shared_from_this(), context = std::move(context)](asio::error_code error,
                                                                                     std::size_t) {
        if (phase_ != Phase::opening) {
            return;
        }
        if (error) {
            close();
        } else if (received_[0] == tls_handshake_byte) {
            begin_handshake(*context);
            read();
        } else {
            explain_tls();
        }
    };
    socket_.async_receive(asio::buffer(received_, 1), Socket::message_peek, std::move(on_peeked));
}

void ClientConnection::explain_tls() {
    refuse_and_finish(
        {ErrorCode::tls_required, "This port speaks TLS, not plain text: put tls:// before its address."});
}

// What is queued by now goes in plain text, and whatever is queued later waits for the handshake.
void ClientConnection::begin_handshake(asio::ssl::context& context) {
    set_deadline(handshake_limit, &ClientConnection::close);
    tls_ = std::make_unique<TlsSession>(context, std::exchange(queued_, {}));
    is_private_ = true;
}

void ClientConnection::fail_tls(std::string_view reason) {
    owner_.misbehaved(
        *this, (is_handshaking() ? "The TLS handshake failed: " : "TLS failed: ") + std::string(reason));
    if (writing_.empty()) {
        write_without_waiting(socket_, tls_->output());  // the alert that tells the client why
    }
    close();
}

void ClientConnection::open() {
    phase_ = Phase::open;
    owner_.opened(*this);
}

void ClientConnection::push(std::string_view encoded) {
    queue(encoded, {});
}

void ClientConnection::reply(std::string_view encoded) {
    was_probed_ = false;
    queue(encoded, std::exchange(unanswered_, std::nullopt).value_or(RequestId()));
}

void ClientConnection::queue(std::string_view encoded, std::string_view id) {
    if (phase_ > Phase::open) {
        return;
    }
    append_line(queued_, encoded, id);
    limit_backlog();
}

void ClientConnection::limit_backlog() {
    if (queued_.size() + writing_.size() + (tls_ ? tls_->output().size() : 0) > max_queued_bytes) {
        owner_.misbehaved(*this, "It doesn't read its messages.");
        close();
    }
}

void ClientConnection::proceed() {
    ++times_proceeded_;
    take_requests();
    write();
    read_or_finish();
}

void ClientConnection::listen() {
    take_requests();
    read_or_finish();
}

// The connection reads on even before a reply, since Asio begins each read by trying the socket, and that
// costs least straight after the last read.
void ClientConnection::read_or_finish() {
    if (reading_ || !wants_input()) {
        return;
    }
    if (!has_input_ended_ && (!unanswered_ || lines_.empty())) {
        read();
    } else if (!unanswered_) {
        finish();
    }
}

void ClientConnection::watch_for_departure() {
    if (phase_ == Phase::open && !is_handshaking()) {
        set_deadline(departure_check_interval, &ClientConnection::check_for_departure);
    }
}

// A client that has closed looks like one that has only stopped sending, and is still owed its reply. So it
// is sent a space, which JSON ignores, and which a closed socket answers with a reset.
void ClientConnection::check_for_departure() {
    if (!unanswered_) {
        return;
    }
    pollfd socket{socket_.native_handle(), POLLRDHUP, 0};
    ::poll(&socket, 1, 0);
    if ((socket.revents & (POLLERR | POLLHUP)) != 0) {
        close();
    } else if ((socket.revents & POLLRDHUP) != 0 && !std::exchange(was_probed_, true)) {
        queued_ += ' ';
        write();
    }
    watch_for_departure();
}

// A handshake goes on even while finishing, so that the last messages can be sent.
bool ClientConnection::wants_input() const {
    return phase_ == Phase::open || (is_handshaking() && phase_ <= Phase::finishing);
}

void ClientConnection::read() {
    reading_ = true;
    socket_.async_read_some(asio::buffer(received_),
                            [this, self = shared_from_this()](asio::error_code error, std::size_t length) {
                                reading_ = false;
                                if (!wants_input()) {
                                    return;
                                }
                                if (!error) {
                                    on_read(length);
                                } else if (is_handshaking()) {
                                    fail_tls(error.message());
                                } else {
                                    has_input_ended_ = true;
                                    read_or_finish();
                                }
                            });
}

void ClientConnection::on_read(std::size_t length) {
    const auto take = tls_ ? &ClientConnection::take_encrypted : &ClientConnection::take_text;
    (this->*take)({received_.data(), length});
    // The rest is read in the same turn, so that a deadline can't come between the parts of a request that
    // was here in time.
    if (length == received_.size() && wants_input()) {
        std::array<char, max_request_bytes> rest{};
        (this->*take)({rest.data(), read_without_waiting(socket_, asio::buffer(rest))});
    }
    if (unanswered_) {
        owner_.hurry();
    }
    proceed();
}

void ClientConnection::take_encrypted(std::string_view bytes) {
    const bool was_handshaking = is_handshaking();
    const auto text = tls_->decrypt(bytes);
    if (!text) {
        fail_tls(text.error().message);
        return;
    }
    if (is_handshaking() && tls_->has_input_ended()) {
        fail_tls("the client gave up");
        return;
    }
    limit_backlog();  // OpenSSL answers some records by itself
    if (was_handshaking && !is_handshaking() && phase_ <= Phase::open) {
        deadline_.expires_at(never);
        if (phase_ == Phase::opening) {
            open();
        }
    }
    has_input_ended_ = tls_->has_input_ended();
    take_text(*text);
}

void ClientConnection::take_text(std::string_view text) {
    if (phase_ != Phase::open || text.empty()) {
        return;
    }
    if (const auto error = std::exchange(has_read_, true) ? std::nullopt : validate_start(text)) {
        refuse_and_finish({ErrorCode::bad_request, *error});
    } else {
        lines_.append(text);
    }
}

void ClientConnection::take_requests() {
    while (phase_ == Phase::open && !unanswered_) {
        if (const auto line = lines_.next_line()) {
            take_request(*line);
        } else if (lines_.overflowed()) {
            refuse_and_finish({ErrorCode::too_large, "A request can't be longer than 4096 bytes."});
        } else {
            break;
        }
    }
    lines_.free_if_empty();  // an idle connection keeps no buffer
}

void ClientConnection::take_request(std::string_view line) {
    // Closing keeps a web page from smuggling requests here in the body of a POST.
    if (is_http_request(line)) {
        refuse_and_finish(
            {ErrorCode::bad_request, "This is a ttt server, not a web server: use ttt-client."});
        return;
    }
    auto [id, request] = decode_request(line);
    const Instant now = SteadyClock::now();
    if (bucket_ && !bucket_->try_spend(now)) {
        refuse({ErrorCode::rate_limited, "Too many requests.", whole_ms(bucket_->wait(now))}, id);
    } else if (!request) {
        refuse({ErrorCode::bad_request, request.error().message}, id);
    } else if (upgrade_context_ != nullptr && request->is<request::StartTls>()) {
        upgrade(id);
    } else if (!is_private_ && has_password(*request)) {
        refuse({ErrorCode::tls_required, "A password is taken only over TLS: send start_tls before hello."},
               id);
    } else {
        if (request->is<request::Hello>() || request->is<request::Admit>()) {
            upgrade_context_ = nullptr;
        }
        unanswered_ = std::move(id);
        owner_.requested(*this, *request);
        // Draining keeps a quick program quick until it rests, so that none of its requests waits.
        const bool is_quick = !human_pace_.try_spend(now);
        if (is_quick) {
            human_pace_.drain(now);
        }
        if (is_quick || !lines_.empty()) {
            owner_.hurry();
        }
    }
}

void ClientConnection::upgrade(std::string_view id) {
    // Buffered input is dropped: anyone on the path could have added it, and it would pass for the client's
    // own words.
    lines_ = LineBuffer(max_request_bytes);
    queue(encode(Ok{}), id);
    if (phase_ == Phase::open) {
        begin_handshake(*std::exchange(upgrade_context_, nullptr));
    }
}

void ClientConnection::write() {
    if (!writing_.empty() || phase_ > Phase::finishing) {
        return;
    }
    if (tls_ && tls_->is_established() && !encrypt_queued()) {
        fail_tls("a message could not be encrypted");
        return;
    }
    std::string& unsent = tls_ ? tls_->output() : queued_;
    // Nearly always the kernel takes it all, and then there is no completion to wait for.
    unsent.erase(0, write_without_waiting(socket_, unsent));
    if (unsent.empty()) {
        std::string().swap(unsent);  // an idle connection keeps no buffer
        if (phase_ == Phase::finishing && !is_handshaking()) {
            end_sending();
        }
        return;
    }
    writing_ = std::exchange(unsent, {});
    asio::async_write(socket_, asio::buffer(writing_),
                      [this, self = shared_from_this()](asio::error_code error, std::size_t) {
                          std::string().swap(writing_);
                          if (error) {
                              close();
                          } else {
                              write();
                          }
                      });
}

bool ClientConnection::encrypt_queued() {
    std::string text;
    text.swap(queued_);
    if (!tls_->encrypt(text)) {
        return false;
    }
    if (phase_ == Phase::finishing) {
        tls_->end_output();
    }
    return true;
}

void ClientConnection::refuse(const Error& error, std::string_view id) {
    owner_.refused(error.code);
    queue(encode(error), id);
}

void ClientConnection::refuse_and_finish(const Error& error) {
    owner_.misbehaved(*this, error.message);
    finish_with(error);
}

void ClientConnection::finish_with(const Error& error) {
    refuse(error, {});
    finish();
}

void ClientConnection::finish() {
    if (phase_ > Phase::open) {
        return;
    }
    if (std::exchange(phase_, Phase::finishing) == Phase::open) {
        owner_.left(*this);
    }
    set_deadline(finishing_limit, &ClientConnection::close);
    write();
}

// Closing with input unread would send a reset, which can destroy our last message on its way.
void ClientConnection::end_sending() {
    phase_ = Phase::draining;
    set_deadline(draining_limit, &ClientConnection::close);
    asio::error_code ignored;
    socket_.cancel(ignored);
    socket_.shutdown(Socket::shutdown_send, ignored);
    drain();
}

void ClientConnection::drain() {
    socket_.async_read_some(asio::buffer(received_),
                            [this, self = shared_from_this()](asio::error_code error, std::size_t) {
                                error ? close() : drain();
                            });
}

void ClientConnection::close() {
    const Phase was = std::exchange(phase_, Phase::closed);
    if (was == Phase::closed) {
        return;
    }
    const auto self = shared_from_this();
    deadline_.cancel();
    asio::error_code ignored;
    socket_.close(ignored);
    if (was == Phase::open) {
        owner_.left(*this);
    }
    owner_.closed(*this);
}

void ClientConnection::set_deadline(Duration wait, void (ClientConnection::*action)()) {
    deadline_.expires_after(wait);
    deadline_.async_wait([this, self = shared_from_this(), action](asio::error_code error) {
        // A wait that had already ended can't be cancelled, so see whether the deadline has moved.
        if (!error && phase_ != Phase::closed && deadline_.expiry() <= SteadyClock::now()) {
            (this->*action)();
        }
    });
}

}  // namespace ttt::server
