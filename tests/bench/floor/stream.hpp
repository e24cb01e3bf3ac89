#pragma once

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string_view>

#include <sys/socket.h>

#include <openssl/ssl.h>

namespace ttt::floor {

inline void require(bool ok, const char* what) {
    if (!ok) {
        std::perror(what);
        std::exit(1);
    }
}

using Context = std::unique_ptr<SSL_CTX, void (*)(SSL_CTX*)>;

// A connected socket, in plain text or under TLS.
class Stream {
public:
    // `context` is null for plain text. `shake_hands` is `SSL_accept` or `SSL_connect`, and blocks.
    Stream(int fd, SSL_CTX* context, int (*shake_hands)(SSL*)) : fd_(fd) {
        if (context != nullptr) {
            ssl_.reset(SSL_new(context));
            SSL_set_read_ahead(ssl_.get(), 1);  // one system call for each record
            require(SSL_set_fd(ssl_.get(), fd) == 1 && shake_hands(ssl_.get()) == 1, "handshake");
        }
    }

    int fd() const { return fd_; }

    bool send_all(std::string_view text) const {
        const auto size = static_cast<int>(text.size());
        return (ssl_ ? SSL_write(ssl_.get(), text.data(), size) : send(fd_, text.data(), size, 0)) == size;
    }

    // Reads what has come, and returns how many lines it ends. -1 if the peer has gone.
    long receive_lines() const {
        long lines = 0;
        do {
            std::array<char, 4096> buffer;  // left unset for speed
            const long size = ssl_ ? SSL_read(ssl_.get(), buffer.data(), buffer.size())
                                   : recv(fd_, buffer.data(), buffer.size(), 0);
            if (size <= 0) {
                return -1;
            }
            lines += std::count(buffer.data(), buffer.data() + size, '\n');
        } while (ssl_ && SSL_has_pending(ssl_.get()) == 1);
        return lines;
    }

private:
    int fd_ = -1;
    std::unique_ptr<SSL, void (*)(SSL*)> ssl_{nullptr, SSL_free};
};

}  // namespace ttt::floor
