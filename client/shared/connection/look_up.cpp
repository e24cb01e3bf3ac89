#include <csignal>
#include <cstring>
#include <mutex>
#include <thread>

#include <netdb.h>

#include <asio/post.hpp>

#include "client/shared/connection/dialer.hpp"

namespace ttt::client {
namespace {

Expected<LookUp::Endpoints> find(const Address& address) {
    const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* first = nullptr;
    if (const int status =
            ::getaddrinfo(address.host.c_str(), std::to_string(address.port).c_str(), &wanted, &first)) {
        return Error{::gai_strerror(status)};
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(first, ::freeaddrinfo);
    LookUp::Endpoints endpoints;
    for (const addrinfo* entry = first; entry != nullptr; entry = entry->ai_next) {
        if (entry->ai_family == AF_INET || entry->ai_family == AF_INET6) {
            std::memcpy(endpoints.emplace_back().data(), entry->ai_addr, entry->ai_addrlen);
        }
    }
    return endpoints;
}

// Signals must reach the main thread, to end its wait.
void block_signals() {
    sigset_t all;
    ::sigfillset(&all);
    ::pthread_sigmask(SIG_BLOCK, &all, nullptr);
}

}  // namespace

struct LookUp::Mailbox {
    std::mutex mutex;
    std::function<void(const Expected<Endpoints>&)> deliver;  // empty once nobody is waiting
};

LookUp::LookUp(asio::io_context& loop, const Address& address,
               std::function<void(Expected<Endpoints>)> on_found)
    : mailbox_(std::make_shared<Mailbox>()) {
    mailbox_->deliver = [&loop, on_found = std::move(on_found)](const Expected<Endpoints>& found) {
        asio::post(loop, [on_found, found] { on_found(found); });
    };
    std::thread([mailbox = mailbox_, address] {
        block_signals();
        const auto found = find(address);
        const std::scoped_lock lock(mailbox->mutex);
        if (mailbox->deliver) {
            mailbox->deliver(found);
        }
    }).detach();
}

LookUp::~LookUp() {
    const std::scoped_lock lock(mailbox_->mutex);
    mailbox_->deliver = nullptr;
}

}  // namespace ttt::client
