#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/evening.hpp"

namespace ttt::server {

using namespace std::chrono_literals;

TEST_CASE("only the organiser runs a tournament, and may have five") {
    Evening evening({Format::swiss}, {"Ada"});
    const std::string& code = evening.code;
    for (const Request& request : {Request(request::TournamentStart{code}),
                                   {request::TournamentStop{code}},
                                   {request::TournamentAdd{code}},
                                   {request::TournamentRemove{code, "Ada"}},
                                   {request::TournamentJudge{code, 1}}}) {
        CHECK(evening.error(evening.players["Ada"], request) == ErrorCode::not_allowed);
        CHECK(evening.error(evening.connect(), request) == ErrorCode::not_signed_in);
    }
    CHECK(evening.error(evening.host, request::TournamentStart{code}) == ErrorCode::not_allowed);
    CHECK(evening.error(evening.host, request::Tournament{"NONONO"}) == ErrorCode::not_found);
    for (int more = 0; more < 4; ++more) {
        evening.ask<Tournament>(evening.host, request::TournamentCreate{"Another"});
    }
    CHECK(evening.error(evening.host, request::TournamentCreate{"Sixth"}) == ErrorCode::not_allowed);
    evening.advance(longest_open);
    CHECK(evening.table().about.status == TournamentStatus::ended);
    CHECK(evening.ask<Tournament>(evening.host, request::TournamentCreate{"Sixth"})
              .about.settings.move_seconds == 120);
}

TEST_CASE("joining or leaving twice changes nothing, and whoever leaves before the start was never there") {
    Evening evening({Format::round_robin}, {"Ada", "Bo", "Cy"});
    evening.join("Ada");
    evening.leave("Cy");
    evening.leave("Cy");
    evening.start();
    CHECK(evening.order() == "Ada 0.0, Bo 0.0, ");
    CHECK(evening.error(evening.players["Cy"], request::TournamentJoin{evening.code}) ==
          ErrorCode::not_allowed);
}

TEST_CASE("a pairing has one match, through takeovers, returns and restarts, and is counted once") {
    Evening evening({.format = Format::swiss, .stages = 1}, {"Ada", "Bo"});
    evening.start();
    const State state = evening.last_state(evening.players["Ada"]);
    CHECK(state.tournament == evening.code);
    CHECK(state.opponent == Opponent::anyone);
    evening.arrive("Ada");
    evening.leave("Ada");
    evening.join("Ada");
    evening.restart();
    evening.arrive("Ada");
    evening.arrive("Bo");
    CHECK(evening.resign("Bo").match_result.value().reason == Reason::resign);
    evening.restart();
    CHECK(evening.backend().matches().size() == 1);
    CHECK(evening.pairings().at(0).match == state.match);
    CHECK(evening.order() == "Ada 1.0, Bo 0.0, ");
}

TEST_CASE("leaving and joining again earns no second bye, and a latecomer starts from 0") {
    Evening evening({.format = Format::swiss, .stages = 4}, {"Ada", "Bo", "Cy", "Di", "Ed"});
    evening.start();
    for (int stage = 1; stage < 4; ++stage) {
        evening.finish_stage();
        evening.leave("Ed");
        evening.join("Ed");
        evening.advance(stage < 3 ? 10s : 0s);
    }
    CHECK(std::ranges::count_if(evening.pairings(), [](const PairingEntry& one) {
              return one.players[0] == "Ed" && !one.players[1];
          }) == 1);
    evening.arrive("Flo");
    evening.join("Flo");
    CHECK(contains(evening.order(), "Flo 0.0, "));
}

TEST_CASE("a Swiss pairs no withdrawn player, and ends early rather than repeat a meeting") {
    Evening evening({.format = Format::swiss, .stages = 9}, {"Ada", "Bo", "Cy", "Di"});
    evening.start();
    evening.finish_stage();
    evening.leave("Cy");
    evening.leave("Di");
    evening.advance(10s);
    evening.finish_stage();
    evening.advance(10s);
    CHECK(evening.pairings().size() == 3);
    CHECK(evening.table().about.status == TournamentStatus::ended);
}

TEST_CASE("someone who withdraws while a stage is being paired isn't in it") {
    Rig rig({.largest_field_paired_at_once = 0});
    const ConnectionId ada = rig.sign_in("Ada");
    const std::string code = rig.ask<Tournament>(ada, request::TournamentCreate{"Friday"}).about.code;
    for (const ConnectionId player : {rig.sign_in("Bo"), rig.sign_in("Cy"), ada}) {
        rig.ask<Tournament>(player, request::TournamentJoin{code});
    }
    rig.core().requested(ada, request::TournamentStart{code});
    rig.core().resume(ada, rig.core().take_work().queries.at(0).run(rig.backend()));
    const Work work = rig.core().take_work();
    rig.core().committed(rig.backend().commit(work.transaction.value()));
    rig.settle();
    rig.take_reply(ada);
    rig.ask<Tournament>(ada, request::TournamentLeave{code});
    rig.core().paired(work.pairings.at(0), work.pairings.at(0).run());
    rig.settle();
    const auto pairings = rig.ask<Pairings>(ada, request::Pairings{code}).pairings;
    REQUIRE(pairings.size() == 1);
    CHECK(pairings[0].players == std::array<std::optional<std::string>, 2>{"Bo", "Cy"});
}

TEST_CASE("whoever stays away forfeits, is withdrawn the second time, and may come back") {
    Evening evening({.format = Format::round_robin, .pause_seconds = 0}, {"Ada", "Bo", "Cy", "Di"});
    evening.disconnect(evening.players["Di"]);
    evening.start();
    evening.finish_stage();
    evening.advance(59s);
    evening.restart();  // the wait starts afresh
    for (const char* name : {"Ada", "Bo", "Cy"}) {
        evening.arrive(name);
    }
    evening.advance(59s);
    CHECK_FALSE(evening.pairings().at(0).points);
    evening.advance(2s);
    CHECK(evening.pairings().at(0).points == Points{1, 0});
    CHECK(evening.pairings().at(0).forfeit);
    evening.advance(60s);
    CHECK(contains(evening.order(), "Di 0.0 out"));
    evening.arrive("Di");
    evening.join("Di");
    evening.finish_stage();
    evening.advance(1s);
    CHECK(evening.last_state(evening.players["Di"]).tournament == evening.code);
}

TEST_CASE("a pairing sets a match against the computer aside, and waits for whoever has no room for it") {
    Evening evening({.format = Format::round_robin}, {"Ada", "Bo"});
    const ConnectionId ada = evening.players["Ada"];
    const ConnectionId bo = evening.players["Bo"];
    const std::string aside = evening.ask<State>(ada, request::Play{}).match;
    for (std::size_t count = 0; count < max_paused_matches; ++count) {
        evening.ask<State>(bo, request::Play{});
        evening.ask<Ok>(bo, request::Pause{});
    }
    evening.ask<State>(bo, request::Play{});
    evening.start();
    CHECK(evening.take_pushed<PairingDue>(bo).at(0).opponent == "Ada");
    CHECK(evening.pushed(ada).empty());
    evening.resign("Bo");
    CHECK(evening.last_state(ada).tournament == evening.code);
    evening.resign("Bo");
    CHECK(evening.ask<State>(ada, request::Unpause{}).match == aside);
}

TEST_CASE(
    "by rounds, those left unplayed go to whoever didn't cut them short; and if both are away, nobody "
    "scores") {
    Evening evening({.format = Format::round_robin, .scoring = Scoring::rounds}, {"Ada", "Bo", "Cy", "Di"},
                    {.rounds = 4});
    evening.start();
    evening.agree("Ada", "Di");
    evening.resign("Ada");
    evening.disconnect(evening.players["Bo"]);
    evening.disconnect(evening.players["Cy"]);
    evening.advance(121s);
    CHECK(evening.pairings().at(0).points == Points{0.5, 3.5});
    CHECK(evening.pairings().at(1).points == Points{0, 0});
    CHECK_FALSE(evening.pairings().at(1).forfeit);
}

TEST_CASE("a knockout is seeded by rating, and a tie is played again twice before the higher seed goes on") {
    Evening evening({.format = Format::knockout}, {"Ada", "Bo", "Cy"});
    evening.pair(evening.players["Cy"], evening.players["Ada"]);
    evening.play(evening.players["Cy"], evening.players["Ada"]);
    evening.start();
    CHECK(evening.pairings().at(0).players[0] == "Cy");
    for (int tie = 0; tie < 3; ++tie) {
        CHECK(evening.pairings().back().players[0] == (tie % 2 == 0 ? "Bo" : "Ada"));
        evening.agree("Ada", "Bo");
        evening.advance(1s);
    }
    CHECK(evening.pairings().at(3).advances == Advance{0, Decider::seed});
    evening.advance(10s);
    CHECK(evening.pairings().at(4).players[1] == "Bo");
    CHECK(evening.error(evening.host, request::TournamentJudge{evening.code, 4, {0, 1}}) ==
          ErrorCode::not_allowed);
    evening.resign("Cy");
    CHECK(evening.table().standings.at(0).name == "Bo");
}

TEST_CASE("the organiser removes a player for good, and overrules a result even after the end") {
    Evening evening({.format = Format::round_robin}, {"Ada", "Bo"});
    const ConnectionId follower = evening.connect();
    evening.ask<Tournament>(follower, request::Follow{evening.code});
    evening.start();
    CHECK(evening.error(evening.host, request::TournamentJudge{evening.code, 1, {0, 1}}) ==
          ErrorCode::not_allowed);
    evening.ask<Tournament>(evening.host, request::TournamentRemove{evening.code, " bo"});
    CHECK(evening.order() == "Ada 1.0, Bo 0.0 out, ");
    CHECK(evening.take_pushed<Tournament>(follower).back().about.status == TournamentStatus::ended);
    CHECK(evening.error(evening.host, request::TournamentJudge{evening.code, 1, {1, 1}}) ==
          ErrorCode::bad_request);
    evening.ask<Tournament>(evening.host, request::TournamentJudge{evening.code, 1, {0.5, 0.5}});
    CHECK(evening.take_pushed<Tournament>(follower).at(0).standings.at(1).points == 0.5);
    evening.restart();
    CHECK(evening.pairings().at(0).judged);
}

TEST_CASE("computers play on either side and unattended, with no hint, undo or pause against them") {
    Evening evening({.format = Format::round_robin, .pause_seconds = 0}, {}, {.rounds = 2});
    evening.ask<Tournament>(evening.host, request::TournamentAdd{evening.code, Level::easy});
    evening.ask<Tournament>(evening.host, request::TournamentAdd{evening.code, Level::hard});
    evening.arrive("Ada");
    evening.join("Ada");
    evening.start();
    evening.let_the_computer_move();
    const State state = evening.last_state(evening.players["Ada"]);
    CHECK(state.players[0].name == "Computer (hard)");
    CHECK((state.opponent == Opponent::computer && state.turn == Symbol::x && state.players[0].connected));
    for (const Request& request : {Request(request::Hint{}), {request::Undo{}}, {request::Pause{}}}) {
        CHECK(evening.error(evening.players["Ada"], request) == ErrorCode::not_allowed);
    }
    evening.restart();
    evening.host = evening.sign_in("Host");
    evening.start();
    for (int second = 0; second < 400; ++second) {
        evening.advance(1s);
        evening.let_the_computer_move();
    }
    CHECK(evening.table().about.status == TournamentStatus::ended);
    CHECK(evening.order() == "Computer (hard) 2.0, Computer (easy) 1.0, Ada 0.0, ");
    evening.arrive("Ada");
    CHECK(evening.ask<State>(evening.players["Ada"], request::Rematch{}).players[0].name == "Ada");
}

TEST_CASE("an arena pairs whoever is free with someone new, and plays out its last matches") {
    Evening evening({.format = Format::arena, .minutes = 1, .pause_seconds = 0}, {"Ada", "Bo", "Cy", "Di"});
    evening.start();
    evening.resign("Bo");
    evening.advance(2s);
    CHECK(evening.pairings().size() == 2);
    evening.resign("Di");
    evening.advance(1s);
    CHECK(evening.pairings().at(2).players == std::array<std::optional<std::string>, 2>{"Cy", "Ada"});
    evening.advance(60s);
    CHECK(evening.table().about.status == TournamentStatus::running);
    evening.finish_stage();
    CHECK(evening.table().about.status == TournamentStatus::ended);
    CHECK(evening.pairings().size() == 4);
}

TEST_CASE("removing a player calls their match off, gives the opponent its points and moves no rating") {
    Evening evening({.format = Format::swiss, .scoring = Scoring::rounds}, {"Ada", "Bo"}, {.rounds = 3});
    evening.start();
    evening.play(evening.players["Ada"], evening.players["Bo"], 4);
    evening.ask<Tournament>(evening.host, request::TournamentRemove{evening.code, "Ada"});
    const State state = evening.last_state(evening.players["Bo"]);
    CHECK(state.match_result == called_off);
    CHECK(state.called_off == CallOff::removed);
    CHECK(evening.pairings().at(0).points == Points{0, 3});
    evening.restart();
    CHECK(evening.ask<State>(evening.connect(), request::Show{state.match}).called_off == CallOff::removed);
    CHECK(evening.ask<Leaderboard>(evening.connect(), request::Leaderboard{}).players.empty());
}

TEST_CASE("a tournament with openings lists them, and is unrated") {
    Rig rig;
    const Openings openings{{{1, 1}}};
    const auto made = rig.ask<Tournament>(rig.sign_in("Ada"),
                                          request::TournamentCreate{.title = "T", .openings = openings});
    CHECK(made.openings == openings);
    CHECK_FALSE(made.about.options.rated);
}

TEST_CASE("a tournament that isn't counted stays out of the stats, and both can lose a round of it") {
    const bool is_counted = GENERATE(true, false);
    Evening evening({.format = Format::round_robin, .scoring = Scoring::rounds, .counted = is_counted},
                    {"Ada", "Bo"}, {.rounds = 2});
    evening.start();
    CHECK(evening.table().about.options.rated == is_counted);
    CHECK(evening.error(evening.players["Ada"], request::Resign{.both = true}) == ErrorCode::not_allowed);
    const request::Resign both{.round = 1, .both = true};
    if (is_counted) {
        CHECK(evening.error(evening.players["Ada"], both) == ErrorCode::not_allowed);
        return;
    }
    CHECK(evening.ask<State>(evening.players["Ada"], both).result.value().outcome == double_forfeit);
    evening.restart();
    evening.arrive("Ada");
    evening.arrive("Bo");
    evening.resign("Bo");
    CHECK(evening.order() == "Ada 1.0, Bo 0.0, ");
    const auto stats = evening.ask<Stats>(evening.connect(), request::Stats{});
    CHECK(stats.player1_wins + stats.player2_wins + stats.ties + stats.player_count == 0);
}

TEST_CASE("nobody enters once the last matches are paired") {
    const Format format = GENERATE(Format::swiss, Format::arena);
    Evening evening({.format = format, .stages = 1, .minutes = 1}, {"Ada", "Bo"});
    evening.start();
    evening.advance(61s);
    CHECK(evening.error(evening.sign_in("Cy"), request::TournamentJoin{evening.code}) ==
          ErrorCode::not_allowed);
    CHECK(evening.table().about.entrant_count == 2);
}

TEST_CASE("a player who enters or is renamed while the ratings are read is seeded by their rating") {
    Evening evening({.format = Format::swiss}, {"Ada", "Bo", "Cy"});
    evening.arrive("Di");
    evening.pair(evening.players["Di"], evening.players["Ada"]);
    evening.play(evening.players["Di"], evening.players["Ada"]);
    const bool is_renamed = GENERATE(false, true);
    if (is_renamed) {
        evening.join("Di");
    }

    evening.core().requested(evening.host, request::TournamentStart{evening.code});
    if (is_renamed) {
        evening.backend().rename(*parse_name("Di"), *parse_name("Diana"));
        evening.poll_host_changes();
    } else {
        evening.join("Di");
    }

    CHECK(evening.take_reply(evening.host).value().is<Tournament>());
    CHECK(evening.pairings().at(0).players[0] == (is_renamed ? "Diana" : "Di"));
}

TEST_CASE("someone who enters and leaves during every read of the ratings can't hold up the start") {
    Evening evening({.format = Format::swiss}, {"Ada", "Bo"});
    evening.arrive("Cy");
    Core& core = evening.core();
    core.requested(evening.host, request::TournamentStart{evening.code});
    int reads = 0;
    evening.during_each_query([&] {
        REQUIRE(++reads < 100);
        evening.take_reply(evening.players["Cy"]);
        core.requested(evening.players["Cy"], reads % 2 == 1
                                                  ? Request(request::TournamentJoin{evening.code})
                                                  : Request(request::TournamentLeave{evening.code}));
    });
    evening.settle();
    CHECK(reads == 10);
    CHECK(evening.take_reply(evening.host).value().get<Tournament>().about.status ==
          TournamentStatus::running);
}

TEST_CASE("a tournament isn't started by an organiser who loses it while the ratings are read") {
    Evening evening({.format = Format::swiss}, {"Ada", "Bo"});
    evening.core().requested(evening.host, request::TournamentStart{evening.code});
    evening.backend().transfer(evening.code, *parse_name("Ada"));
    evening.poll_host_changes();
    CHECK(evening.take_reply(evening.host).value().get<Error>().code == ErrorCode::not_allowed);
    CHECK(evening.table().about.status == TournamentStatus::open);
}

TEST_CASE("a knockout seeds equals by lot, and says who won by seed") {
    Rig rig;
    const std::array players{rig.sign_in("Ada"), rig.sign_in("Bo")};
    int wins_of_first_entrant = 0;
    for (int count = 0; count < 40; ++count) {
        const std::string code =
            rig.ask<Tournament>(players[0],
                                request::TournamentCreate{"T", {.format = Format::knockout, .rated = false}})
                .about.code;
        for (const ConnectionId player : players) {
            rig.ask<Tournament>(player, request::TournamentJoin{code});
        }
        rig.ask<Tournament>(players[0], request::TournamentStart{code});
        for (int draw = 0; draw < 6; ++draw) {
            rig.ask<State>(players[draw % 2], request::Draw{});
            rig.advance(100ms);
        }
        const auto table = rig.ask<Tournament>(players[0], request::Tournament{code});
        REQUIRE((table.won_by_seed && table.standings.at(0).seed == 1));
        wins_of_first_entrant += table.standings[0].name == "Ada" ? 1 : 0;
    }
    CHECK((wins_of_first_entrant > 10 && wins_of_first_entrant < 30));
}

TEST_CASE("banned entrants keep their own numbers") {
    Evening evening({.format = Format::round_robin}, {"Ada", "Bo"});
    evening.start();
    evening.resign("Ada");
    evening.core().host_changed({.bans = {*parse_name("Ada"), *parse_name("Bo")}});
    const Tournament table = evening.table();
    CHECK(table.standings.at(0).name == table.standings.at(1).name);
    CHECK(std::pair(table.standings[0].entrant, table.standings[1].entrant) == std::pair(2, 1));
    CHECK(evening.pairings().at(0).entrants == std::array<std::optional<int>, 2>{1, 2});
}

TEST_CASE("everyone is told when a tournament is stopped") {
    Evening evening({.format = Format::swiss}, {"Ada", "Bo", "Cy"});
    evening.start();
    evening.stop();
    CHECK(evening.last_state(evening.players["Ada"]).tournament_ended);
    CHECK(evening.take_pushed<TournamentOff>(evening.players["Cy"]).at(0).title == "Friday");
    evening.restart();
    evening.arrive("Bo");
    CHECK(evening.last_state(evening.players["Bo"]).tournament_ended);
}

TEST_CASE("a follower who wants details is pushed the pairings and their own standing") {
    Evening evening({.format = Format::swiss}, {"Ada", "Bo", "Cy"});
    const ConnectionId cy = evening.players["Cy"];
    evening.ask<Tournament>(cy, request::Follow{evening.code, true});
    evening.ask<Tournament>(evening.players["Bo"], request::Follow{evening.code});
    evening.start();
    evening.advance(1s);
    CHECK(evening.pushed(cy).at(evening.pushed(cy).size() - 2).get<OwnStanding>().own.value().points == 1);
    CHECK(evening.take_pushed<Tournament>(cy).back().pairings == evening.pairings());
    CHECK(evening.take_pushed<OwnStanding>(evening.players["Bo"]).empty());
}

TEST_CASE("the pages of an ended tournament cost one read of it") {
    Evening evening({.format = Format::round_robin}, {"Ada", "Bo"});
    evening.start();
    evening.resign("Ada");
    evening.restart();
    const auto is_read_from_storage = [&] {
        const ConnectionId asker = evening.connect();
        evening.core().requested(asker, request::Pairings{evening.code});
        const bool is_read = !evening.core().take_work().queries.empty();
        evening.disconnect(asker);
        return is_read;
    };
    CHECK(is_read_from_storage());
    evening.pairings();
    for (int page = 0; page < 5; ++page) {
        evening.advance(5s);
        CHECK_FALSE(is_read_from_storage());
    }
    evening.advance(11s);
    CHECK(is_read_from_storage());
}

TEST_CASE("a stopped tournament keeps its standings, and its matches go on outside it") {
    Evening evening({.format = Format::swiss}, {"Ada", "Bo"});
    evening.start();
    CHECK(evening.ask<Tournament>(evening.host, request::TournamentStop{evening.code}).about.status ==
          TournamentStatus::ended);
    evening.resign("Bo");
    CHECK(evening.order() == "Ada 0.0, Bo 0.0, ");
}

TEST_CASE("whoever resigns in a knockout is out, however many rounds they had won") {
    Evening evening({.format = Format::knockout, .scoring = Scoring::rounds}, {"Ada", "Bo"}, {.rounds = 3});
    evening.start();
    for (const int round : {1, 2}) {
        evening.ask<State>(evening.players["Bo"], request::Resign{.round = round});
        evening.ask<Ok>(evening.players["Ada"], request::Next{});
        evening.ask<Ok>(evening.players["Bo"], request::Next{});
    }
    evening.resign("Ada");
    CHECK(evening.order() == "Bo 1.0, Ada 2.0, ");
}

TEST_CASE("a busy player is warned again on a new connection, and told when the pairing no longer waits") {
    Evening evening({.format = Format::round_robin}, {"Ada", "Bo"});
    evening.pair(evening.players["Bo"], evening.host);
    evening.start();
    evening.arrive("Bo");
    CHECK(evening.take_pushed<PairingDue>(evening.players["Bo"]).at(0).ms_left == 60'000);
    SECTION("its time is up") {
        evening.advance(61s);
    }
    SECTION("the opponent leaves") {
        evening.leave("Ada");
    }
    SECTION("the tournament is ended") {
        evening.ask<Tournament>(evening.host, request::TournamentStop{evening.code});
    }
    CHECK(evening.take_pushed<PairingDue>(evening.players["Bo"]).at(0).ms_left == 0);
}

TEST_CASE("against someone who has left a knockout, an absent player scores nothing, but goes on") {
    Evening evening({.format = Format::knockout}, {"Ada", "Bo"});
    evening.disconnect(evening.players["Bo"]);
    evening.start();
    SECTION("withdrawn") {
        evening.leave("Ada");
    }
    SECTION("removed") {
        evening.ask<Tournament>(evening.host, request::TournamentRemove{evening.code, "Ada"});
    }
    CHECK_FALSE(evening.pairings().at(0).points);
    evening.start();
    evening.advance(61s);
    CHECK(evening.order() == "Bo 0.0, Ada 0.0 out, ");
}

TEST_CASE(
    "an arena's computers play each other slowly, even beside an idle entrant, and it ends when its "
    "organiser is banned") {
    Evening evening({.format = Format::arena, .pause_seconds = 0}, {});
    evening.ask<Tournament>(evening.host, request::TournamentAdd{evening.code, Level::easy});
    evening.ask<Tournament>(evening.host, request::TournamentAdd{evening.code, Level::medium});
    evening.arrive("Ada");
    evening.join("Ada");
    evening.pair(evening.players["Ada"], evening.host);
    evening.start();
    for (int step = 0; step < 120; ++step) {
        evening.advance(100ms);
        evening.let_the_computer_move();
    }
    CHECK(evening.pairings().size() == 2);
    evening.core().banned(*parse_name("Host"));
    CHECK(evening.table().about.status == TournamentStatus::ended);
}

}  // namespace ttt::server
