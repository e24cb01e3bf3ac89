#include "common/text.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/rig.hpp"

namespace ttt::server {
namespace {

using namespace std::chrono_literals;

struct Three {
    Rig rig;
    ConnectionId ada = rig.sign_in("Ada");
    ConnectionId bo = rig.sign_in("Bo");
    ConnectionId cy = rig.sign_in("Cy");

    std::string offer(ConnectionId owner, Opponent opponent, const RequestedSettings& requested = {}) {
        return rig.ask<Waiting>(owner, request::Play{opponent, requested}).code.value();
    }
};

}  // namespace

TEST_CASE_METHOD(Three, "anyone meets an offer with the same settings, whatever the level") {
    offer(ada, Opponent::anyone, {.rounds = 3});
    offer(bo, Opponent::anyone);
    const auto state =
        rig.ask<State>(cy, request::Play{Opponent::anyone, {.level = Level::hard, .move_seconds = 120}});
    CHECK(state.players[0].name == "Bo");
    CHECK(rig.last_state(bo) == state);
}

TEST_CASE_METHOD(Three, "only its code reaches an offer to a friend, and only once") {
    const std::string code = offer(ada, Opponent::invited_friend, {.rounds = 5, .move_seconds = 120});
    offer(cy, Opponent::anyone, {.rounds = 5});
    rig.ask<Ok>(cy, request::Cancel{});
    CHECK(rig.error(ada, request::Join{code}) == ErrorCode::busy);
    CHECK(rig.ask<State>(bo, request::Join{ascii_lower(code)}).settings.rounds == 5);
    CHECK(rig.error(cy, request::Join{code}) == ErrorCode::not_found);
}

TEST_CASE_METHOD(Three, "a public offer ends with its connection, so nobody meets themselves") {
    offer(ada, Opponent::anyone);
    ada = rig.sign_in("Ada");
    CHECK(offer(ada, Opponent::anyone).size() == 6);
}

TEST_CASE_METHOD(Three, "an offer to a friend outlives its connection by the grace period") {
    const std::string code = offer(ada, Opponent::invited_friend);
    rig.disconnect(ada);
    rig.advance(119s);
    SECTION("its owner finds it again") {
        CHECK(rig.ask<Welcome>(rig.connect(), request::Hello{"Ada", test_token}).code == code);
        rig.advance(1h);
        CHECK(rig.ask<State>(bo, request::Join{code}).players[0].connected);
    }
    SECTION("it can be joined meanwhile") {
        CHECK_FALSE(rig.ask<State>(bo, request::Join{code}).players[0].connected);
    }
    SECTION("then it ends") {
        rig.advance(1s);
        CHECK(rig.error(bo, request::Join{code}) == ErrorCode::not_found);
    }
}

TEST_CASE_METHOD(Three, "two people get their symbols at random") {
    std::set<Symbol> symbols;
    for (int match = 0; match < 20; ++match) {
        symbols.insert(rig.pair(ada, bo).players[0].symbol);
        rig.ask<State>(ada, request::Resign{});
    }
    CHECK(symbols.size() == 2);
}

}  // namespace ttt::server
