#include "tests/support/catch.hpp"
#include "tests/support/rig.hpp"

namespace ttt::server {

TEST_CASE("a connection without variants is never seated in one, but can read about them") {
    Rig rig;
    const ConnectionId ada = rig.sign_in("Ada", {"variants"});
    const ConnectionId bo = rig.sign_in("Bo", {"variants"});
    const ConnectionId without = rig.sign_in("Cy");
    const request::Play misere{Opponent::anyone, {.variant = Variant::misere}};
    const auto is_told_to_use_variants = [&](ConnectionId connection, const Request& request) {
        const auto error = rig.ask<Error>(connection, request);
        return error.code == ErrorCode::not_allowed && contains(error.message, "use with variants");
    };
    const request::Hello as_ada{"Ada", test_token};

    CHECK(is_told_to_use_variants(without, misere));
    const std::string code = rig.ask<Waiting>(ada, misere).code.value();
    CHECK(is_told_to_use_variants(without, request::Join{code}));
    CHECK(is_told_to_use_variants(rig.connect(), as_ada));
    CHECK(rig.ask<LobbyListing>(without, request::Lobby{}).offers.size() == 1);
    CHECK(rig.ask<Offer>(without, request::Offer{code}).settings.variant == Variant::misere);

    const std::string match = rig.ask<State>(bo, misere).match;
    CHECK(is_told_to_use_variants(rig.connect(), as_ada));
    CHECK_FALSE(rig.is_closed(ada));
    CHECK(rig.error(ada, request::Use{}) == ErrorCode::not_allowed);
    CHECK(rig.ask<State>(without, request::Watch{match}).match == match);
    CHECK(rig.ask<LobbyListing>(without, request::Lobby{}).matches.size() == 1);

    rig.play(ada, bo);
    CHECK(rig.last_state(without).match_result);
    CHECK(rig.ask<State>(without, request::Show{match}).match_result);
    CHECK(rig.ask<Replay>(without, request::Replay{match}).rounds.size() == 1);
    CHECK(rig.ask<History>(without, request::History{"Ada"}).matches.size() == 1);
    CHECK(rig.ask<Profile>(without, request::Profile{"Ada"}).ratings.at(0).category.variant ==
          Variant::misere);
    CHECK(is_told_to_use_variants(rig.sign_in("Ada"), request::Rematch{}));
    CHECK(rig.error(bo, request::Rematch{}) == ErrorCode::no_match);
}

TEST_CASE("a sleeping match of a variant keeps out a connection without them, unless it is set aside") {
    Rig rig;
    rig.ask<State>(rig.sign_in("Ada", {"variants"}),
                   request::Play{Opponent::computer, {.variant = Variant::exact}});
    rig.restart();
    CHECK(rig.error(rig.connect(), request::Hello{"Ada", test_token}) == ErrorCode::not_allowed);
    rig.ask<Ok>(rig.sign_in("Ada", {"variants"}), request::Pause{});
    CHECK(rig.error(rig.sign_in("Ada"), request::Unpause{}) == ErrorCode::not_allowed);
}

TEST_CASE("undo brings a vanished mark back") {
    Rig rig;
    const ConnectionId ada = rig.sign_in("Ada", {"variants"});
    const Openings opening{{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {2, 2}, {2, 1}}};
    const auto before =
        rig.ask<State>(ada, request::Play{Opponent::guest, {.variant = Variant::vanishing}, "Bo", opening});
    CHECK(rig.ask<State>(ada, request::Move{{0, 2}}).board[0][0] == '*');
    const auto after = rig.ask<State>(ada, request::Undo{});
    CHECK(after.board == before.board);
    CHECK(after.fading == Position{0, 0});
}

}  // namespace ttt::server
