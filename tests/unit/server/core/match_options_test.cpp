#include "tests/support/catch.hpp"
#include "tests/support/rig.hpp"

namespace ttt::server {
namespace {

using namespace std::chrono_literals;

struct ThreePlayers {
    Rig rig;
    ConnectionId ada = rig.sign_in("Ada");
    ConnectionId bo = rig.sign_in("Bo");
    ConnectionId cy = rig.sign_in("Cy");

    State move(ConnectionId player, int row, int col) {
        return rig.ask<State>(player, request::Move{{row, col}});
    }
    State with_guest(const RequestedSettings& requested = {}) {
        return rig.ask<State>(ada, request::Play{Opponent::guest, requested, "Di"});
    }
    State shown(const std::string& match) { return rig.ask<State>(cy, request::Show{match}); }
};

}  // namespace

TEST_CASE_METHOD(ThreePlayers,
                 "a move costs its time and earns the increment, and a restart forgets neither") {
    const std::string match = rig.pair(ada, bo, {.clock_ms = 60'000, .increment_ms = 2000}).match;
    rig.advance(5s);
    CHECK(move(ada, 0, 0).players[0].clock_left_ms == 57'000);
    rig.advance(10s);
    move(bo, 1, 1);
    rig.restart();
    cy = rig.sign_in("Cy");
    bo = rig.sign_in("Bo");
    rig.advance(30s);
    ada = rig.sign_in("Ada");
    CHECK(shown(match).players[1].clock_left_ms == 52'000);
    rig.advance(56'999ms);
    CHECK(shown(match).ms_left == 1);
    rig.advance(1ms);
    CHECK(shown(match).match_result.value().reason == Reason::time);
    CHECK(shown(match).players[0].clock_left_ms == 0);
}

TEST_CASE_METHOD(ThreePlayers, "a local match has a time for each move only if it names a clock") {
    CHECK_FALSE(with_guest({.move_seconds = 5}).ms_left);
    rig.ask<State>(ada, request::Resign{});
    const std::string match = with_guest({.move_seconds = 5, .clock_ms = 0}).match;
    move(ada, 0, 0);
    move(ada, 1, 1);
    rig.advance(5s);
    CHECK(shown(match).match_result.value().reason == Reason::time);
    rig.ask<State>(ada, request::Rematch{match});
    rig.ask<State>(ada, request::Resign{});
    CHECK(rig.error(ada, request::Rematch{match}) == ErrorCode::stale);
}

TEST_CASE_METHOD(ThreePlayers, "a draw offer stands until the other player moves, declines or accepts") {
    rig.pair(ada, bo);
    CHECK(rig.ask<State>(ada, request::Draw{}).draw_offer);
    CHECK(move(ada, 0, 0).draw_offer);
    SECTION("a move") {
        CHECK_FALSE(move(bo, 1, 1).draw_offer);
    }
    SECTION("declining") {
        CHECK_FALSE(rig.ask<State>(bo, request::Draw{.decline = true}).draw_offer);
    }
    SECTION("accepting") {
        CHECK_FALSE(rig.ask<State>(ada, request::Draw{}).result);
        CHECK(rig.ask<State>(bo, request::Draw{}).result == RoundResult{agreed_tie, std::nullopt, true});
        CHECK(rig.stats().ties == 1);
    }
}

TEST_CASE_METHOD(ThreePlayers, "an undo stops at the opening, marks the match, and isn't for people") {
    const State opened = rig.ask<State>(ada, request::Play{Opponent::guest, {}, "Di", Openings{{{1, 1}}}});
    move(ada, 0, 0);
    const State undone = rig.ask<State>(ada, request::Undo{});
    CHECK(undone.board == opened.board);
    CHECK(undone.last == Position{1, 1});
    CHECK(undone.assisted);
    CHECK(rig.error(ada, request::Undo{}) == ErrorCode::not_allowed);
    rig.pair(bo, cy);
    move(bo, 0, 0);
    CHECK(rig.error(bo, request::Undo{}) == ErrorCode::not_allowed);
}

TEST_CASE_METHOD(ThreePlayers, "a search for a position that was taken back makes no move") {
    const std::string match = rig.ask<State>(ada, request::Play{}).match;
    move(ada, 0, 0);
    const SearchJob stale = rig.searches().back();
    rig.ask<State>(ada, request::Undo{});
    move(ada, 1, 1);
    rig.core().searched(stale, {{1, 1}});
    rig.settle();
    CHECK(shown(match).ply == 1);
}

TEST_CASE_METHOD(ThreePlayers,
                 "a match that is set aside frees its player, and keeps its clock through a restart") {
    const std::string match = with_guest({.clock_ms = 10'000}).match;
    rig.advance(4s);
    rig.ask<Ok>(ada, request::Pause{});
    with_guest();
    CHECK(rig.error(ada, request::Unpause{}) == ErrorCode::busy);
    rig.ask<State>(ada, request::Resign{});
    rig.advance(60s);
    rig.restart();
    ada = rig.connect();
    CHECK(rig.ask<Welcome>(ada, request::Hello{"Ada", test_token}).paused == match);
    CHECK(rig.ask<State>(ada, request::Unpause{}).ms_left == 6000);
}

TEST_CASE_METHOD(ThreePlayers, "each opening is played from both sides, by whoever is to start") {
    State state = rig.ask<State>(
        ada,
        request::Play{Opponent::guest, {.rounds = 3, .second = true}, "Di", Openings{{{0, 0}}, {{2, 2}}}});
    std::vector<std::string> boards;
    for (int round = 1; round <= 3; ++round) {
        boards.push_back(state.board[0] + state.board[2]);
        rig.ask<State>(ada, request::Resign{.round = round});
        rig.ask<Ok>(ada, request::Next{});
        state = shown(state.match);
    }
    const std::string host(name_of(state.players[0].symbol));
    const std::string guest(name_of(state.players[1].symbol));
    CHECK(boards == std::vector{guest + "*****", host + "*****", "*****" + guest});
}

TEST_CASE_METHOD(ThreePlayers,
                 "after a match its players can talk, and a follower is carried into a listed rematch") {
    rig.ask<Waiting>(ada, request::Play{Opponent::anyone});
    const std::string match = rig.ask<State>(bo, request::Play{Opponent::anyone}).match;
    rig.ask<State>(cy, request::Watch{.match = match, .follow = true});
    rig.play(ada, bo);
    rig.ask<Ok>(ada, request::Say{"gg"});
    CHECK(rig.pushed(bo).back().get<Chat>().text == "gg");
    rig.ask<Waiting>(ada, request::Rematch{});
    rig.ask<Ok>(bo, request::Rematch{.decline = true});
    CHECK(rig.pushed(ada).back().is<RematchOff>());
    rig.ask<Waiting>(ada, request::Rematch{});
    const std::string again = rig.ask<State>(bo, request::Rematch{}).match;
    CHECK(rig.last_state(cy).match == again);
    rig.ask<State>(ada, request::Resign{});
    rig.disconnect(bo);
    CHECK(rig.error(ada, request::Say{"bye"}) == ErrorCode::no_match);
}

TEST_CASE("ten matches can be set aside, and keep their order through a restart") {
    Rig rig;
    ConnectionId ada = rig.sign_in("Ada");
    std::vector<std::string> latest_first;
    for (std::size_t count = 0; count < max_paused_matches; ++count) {
        latest_first.insert(latest_first.begin(), rig.ask<State>(ada, request::Play{}).match);
        rig.ask<Ok>(ada, request::Pause{});
    }
    rig.ask<State>(ada, request::Play{});
    CHECK(rig.error(ada, request::Pause{}) == ErrorCode::not_allowed);
    rig.ask<State>(ada, request::Resign{});
    CHECK(rig.error(ada, request::Unpause{"another"}) == ErrorCode::no_match);
    CHECK(rig.ask<State>(ada, request::Unpause{latest_first.back()}).match == latest_first.back());
    rig.ask<Ok>(ada, request::Pause{});
    std::ranges::rotate(latest_first, latest_first.end() - 1);

    rig.restart();
    ada = rig.connect();
    CHECK(rig.ask<Welcome>(ada, request::Hello{"Ada", test_token}).paused == latest_first.front());
    const Paused paused = rig.ask<Paused>(ada, request::Paused{});
    CHECK(std::ranges::equal(paused.matches, latest_first, {}, &MatchEntry::match));
    CHECK(rig.ask<State>(ada, request::Unpause{}).match == latest_first.front());
}

}  // namespace ttt::server
