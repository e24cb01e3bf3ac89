#include "tests/support/catch.hpp"
#include "tests/support/rig.hpp"

namespace ttt::server {
namespace {

request::Play challenge_of(const std::string& name) {
    return {.opponent = Opponent::invited_friend, .to = name};
}

}  // namespace

TEST_CASE("those online are listed by name, with whether they play") {
    Rig rig;
    const ConnectionId cy = rig.sign_in("Cy");
    rig.ask<State>(rig.sign_in("bo"), request::Play{});
    rig.sign_in("Ada");
    const auto online = rig.ask<Online>(cy, request::Online{{1, 1}});
    CHECK(online.count == 3);
    CHECK((online.players.at(0).name == "bo" && online.players.at(0).playing));
    CHECK(rig.error(rig.connect(), request::Online{}) == ErrorCode::not_signed_in);
}

TEST_CASE("only the challenged can accept, and each side hears when the other ends a challenge") {
    Rig rig;
    const ConnectionId ada = rig.sign_in("Ada");
    const ConnectionId bo = rig.sign_in("Bo");
    const ConnectionId cy = rig.sign_in("Cy");
    const auto challenge = [&] { return rig.ask<Waiting>(ada, challenge_of("BO")).code.value(); };
    CHECK(rig.error(ada, challenge_of("Di")) == ErrorCode::not_found);
    CHECK(rig.error(ada, challenge_of("Ada")) == ErrorCode::not_allowed);

    const std::string code = challenge();
    CHECK(rig.take_pushed<Challenge>(bo).at(0).code == code);
    CHECK(rig.error(cy, request::Join{code}) == ErrorCode::not_found);
    CHECK(rig.error(cy, request::Decline{code}) == ErrorCode::not_found);
    rig.ask<Ok>(bo, request::Decline{code});
    CHECK(rig.take_pushed<ChallengeOff>(ada).at(0).name == "Bo");
    CHECK(rig.pushed(bo).empty());

    challenge();
    rig.ask<Ok>(ada, request::Cancel{});
    CHECK(rig.take_pushed<ChallengeOff>(bo).at(0).name == "Ada");

    rig.ask<State>(bo, request::Join{challenge()});
    CHECK(rig.take_pushed<ChallengeOff>(bo).empty());
    rig.ask<State>(bo, request::Resign{});

    challenge();
    rig.disconnect(bo);
    CHECK(rig.take_pushed<ChallengeOff>(ada).size() == 1);
}

TEST_CASE("challenges that nobody accepts are limited") {
    Rig rig;
    const ConnectionId ada = rig.sign_in("Ada");
    rig.sign_in("Bo");
    for (int count = 0; count < challenge_rate.burst; ++count) {
        rig.ask<Waiting>(ada, challenge_of("Bo"));
        rig.ask<Ok>(ada, request::Cancel{});
    }
    CHECK(rig.error(ada, challenge_of("Bo")) == ErrorCode::rate_limited);
    rig.advance(challenge_rate.interval);
    rig.ask<Waiting>(ada, challenge_of("Bo"));
}

TEST_CASE("a silenced player can play, but has no way to put words before others") {
    Rig rig;
    const ConnectionId ada = rig.sign_in("Ada");
    const ConnectionId bo = rig.sign_in("Bo");
    const ConnectionId onlooker = rig.connect();
    rig.core().host_changed({.silences = {*parse_name("Ada")}, .announcements = {"Quiet, please"}});
    CHECK(rig.error(ada, challenge_of("Bo")) == ErrorCode::not_allowed);
    CHECK(rig.take_pushed<Announcement>(onlooker).at(0).text == "Quiet, please");
    CHECK(rig.error(ada, request::TournamentCreate{"Rude", {.listed = true}}) == ErrorCode::not_allowed);
    rig.pair(ada, bo, {.rounds = 2});
    CHECK(rig.error(ada, request::Say{"hello"}) == ErrorCode::not_allowed);
    CHECK_FALSE(rig.ask<State>(ada, request::Resign{.round = 1, .note = "rude"}).result.value().note);
    rig.core().host_changed({});
    rig.ask<Ok>(ada, request::Say{"sorry"});
}

TEST_CASE("a banned player is out of their tournaments, and unnamed in the standings") {
    Rig rig;
    const ConnectionId ada = rig.sign_in("Ada");
    const std::string code = rig.ask<Tournament>(ada, request::TournamentCreate{"Friday"}).about.code;
    rig.ask<Tournament>(ada, request::TournamentJoin{code});
    rig.ask<Tournament>(rig.sign_in("Bo"), request::TournamentJoin{code});
    rig.ask<Tournament>(ada, request::TournamentStart{code});
    rig.core().host_changed({.bans = {*parse_name("Bo")}});
    rig.core().banned(*parse_name("Bo"));
    const TournamentStanding last = rig.ask<Tournament>(ada, request::Tournament{code}).standings.at(1);
    CHECK((last.name == banned_name && last.withdrawn));
}

TEST_CASE("a banned organiser is unnamed in their entrants' lists") {
    Rig rig;
    const std::string code =
        rig.ask<Tournament>(rig.sign_in("Ada"), request::TournamentCreate{"Friday"}).about.code;
    const ConnectionId bo = rig.sign_in("Bo");
    rig.ask<Tournament>(bo, request::TournamentJoin{code});
    rig.core().host_changed({.bans = {*parse_name("Ada")}});
    CHECK(rig.ask<Tournaments>(bo, request::Tournaments{}).tournaments.at(0).organiser == banned_name);
}

}  // namespace ttt::server
