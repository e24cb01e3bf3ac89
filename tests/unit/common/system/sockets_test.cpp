#include "common/system/sockets.hpp"

#include "tests/support/catch.hpp"

namespace ttt {

TEST_CASE("limits are kept by IPv4 address or by IPv6 network") {
    const auto group = [](const char* address) { return address_group(asio::ip::make_address(address)); };
    CHECK(group("192.0.2.1") == "192.0.2.1");
    CHECK(group("::ffff:192.0.2.1") == "192.0.2.1");
    CHECK(group("2001:db8:0:1:aaaa::5") == "2001:db8:0:1::/64");
}

TEST_CASE("others are given this machine's address only for a port that listens there") {
    asio::io_context loop;
    const auto own = listen_on(loop, "127.0.0.1", 0);
    CHECK(as_others_reach({"localhost", own.local_endpoint().port()}).host == "localhost");

    const auto open = listen_on(loop, "", 0);
    const std::uint16_t port = open.local_endpoint().port();
    const std::vector<Invitation> invitations = invitations_to({"0.0.0.0", port}, std::nullopt);
    const Address& expected =
        invitations.at(invitations.size() > 1 ? 1 : 0).address;  // there may be no network
    CHECK(as_others_reach({"localhost", port}).text() == expected.text());
}

TEST_CASE("accepting never waits, even after a connection that was lost in the queue") {
    asio::io_context loop;
    const auto acceptor = listen_on(loop, "127.0.0.1", 0);
    asio::socket_base::enable_connection_aborted reports_lost_connections;
    acceptor.get_option(reports_lost_connections);
    CHECK(reports_lost_connections.value());
    CHECK(acceptor.non_blocking());
}

}  // namespace ttt
