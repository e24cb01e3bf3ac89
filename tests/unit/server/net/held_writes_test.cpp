#include "server/net/held_writes.hpp"

#include <asio/read.hpp>

#include "common/system/sockets.hpp"
#include "tests/support/catch.hpp"

namespace ttt {
namespace {

struct Line : private ClientConnection::Owner {
    asio::io_context loop;
    asio::ip::tcp::socket far_end{loop};
    std::shared_ptr<ClientConnection> connection;
    HeldWrites held{loop};
    int requests = 0;

    Line() {
        auto acceptor = listen_on(loop, "127.0.0.1", 0);
        acceptor.non_blocking(false);
        far_end.connect(acceptor.local_endpoint());
        auto socket = acceptor.accept();
        tune_socket(socket);
        Owner& owner = *this;
        connection = std::make_shared<ClientConnection>(owner, ConnectionId{1}, std::move(socket), 0);
        connection->start_plain();
    }

    void hold(std::string_view message) {
        connection->push(message);
        held.hold(connection);
    }

    void age(int times) {
        for (; times > 0; --times) {
            held.age();
        }
    }

    // All that has been written. Closing drops what is still held.
    std::string received() {
        connection->close();
        std::string text;
        asio::error_code end;
        asio::read(far_end, asio::dynamic_buffer(text), end);
        return text;
    }

private:
    void opened(ClientConnection& /*connection*/) override {}
    void requested(ClientConnection& /*connection*/, const Request& /*request*/) override { ++requests; }
    void refused(ErrorCode /*code*/) override {}
    void left(ClientConnection& /*connection*/) override {}
    void closed(ClientConnection& /*connection*/) override {}
    void misbehaved(const ClientConnection& /*connection*/, std::string_view /*how*/) override {}
};

}  // namespace

TEST_CASE_METHOD(Line, "held output waits for four commits, and no more") {
    const int commits = GENERATE(4, 5);
    hold("{}");
    age(commits);
    CHECK(received() == (commits == 5 ? "{}\n" : ""));
}

TEST_CASE_METHOD(Line, "held output goes with the next message, and a later hold gets its full time") {
    hold("{1}");
    age(3);
    connection->push("{2}");
    connection->proceed();
    hold("{3}");
    age(4);
    CHECK(received() == "{1}\n{2}\n");
}

TEST_CASE_METHOD(Line, "a request behind a held reply is taken at once") {
    asio::write(far_end, asio::buffer(std::string("{\"type\":\"next\"}\n{\"type\":\"ping\"}\n")));
    loop.run_one_for(std::chrono::seconds(30));
    REQUIRE(requests == 1);
    connection->reply("{}");
    held.hold(connection);
    CHECK(requests == 2);
}

TEST_CASE_METHOD(Line, "a long request is taken in the turn in which it is first read") {
    asio::write(far_end, asio::buffer(R"({"type":"ping"})" + std::string(4000, ' ') + '\n'));
    loop.run_one_for(std::chrono::seconds(30));
    CHECK(requests == 1);
}

TEST_CASE_METHOD(Line, "held output is written even if no commit ever begins") {
    hold("{}");
    const auto before = connection->times_proceeded();
    while (connection->times_proceeded() == before && loop.run_one_for(std::chrono::seconds(30)) > 0) {
    }
    CHECK(received() == "{}\n");
}

}  // namespace ttt
