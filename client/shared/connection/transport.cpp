#include "client/shared/connection/transport.hpp"

#include <algorithm>
#include <utility>

#include <unistd.h>

#include <asio/ssl/error.hpp>
#include <fmt/core.h>

namespace ttt::client {

namespace {

using asio::ip::tcp;

// Formats the fingerprint as ssh does. Empty if there is no certificate.
std::string fingerprint_of(const X509* certificate) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    if (certificate == nullptr || X509_digest(certificate, EVP_sha256(), digest.data(), nullptr) != 1) {
        return {};
    }
    std::array<unsigned char, 2 * digest.size()> text{};
    EVP_EncodeBlock(text.data(), digest.data(), digest.size());
    return "SHA256:" + std::string(text.begin(), std::ranges::find(text, '='));
}

}  // namespace

std::unique_ptr<asio::ssl::context> upgrading_tls_context() {
    auto context = std::make_unique<asio::ssl::context>(asio::ssl::context::tls_client);
    SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
    context->set_verify_mode(asio::ssl::verify_none);
    return context;
}

std::unique_ptr<asio::ssl::context> client_tls_context(const std::string& ca_file) {
    auto context = std::make_unique<asio::ssl::context>(asio::ssl::context::tls_client);
    SSL_CTX_set_min_proto_version(context->native_handle(), TLS1_2_VERSION);
    context->set_verify_mode(asio::ssl::verify_peer);
    asio::error_code error;
    if (ca_file.empty()) {
        context->set_default_verify_paths();
    } else if (::access(ca_file.c_str(), R_OK) != 0) {
        error.assign(errno, std::generic_category());
    } else {
        context->load_verify_file(ca_file, error);
        // Any certificate that the player names is trusted, even if it isn't a root.
        X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context->native_handle()), X509_V_FLAG_PARTIAL_CHAIN);
    }
    if (error) {
        throw std::runtime_error(
            fmt::format("cannot load PEM certificates from {}: {}", ca_file, error.message()));
    }
    return context;
}

Transport::Transport(asio::io_context& loop, Address address, std::string proxy_header)
    : loop_(loop),
      address_(std::move(address)),
      proxy_header_(std::move(proxy_header)),
      dialer_(std::make_shared<Dialer>(loop)),
      stream_(tcp::socket(loop)) {}

void Transport::open(asio::ssl::context* tls) {
    look_up_.emplace(
        loop_, address_, [this, weak = weak_from_this(), tls](const Expected<LookUp::Endpoints>& found) {
            const auto self = weak.lock();
            if (!self || failure_) {
                return;
            }
            found ? connect(*found, tls)
                  : fail(fmt::format("cannot find the host {}: {}", address_.host, found.error().message));
        });
}

void Transport::close() {
    fail("the connection was closed");
    look_up_.reset();
    dialer_->cancel();
    stream_.close();
}

void Transport::connect(const LookUp::Endpoints& endpoints, asio::ssl::context* tls) {
    dialer_->dial(
        endpoints, [this, self = shared_from_this(), tls](asio::error_code error, tcp::socket socket) {
            const tcp::endpoint peer = error ? tcp::endpoint() : socket.remote_endpoint(error);
            if (error) {
                fail<NoServer>(fmt::format("no server at {} ({})", address_.text(), error.message()));
                return;
            }
            is_loopback_ = peer.address().is_loopback();
            socket.set_option(tcp::no_delay(true), error);
            asio::write(socket, asio::buffer(proxy_header_), error);  // a new socket has room for the header
            stream_.socket() = std::move(socket);
            tls != nullptr ? handshake(*tls) : read();
        });
}

void Transport::handshake(asio::ssl::context& context) {
    Stream::Tls& tls = stream_.add_tls(context);
    // A final dot matters to DNS, but no certificate has one.
    std::string host = address_.host.substr(0, address_.host.size() - (address_.host.ends_with('.') ? 1 : 0));
    asio::error_code not_numeric;
    asio::ip::make_address(host, not_numeric);
    if (not_numeric) {
        SSL_ctrl(tls.native_handle(), SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, host.data());
    }
    SSL_set_hostflags(tls.native_handle(), X509_CHECK_FLAG_NEVER_CHECK_SUBJECT);
    if (host.empty() ||
        SSL_set1_host(tls.native_handle(), host.c_str()) != 1) {  // takes numeric addresses too
        fail(fmt::format("cannot check a certificate for the host {}", address_.host));
        return;
    }
    tls.async_handshake(asio::ssl::stream_base::client,
                        [this, self = shared_from_this()](asio::error_code error) {
                            error ? fail(handshake_failure(error)) : read();
                        });
}

void Transport::upgrade(asio::ssl::context& context) {
    lines_ = LineBuffer(max_message_bytes);  // anyone on the path could have added to what has been read
    wants_read_ = false;
    const auto on_shaken = [this, self = shared_from_this()](asio::error_code error) {
        if (!error) {
            const std::unique_ptr<X509, void (*)(X509*)> certificate(
                SSL_get_peer_certificate(stream_.tls()->native_handle()), X509_free);
            key_ = fingerprint_of(certificate.get());
        }
        key_.empty() ? fail(fmt::format("the TLS handshake with {} failed: {}", address_.text(),
                                        error ? error.message() : "it showed no key"))
                     : read();
    };
    stream_.add_tls(context).async_handshake(asio::ssl::stream_base::client, on_shaken);
}

std::string Transport::handshake_failure(asio::error_code error) {
    if (const auto verdict = SSL_get_verify_result(stream_.tls()->native_handle()); verdict != X509_V_OK) {
        return fmt::format(
            "the certificate of {} can't be trusted: {} (check the host's name, or give --ca FILE)",
            address_.text(), X509_verify_cert_error_string(verdict));
    }
    const int reason =
        error.category() == asio::error::get_ssl_category() ? ERR_GET_REASON(error.value()) : 0;
    if (reason == SSL_R_WRONG_VERSION_NUMBER || reason == SSL_R_PACKET_LENGTH_TOO_LONG) {
        return fmt::format(
            "the server at {} speaks plain text until asked to encrypt: leave out tls://, and it will be "
            "asked",
            Address{address_.host, address_.port}.text());
    }
    return fmt::format("the TLS handshake with {} failed: {}", address_.text(), error.message());
}

void Transport::send(std::string_view bytes) {
    queued_ += bytes;
    write();
}

// Reading resumes only when every line has been taken, so a flood waits in the kernel and not here.
std::optional<std::string> Transport::take_line() {
    if (const auto line = lines_.next_line()) {
        return std::string(*line);
    }
    if (lines_.overflowed()) {
        throw std::runtime_error(
            fmt::format("the server at {} sent a line that is too long", address_.text()));
    }
    if (failure_) {
        std::rethrow_exception(failure_);
    }
    if (std::exchange(wants_read_, false)) {
        read();
    }
    return std::nullopt;
}

void Transport::read() {
    stream_.read_some(asio::buffer(received_),
                      [this, self = shared_from_this()](asio::error_code error, std::size_t length) {
                          lines_.append({received_.data(), length});
                          wants_read_ = !error;
                          if (error == asio::error::eof || error == asio::ssl::error::stream_truncated) {
                              fail("the server closed the connection");
                          } else if (error) {
                              fail("the connection broke: " + error.message());
                          }
                      });
}

// A failed write is left for the reader to find, after whatever the server managed to say.
void Transport::write() {
    if (writing_.empty() && !queued_.empty()) {
        writing_ = std::exchange(queued_, {});
        stream_.write_all(asio::buffer(writing_),
                          [this, self = shared_from_this()](asio::error_code, std::size_t) {
                              writing_.clear();
                              write();
                          });
    }
}

}  // namespace ttt::client
