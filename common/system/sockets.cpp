#include "common/system/sockets.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <memory>
#include <stdexcept>

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/tcp.h>
#include <sys/resource.h>

#include <asio/ip/v6_only.hpp>

namespace ttt {
namespace {

bool is_loopback(const std::string& host) {
    return host == "::1" || host.starts_with("127.");
}

using asio::ip::tcp;

tcp::acceptor listen_at(asio::io_context& loop, const tcp::endpoint& endpoint) {
    tcp::acceptor acceptor(loop, endpoint.protocol());
    acceptor.set_option(tcp::acceptor::reuse_address(true));
    // Without this, a synchronous accept that meets a lost connection waits for the next one, however long.
    acceptor.set_option(tcp::acceptor::enable_connection_aborted(true));
    if (endpoint.address().is_v6()) {
        acceptor.set_option(asio::ip::v6_only(false));
    }
    acceptor.bind(endpoint);
    acceptor.listen();
    acceptor.non_blocking(true);
    return acceptor;
}

tcp::acceptor listen_everywhere(asio::io_context& loop, std::uint16_t port) {
    try {
        return listen_at(loop, {tcp::v6(), port});
    } catch (const std::system_error&) {  // this machine may have no IPv6
        return listen_at(loop, {tcp::v4(), port});
    }
}

// The IPv4 addresses at which other machines may reach this one.
std::vector<std::string> outward_addresses() {
    ifaddrs* first = nullptr;
    if (::getifaddrs(&first) != 0) {
        return {};
    }
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, ::freeifaddrs);
    std::vector<std::string> addresses;
    for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
        const bool is_outward = (entry->ifa_flags & (IFF_UP | IFF_LOOPBACK)) == IFF_UP;
        if (is_outward && entry->ifa_addr != nullptr && entry->ifa_addr->sa_family == AF_INET) {
            std::array<char, INET_ADDRSTRLEN> text{};
            const auto* ipv4 = reinterpret_cast<const sockaddr_in*>(entry->ifa_addr);
            addresses.emplace_back(::inet_ntop(AF_INET, &ipv4->sin_addr, text.data(), text.size()));
        }
    }
    return addresses;
}

// With SO_REUSEADDR, binding fails only beside a listener, and keeps no later listener out. A port that only
// root may bind can't be tried.
bool may_have_listener(const std::string& host, std::uint16_t port) {
    asio::io_context loop;
    tcp::socket socket(loop, tcp::v4());
    socket.set_option(tcp::socket::reuse_address(true));
    asio::error_code error;
    socket.bind({asio::ip::make_address_v4(host), port}, error);
    return static_cast<bool>(error);
}

}  // namespace

tcp::acceptor listen_on(asio::io_context& loop, const std::string& host, std::uint16_t port) {
    try {
        if (host.empty()) {
            return listen_everywhere(loop, port);
        }
        const auto found =
            tcp::resolver(loop).resolve(host, std::to_string(port), tcp::resolver::numeric_service);
        return listen_at(loop, found.begin()->endpoint());
    } catch (const std::system_error& error) {
        throw std::runtime_error("cannot listen on " + (host.empty() ? "" : host + ", ") + "port " +
                                 std::to_string(port) + ": " + error.code().message());
    }
}

void tune_socket(tcp::socket& socket) {
    // Failures are ignored: they mean that the peer has gone, which the first read will find too.
    const auto set = [&](int level, int name, int value) {
        ::setsockopt(socket.native_handle(), level, name, &value, sizeof value);
    };
    asio::error_code ignored;
    socket.non_blocking(true, ignored);
    set(IPPROTO_TCP, TCP_NODELAY, 1);
    set(SOL_SOCKET, SO_KEEPALIVE, 1);
    set(IPPROTO_TCP, TCP_KEEPIDLE, 30);
    set(IPPROTO_TCP, TCP_KEEPINTVL, 10);
    set(IPPROTO_TCP, TCP_KEEPCNT, 3);
    set(IPPROTO_TCP, TCP_USER_TIMEOUT, 60'000);  // no probes go out while data is unacknowledged
}

std::string address_group(const asio::ip::address& address) {
    if (address.is_v4() || address.is_loopback()) {
        return address.to_string();
    }
    if (address.to_v6().is_v4_mapped()) {
        return make_address_v4(asio::ip::v4_mapped, address.to_v6()).to_string();
    }
    auto bytes = address.to_v6().to_bytes();
    std::fill(bytes.begin() + 8, bytes.end(), 0);
    return asio::ip::address_v6(bytes).to_string() + "/64";
}

Address as_others_reach(const Address& address) {
    if (!address.tls && (address.host == "localhost" || is_loopback(address.host))) {
        for (const std::string& outward : outward_addresses()) {
            if (may_have_listener(outward, address.port)) {
                return {outward, address.port};
            }
        }
    }
    return address;
}

std::vector<Invitation> invitations_to(const Address& bound, const std::optional<Address>& public_address) {
    constexpr std::string_view you = "on this machine you";
    constexpr std::string_view friends = "friends";
    if (public_address) {
        const std::uint16_t port = public_address->port != 0 ? public_address->port : bound.port;
        return {{friends, {public_address->host, port, public_address->tls || bound.tls}}};
    }
    if (bound.host != "::" && bound.host != "0.0.0.0") {
        return {{is_loopback(bound.host) ? you : friends, bound}};
    }
    std::vector<Invitation> invitations{{you, {"localhost", bound.port, bound.tls}}};
    for (const std::string& outward : outward_addresses()) {
        invitations.push_back({friends, {outward, bound.port, bound.tls}});
    }
    return invitations;
}

int raise_descriptor_limit() {
    rlimit limit{};
    ::getrlimit(RLIMIT_NOFILE, &limit);
    const rlimit raised{limit.rlim_max, limit.rlim_max};
    const rlim_t in_force = ::setrlimit(RLIMIT_NOFILE, &raised) == 0 ? raised.rlim_cur : limit.rlim_cur;
    return static_cast<int>(std::min<rlim_t>(in_force, std::numeric_limits<int>::max()));
}

}  // namespace ttt
