#include "tests/support/catch.hpp"
#include "tests/support/rig.hpp"

namespace ttt::server {
namespace {

using namespace std::chrono_literals;

request::Hello wrong_hello() {
    return {"Ada", "another token, long enough"};
}

request::Hello hello_of(int number) {
    return {"Player " + std::to_string(number), test_token};
}

}  // namespace

TEST_CASE("a second connection takes a name over, and the opponent notices nothing") {
    Rig rig;
    const ConnectionId ada = rig.sign_in("Ada");
    const ConnectionId bo = rig.sign_in("Bo");
    const State start = rig.pair(ada, bo);
    const ConnectionId again = rig.connect();
    const auto welcome = rig.ask<Welcome>(again, request::Hello{" ADA ", test_token});
    CHECK(welcome.name == "Ada");
    CHECK(welcome.match == start.match);
    CHECK(rig.last_state(again) == start);
    CHECK(rig.pushed(ada).at(0).get<Error>().code == ErrorCode::replaced);
    CHECK(rig.is_closed(ada));
    CHECK_FALSE(rig.send(ada, request::Resign{}));
    rig.disconnect(ada);
    CHECK(rig.pushed(bo).empty());
    CHECK(rig.error(again, request::Hello{"(", test_token}) == ErrorCode::busy);
}

TEST_CASE("of two first hellos at once, one binds the name") {
    Rig rig;
    const ConnectionId first = rig.connect();
    const ConnectionId second = rig.connect();
    rig.core().requested(first, request::Hello{"Ada", test_token});
    CHECK(rig.error(second, wrong_hello()) == ErrorCode::name_taken);
    CHECK(rig.take_reply(first).value().is<Welcome>());
}

TEST_CASE("a quick reconnect doesn't load an old board") {
    Rig rig;
    const ConnectionId old = rig.sign_in("Ada");
    rig.ask<State>(old, request::Play{Opponent::guest, {}, "Bo"});
    const ConnectionId fresh = rig.connect();
    rig.core().requested(fresh, request::Hello{"Ada", test_token});
    const auto loaded = rig.backend().commit(rig.core().take_work().transaction.value());
    rig.core().requested(old, request::Move{{1, 1}});
    rig.core().disconnected(old);
    rig.core().committed(loaded);
    rig.settle();
    CHECK(rig.last_state(fresh).ply == 1);
}

TEST_CASE("a connection without a name is closed after 300 idle seconds") {
    Rig rig;
    const ConnectionId ada = rig.sign_in("Ada");
    const ConnectionId stranger = rig.connect();
    rig.advance(299s);
    CHECK(rig.error(stranger, request::Next{}) == ErrorCode::not_signed_in);
    rig.advance(299s);
    CHECK_FALSE(rig.is_closed(stranger));
    rig.advance(1s);
    CHECK(rig.pushed(stranger).at(0).get<Error>().code == ErrorCode::timeout);
    CHECK(rig.is_closed(stranger));
    CHECK_FALSE(rig.is_closed(ada));
}

TEST_CASE("an address gets 600 new names an hour, and known names cost nothing") {
    Rig rig;
    for (int number = 0; number < 600; ++number) {
        rig.ask<Welcome>(rig.connect(), hello_of(number));
        rig.ask<Welcome>(rig.connect(), hello_of(number));
    }
    const ConnectionId late = rig.connect();
    CHECK_FALSE(rig.send(late, hello_of(600)));
    CHECK(rig.ask<Welcome>(rig.connect(), hello_of(0)).name == "Player 0");
    CHECK(rig.ask<Welcome>(rig.connect("192.0.2.2"), hello_of(601)).name == "Player 601");
    rig.advance(2999ms);
    CHECK_FALSE(rig.take_reply(late));
    rig.advance(1ms);
    CHECK(rig.take_reply(late).value().get<Welcome>().name == "Player 600");
}

TEST_CASE("past its new names and their reserve, an address is refused") {
    Rig rig;
    for (int number = 0; number < 600; ++number) {
        rig.ask<Welcome>(rig.connect(), hello_of(number));
    }
    std::vector<ConnectionId> late;
    for (int number = 600; number < 600 + 257; ++number) {
        late.push_back(rig.connect());
        REQUIRE_FALSE(rig.send(late.back(), hello_of(number)));
    }
    rig.advance(3s);
    std::vector<Error> refusals;
    for (const ConnectionId connection : late) {
        if (const Message reply = rig.take_reply(connection).value(); !reply.is<Welcome>()) {
            refusals.push_back(reply.get<Error>());
        }
    }
    REQUIRE(refusals.size() == 1);
    CHECK(refusals[0].code == ErrorCode::rate_limited);
    CHECK(refusals[0].retry_ms == 3'000);
}

TEST_CASE("after 30 wrong guesses an address must wait, but a right token or code is never refused") {
    Rig rig;
    const ConnectionId bo = rig.sign_in("Bo");
    const auto code =
        rig.ask<Waiting>(rig.sign_in("Ada"), request::Play{Opponent::invited_friend}).code.value();
    const ConnectionId guesser = rig.connect();
    for (int guess = 0; guess < 30; ++guess) {
        const std::string number = std::to_string(guess);
        REQUIRE(rig.error(guesser, request::Hello{"Ada", test_token + number}) == ErrorCode::name_taken);
        REQUIRE(rig.error(bo, request::Join{"WRONG" + number}) == ErrorCode::not_found);
    }
    const ConnectionId owner = rig.connect();
    CHECK_FALSE(rig.send(guesser, wrong_hello()));
    CHECK_FALSE(rig.send(owner, request::Hello{"Ada", test_token}));
    CHECK_FALSE(rig.send(bo, request::Join{code}));
    CHECK(rig.error(rig.connect("192.0.2.2"), wrong_hello()) == ErrorCode::name_taken);
    rig.advance(500ms);
    CHECK(rig.take_reply(guesser).value().get<Error>().code == ErrorCode::rate_limited);
    CHECK(rig.take_reply(owner).value().is<Welcome>());
    CHECK(rig.take_reply(bo).value().is<State>());
}

TEST_CASE("limits by address can be lifted") {
    Rig rig({.limit_by_address = false});
    rig.sign_in("Ada");
    for (int number = 0; number < 700; ++number) {
        const ConnectionId connection = rig.connect();
        REQUIRE(rig.error(connection, wrong_hello()) == ErrorCode::name_taken);
        rig.ask<Welcome>(connection, hello_of(number));
    }
}

TEST_CASE("a new guest counts as a new name, and a known one costs nothing") {
    Rig rig;
    const ConnectionId ada = rig.sign_in("Ada");
    const auto guest = [](int number) {
        return request::Play{Opponent::guest, {}, "Guest " + std::to_string(number)};
    };
    for (int number = 1; number < 600; ++number) {
        rig.ask<State>(ada, guest(number));
        rig.ask<State>(ada, request::Resign{});
    }
    CHECK(rig.ask<Error>(ada, guest(600)).retry_ms == 6'000);
    CHECK_FALSE(rig.send(rig.connect(), hello_of(1)));
    CHECK(rig.ask<State>(ada, guest(1)).players[1].name == "Guest 1 (guest of Ada)");
}

TEST_CASE("watching needs no name, but on a server with an invite it needs the phrase") {
    Rig rig({.grace = 0s, .invite = "red fox"});
    const ConnectionId ada = rig.connect();
    rig.ask<Welcome>(ada, request::Hello{"Ada", test_token, "red fox"});
    const std::string match = rig.ask<State>(ada, request::Play{Opponent::guest, {}, "Bo"}).match;
    const ConnectionId stranger = rig.connect();
    const ConnectionId member = rig.connect();
    CHECK(rig.error(stranger, request::Watch{match, "blue fox"}) == ErrorCode::invite_required);
    CHECK(rig.error(stranger, request::Watch{match}) == ErrorCode::invite_required);
    rig.ask<State>(member, request::Watch{match, "Red Fox"});
    rig.advance(1h);
    rig.ask<Ok>(ada, request::Say{"hello"});
    rig.play(ada, ada, 1);
    CHECK(rig.pushed(member).size() == 1);
    CHECK(rig.last_state(member).ply == 1);
    CHECK(rig.pushed(stranger).at(0).get<Error>().code == ErrorCode::timeout);
}

TEST_CASE("every request has a handler") {
    Rig rig;
    for_each_request_type([&](const auto& request) {
        INFO(request.kind.type);
        CHECK(rig.core().router().handles(request.kind.type));
    });
}

}  // namespace ttt::server
