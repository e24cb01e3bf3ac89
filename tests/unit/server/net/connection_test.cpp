#include <sys/ioctl.h>

#include "protocol/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/unit/server/net/line.hpp"

namespace ttt::server {
namespace {

const std::string ping_line = "{\"type\":\"ping\"}\n";

}  // namespace

TEST_CASE_METHOD(Line, "a long request is taken in the turn in which it is first read") {
    send(R"({"type":"ping"})" + std::string(4000, ' ') + '\n');
    run_one();
    CHECK(requests == 1);
}

TEST_CASE_METHOD(Line, "a client that has stopped sending gets every reply before it has left") {
    const int sent = GENERATE(1, 2);
    for (int count = 0; count < sent; ++count) {
        send(ping_line);
        run_one();
    }
    far_end.shutdown(asio::socket_base::shutdown_send);
    std::string replies;
    for (int count = 1; count <= sent; ++count) {
        run_one();  // the end of the input, if it is being read
        loop.restart();
        REQUIRE(requests == count);
        REQUIRE_FALSE(has_left);
        connection->reply("{}");
        connection->proceed();
        replies += "{}\n";
    }
    CHECK(has_left);
    CHECK(received() == replies);
}

TEST_CASE_METHOD(Line, "a reply is hurried only once another request waits behind it") {
    const bool comes_together = GENERATE(true, false);
    send(comes_together ? ping_line + ping_line : ping_line);
    run_one();
    if (!comes_together) {
        CHECK(hurries == 0);
        send(ping_line);
        run_one();
    }
    CHECK(requests == 1);
    CHECK(hurries == 1);
}

TEST_CASE_METHOD(Line, "a client that sends faster than a person has its replies hurried") {
    const auto ask = [&] {
        send(ping_line);
        for (const int earlier = requests; requests == earlier;) {
            REQUIRE(run_one());
        }
        connection->reply(encode(Pong{}));
        connection->proceed();
    };
    const Instant start = SteadyClock::now();
    while (requests < 3) {
        ask();
    }
    CHECK(hurries == 0);
    for (int count = 0; count < 20; ++count) {
        ask();
    }
    const auto earned_meanwhile = (SteadyClock::now() - start) / std::chrono::milliseconds(500);
    CHECK(hurries >= 20 - earned_meanwhile);
}

TEST_CASE_METHOD(Line, "until a request is answered, what follows it is read once at most") {
    send(ping_line);
    run_one();
    send(ping_line);
    run_one();
    send(ping_line);
    loop.poll();
    int unread = 0;
    ::ioctl(near_end, FIONREAD, &unread);
    CHECK(requests == 1);
    CHECK(unread == std::ssize(ping_line));
}

}  // namespace ttt::server
