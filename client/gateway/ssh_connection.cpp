#include "client/gateway/ssh_connection.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <sys/socket.h>

#include "client/gateway/host_key.hpp"
#include "common/time.hpp"

namespace ttt::gateway {
namespace {

constexpr std::size_t max_user_name_bytes = 256;

// A key's third offer shows that the client has no more keys. A second offer may only be a copy, such as an
// agent's.
constexpr int offers_that_end_the_list = 3;

SshConnection& owner(void* data) {
    return *static_cast<SshConnection*>(data);
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"  // in favour of the callbacks
ssh_publickey_state_e signature_in(ssh_message request) {
    return ::ssh_message_auth_publickey_state(request);
}

ProvedKey key_in(ssh_message request) {
    ssh_key key = ::ssh_message_auth_pubkey(request);
    return {bare_fingerprint_of(key), fingerprint_of(key)};
}
#pragma GCC diagnostic pop

}  // namespace

SshConnection::SshConnection(ssh_bind bind, Descriptor socket, bool admits, IsKnown is_known)
    : admits_(admits), is_known_(std::move(is_known)) {
    if (::ssh_bind_accept_fd(bind, session_.get(), ::dup(socket.number())) != SSH_OK) {
        throw std::runtime_error(::ssh_get_error(bind));
    }
    ::ssh_set_blocking(session_.get(), 0);
    count_login_requests();
    // If the "none" method were accepted, no client would offer its key. Keyless visitors use
    // keyboard-interactive instead, with no questions.
    ::ssh_set_auth_methods(session_.get(), SSH_AUTH_METHOD_PUBLICKEY | SSH_AUTH_METHOD_INTERACTIVE);
    proceed();
}

// libssh drops a request whose key or signature it can't read, with no answer and no callback, and the client
// would wait for ever. Only its log shows that the request came.
void SshConnection::count_login_requests() {
    ::ssh_set_log_userdata(this);
    ::ssh_set_log_callback([](int, const char*, const char* line, void* data) {
        if (std::string_view(line).starts_with("ssh_packet_userauth_request: Auth request")) {
            ++owner(data).unanswered_requests_;
        }
    });
    ::ssh_set_log_level(SSH_LOG_PACKET);
}

SshConnection::~SshConnection() {
    ::ssh_set_log_level(SSH_LOG_NOLOG);
}

// The callbacks only record requests, since libssh calls them from within any of its functions. libssh
// refuses a request that has no callback, such as forwarding, X11, subsystems and variables.
void SshConnection::set_callbacks() {
    server_callbacks_ = {.size = sizeof server_callbacks_,
                         .userdata = this,
                         .channel_open_request_session_function = [](ssh_session, void* data) {
                             return owner(data).open_channel();
                         }};
    ::ssh_set_server_callbacks(session_.get(), &server_callbacks_);

    channel_callbacks_ = {.size = sizeof channel_callbacks_, .userdata = this};
    channel_callbacks_.channel_data_function = [](ssh_session, ssh_channel, void* bytes, std::uint32_t length,
                                                  int is_error, void* data) {
        owner(data).heard_.input.append(static_cast<const char*>(bytes), is_error != 0 ? 0 : length);
        return static_cast<int>(length);
    };
    channel_callbacks_.channel_eof_function = [](ssh_session, ssh_channel, void* data) {
        owner(data).heard_.has_input_ended = true;
    };
    channel_callbacks_.channel_close_function = [](ssh_session, ssh_channel, void* data) {
        owner(data).heard_.has_closed_channel = true;
    };
    channel_callbacks_.channel_pty_request_function = [](ssh_session, ssh_channel, const char* type,
                                                         int width, int height, int, int, void* data) {
        ClientRequests& heard = owner(data).heard_;
        if (heard.command) {
            return SSH_ERROR;
        }
        heard.terminal = {type != nullptr ? type : "", width, height};
        return SSH_OK;
    };
    channel_callbacks_.channel_pty_window_change_function = [](ssh_session, ssh_channel, int width,
                                                               int height, int, int, void* data) {
        if (ClientRequests& heard = owner(data).heard_; heard.terminal) {
            heard.terminal = {heard.terminal->type, width, height};
            heard.was_resized = true;
        }
        return SSH_OK;
    };
    channel_callbacks_.channel_shell_request_function = [](ssh_session, ssh_channel, void* data) {
        return owner(data).take_command("");
    };
    channel_callbacks_.channel_exec_request_function = [](ssh_session, ssh_channel, const char* command,
                                                          void* data) {
        return owner(data).take_command(command);
    };
}

// Until callbacks are set, libssh queues its messages, which lets us keep a message for later.
void SshConnection::answer_logins() {
    for (int count = 0; count <= max_attempts && !is_authenticated_; ++count) {
        Message message(::ssh_message_get(session_.get()), ::ssh_message_free);
        if (!message && unanswered_requests_ == 0) {
            return;
        }
        if (!message) {
            refuse_dropped_request();
        } else if (::ssh_message_type(message.get()) == SSH_REQUEST_AUTH) {
            answer_login(message.get());
            last_request_ = std::move(message);
        } else {
            ::ssh_message_reply_default(message.get());
        }
    }
}

// Returns false if the attempt must go unanswered, as for a visitor about to be sent away: a client whose
// every method is refused leaves before it hears why.
bool SshConnection::count_attempt() {
    unanswered_requests_ = std::max(unanswered_requests_ - 1, 0);
    return ++heard_.attempts <= max_attempts && admits_;
}

// An SSH failure message names no request, so it can be sent as the reply to any earlier request.
void SshConnection::refuse_dropped_request() {
    heard_.has_unreadable_key = true;
    heard_.is_unanswerable = !last_request_;
    awaits_signature_ = false;
    if (is_out_of_attempts_with_key() && last_request_) {
        admit(last_request_.get());
    } else if (count_attempt() && last_request_) {
        ::ssh_message_reply_default(last_request_.get());
    }
}

void SshConnection::answer_login(ssh_message request) {
    const bool has_key = ::ssh_message_subtype(request) == SSH_AUTH_METHOD_PUBLICKEY;
    if (std::exchange(awaits_signature_, false) && has_key &&
        signature_in(request) != SSH_PUBLICKEY_STATE_NONE) {
        --heard_.attempts;  // the key's offer was already counted
    }
    if (is_out_of_attempts_with_key()) {
        admit(request);
        return;
    }
    if (!count_attempt()) {
        return;
    }
    if (const char* user = ::ssh_message_auth_user(request)) {
        heard_.user_name = std::string(user).substr(0, max_user_name_bytes);
    }
    if (has_key) {
        answer_key(request);
    } else if (::ssh_message_subtype(request) != SSH_AUTH_METHOD_INTERACTIVE) {
        ::ssh_message_reply_default(request);
    } else if (::ssh_message_auth_kbdint_is_response(request) == 0) {
        ::ssh_message_auth_interactive_request(request, "", "", 0, nullptr, nullptr);
    } else {
        admit(request);
    }
}

void SshConnection::answer_key(ssh_message request) {
    const ProvedKey key = key_in(request);
    const bool is_readable = !key.fingerprint.empty() && !key.as_shown.empty();
    if (is_readable && signature_in(request) == SSH_PUBLICKEY_STATE_NONE) {
        answer_offer(request, key);
    } else if (is_readable && signature_in(request) == SSH_PUBLICKEY_STATE_VALID) {
        answer_signature(request, key);
    } else {
        ::ssh_message_reply_default(request);
    }
}

// Anyone can offer anyone's key, so the answer never depends on whether an unproved key is known here. No key
// is asked to sign twice, since that may cost a passphrase or a touch.
void SshConnection::answer_offer(ssh_message request, const ProvedKey& key) {
    const int offers = ++offers_[key.as_shown];
    if (heard_.keys.empty() || (offers == 1 && !has_proved(key))) {
        awaits_signature_ = true;
        ::ssh_message_auth_reply_pk_ok_simple(request);
        return;
    }
    if (offers == 1) {  // another certificate of a proved key, or the bare key
        heard_.keys.push_back(key);
    }
    admit_or_ask_for_more(request, offers >= offers_that_end_the_list);
}

// A client that can't read a key's public half without the passphrase signs with no offer.
void SshConnection::answer_signature(ssh_message request, const ProvedKey& key) {
    const bool is_repeated = std::ranges::count(heard_.keys, key.as_shown, &ProvedKey::as_shown) > 0;
    heard_.keys.push_back(key);
    admit_or_ask_for_more(request, is_repeated || !can_go_on_after_signing());
}

bool SshConnection::has_proved(const ProvedKey& key) const {
    return std::ranges::count(heard_.keys, key.fingerprint, &ProvedKey::fingerprint) > 0;
}

// A visitor who has proved a key isn't sent away for having many more keys.
bool SshConnection::is_out_of_attempts_with_key() const {
    return !heard_.keys.empty() && heard_.attempts >= max_attempts;
}

// Other clients, such as the libraries that scripts use, may give up if their one key isn't enough.
bool SshConnection::can_go_on_after_signing() const {
    const char* banner = ::ssh_get_clientbanner(session_.get());
    const std::string_view client = banner != nullptr ? banner : "";
    return client.starts_with("SSH-2.0-OpenSSH") || client.starts_with("SSH-2.0-PuTTY") ||
           client.starts_with("SSH-2.0-dropbear");
}

// No client says which key is its last. After a partial success, unlike a failure, OpenSSH offers its keys
// again, so it stays even if it may use no other method. PuTTY and Dropbear go on to keyboard-interactive.
void SshConnection::admit_or_ask_for_more(ssh_message request, bool has_no_more) {
    if (has_no_more || is_known_(heard_)) {
        admit(request);
    } else {
        ::ssh_message_auth_reply_success(request, 1);
    }
}

void SshConnection::admit(ssh_message request) {
    is_authenticated_ = true;
    ::ssh_set_log_level(SSH_LOG_NOLOG);
    set_callbacks();
    ::ssh_message_auth_reply_success(request, 0);
}

ssh_channel SshConnection::open_channel() {
    if (channel_ != nullptr) {
        return nullptr;
    }
    channel_ = ::ssh_channel_new(session_.get());
    ::ssh_set_channel_callbacks(channel_, &channel_callbacks_);
    return channel_;
}

int SshConnection::take_command(const char* command) {
    if (heard_.command || command == nullptr) {
        return SSH_ERROR;
    }
    heard_.command = command;
    return SSH_OK;
}

pollfd SshConnection::awaited() const {
    const bool has_unsent = (::ssh_get_status(session_.get()) & SSH_WRITE_PENDING) != 0;
    return {::ssh_get_fd(session_.get()), static_cast<short>(POLLIN | (has_unsent ? POLLOUT : 0)), 0};
}

void SshConnection::proceed() {
    if (has_exchanged_keys_) {
        ::ssh_event_dopoll(event_.get(), 0);
    } else if (::ssh_handle_key_exchange(session_.get()) == SSH_OK) {
        has_exchanged_keys_ = ::ssh_event_add_session(event_.get(), session_.get()) == SSH_OK;
    }
    if (has_exchanged_keys_) {
        answer_logins();
    }
}

bool SshConnection::is_open() const {
    return (::ssh_get_status(session_.get()) & (SSH_CLOSED | SSH_CLOSED_ERROR)) == 0;
}

std::optional<std::string> SshConnection::failure_to_agree() const {
    return is_open() || has_exchanged_keys_ ? std::nullopt
                                            : std::optional<std::string>(::ssh_get_error(session_.get()));
}

bool SshConnection::can_write() const {
    return channel_ != nullptr && ::ssh_channel_window_size(channel_) > 0 &&
           (awaited().events & POLLOUT) == 0;
}

// libssh would wait for a window that is too small, and may write less than it is given.
void SshConnection::write(std::string& text, bool is_error) {
    if (!text.empty() && can_write()) {
        const auto length = static_cast<std::uint32_t>(
            std::min<std::size_t>(text.size(), ::ssh_channel_window_size(channel_)));
        const int written =
            (is_error ? ::ssh_channel_write_stderr : ::ssh_channel_write)(channel_, text.data(), length);
        text.erase(0, std::max(written, 0));
    }
}

// If the socket is full, libssh stops once it has queued the EOF. The second call queues the close behind
// that.
void SshConnection::close_channel(int exit_status) {
    ::ssh_channel_request_send_exit_status(channel_, exit_status);
    if (::ssh_channel_close(channel_) == SSH_AGAIN) {
        ::ssh_channel_close(channel_);
    }
}

// Closing with input unread would send a reset, which can destroy the reason on its way.
void SshConnection::disconnect(const std::string& reason) {
    const Instant give_up_at = SteadyClock::now() + std::chrono::seconds(2);
    const Descriptor socket(::dup(::ssh_get_fd(session_.get())));
    if (!reason.empty()) {
        proceed();
        // libssh writes only once each time that it sees room, and `proceed` may have used that write.
        if (pollfd room{socket.number(), POLLOUT, 0}; ::poll(&room, 1, 0) > 0) {
            ::ssh_set_fd_towrite(session_.get());
        }
        ::ssh_session_set_disconnect_message(session_.get(), reason.c_str());
        ::ssh_disconnect(session_.get());
        channel_ = nullptr;
        ::shutdown(socket.number(), SHUT_WR);
    }
    pollfd input{socket.number(), POLLIN, 0};
    std::array<char, 4096> unread{};
    while (socket.is_open() && SteadyClock::now() < give_up_at && ::poll(&input, 1, 1000) > 0 &&
           ::read(socket.number(), unread.data(), unread.size()) > 0) {
    }
}

}  // namespace ttt::gateway
