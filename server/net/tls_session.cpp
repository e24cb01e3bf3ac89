#include "server/net/tls_session.hpp"

#include <array>
#include <new>
#include <utility>

#include <openssl/err.h>

namespace ttt::server {
namespace {

Error last_error() {
    const char* reason = ERR_reason_error_string(ERR_peek_error());
    ERR_clear_error();
    return Error{reason != nullptr ? reason : "no reason is known"};
}

}  // namespace

// A custom BIO, since OpenSSL's own memory BIOs never give back the memory that they have grown to.
const BIO_METHOD* TlsSession::bio_method() {
    static const BIO_METHOD* const method = [] {
        BIO_METHOD* made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "ttt");
        if (made == nullptr) {
            throw std::bad_alloc();
        }
        BIO_meth_set_read_ex(made, [](BIO* bio, char* bytes, std::size_t room, std::size_t* length) {
            std::string_view& input = static_cast<TlsSession*>(BIO_get_data(bio))->input_;
            *length = input.copy(bytes, room);
            input.remove_prefix(*length);
            *length > 0 ? BIO_clear_retry_flags(bio) : BIO_set_retry_read(bio);
            return *length > 0 ? 1 : 0;
        });
        BIO_meth_set_write_ex(made, [](BIO* bio, const char* bytes, std::size_t count, std::size_t* length) {
            static_cast<TlsSession*>(BIO_get_data(bio))->output_.append(bytes, count);
            *length = count;
            return 1;
        });
        BIO_meth_set_ctrl(made,
                          [](BIO*, int command, long, void*) { return command == BIO_CTRL_FLUSH ? 1L : 0L; });
        return made;
    }();
    return method;
}

TlsSession::TlsSession(asio::ssl::context& context, std::string unsent)
    : ssl_(SSL_new(context.native_handle()), SSL_free), output_(std::move(unsent)) {
    BIO* bio = ssl_ ? BIO_new(bio_method()) : nullptr;
    if (bio == nullptr) {
        throw std::bad_alloc();
    }
    BIO_set_data(bio, this);
    BIO_set_init(bio, 1);
    SSL_set_bio(ssl_.get(), bio, bio);
    SSL_set_accept_state(ssl_.get());
}

bool TlsSession::has_input_ended() const {
    return (SSL_get_shutdown(ssl_.get()) & SSL_RECEIVED_SHUTDOWN) != 0;
}

Expected<std::string> TlsSession::decrypt(std::string_view received) {
    ERR_clear_error();  // or `SSL_get_error` would report another session's error
    input_ = received;
    std::string text;
    std::array<char, 512> piece{};
    int result = 1;
    while (result == 1 && (!input_.empty() || SSL_pending(ssl_.get()) > 0)) {
        std::size_t length = 0;
        result = SSL_read_ex(ssl_.get(), piece.data(), piece.size(), &length);
        text.append(piece.data(), length);
        is_established_ = is_established_ || SSL_is_init_finished(ssl_.get()) == 1;
    }
    input_ = {};
    const int error = SSL_get_error(ssl_.get(), result);
    if (error != SSL_ERROR_NONE && error != SSL_ERROR_WANT_READ && error != SSL_ERROR_ZERO_RETURN) {
        return last_error();
    }
    return text;
}

bool TlsSession::encrypt(std::string_view text) {
    std::size_t length = 0;
    return text.empty() || SSL_write_ex(ssl_.get(), text.data(), text.size(), &length) == 1;
}

void TlsSession::end_output() {
    if ((SSL_get_shutdown(ssl_.get()) & SSL_SENT_SHUTDOWN) == 0) {
        SSL_shutdown(ssl_.get());
    }
}

}  // namespace ttt::server
