#include "tests/support/catch.hpp"
#include "tests/support/evening.hpp"

namespace ttt::server {

using namespace std::chrono_literals;

namespace {

request::Hello by_password(const std::string& password) {
    return {.name = "Ada", .password = password};
}

bool is_welcome(const std::optional<Message>& reply) {
    return reply && reply->is<Welcome>();
}

}  // namespace

TEST_CASE("a password is compared in NFC, and one who is returning takes no name") {
    Rig rig;
    CHECK(rig.error(rig.connect(), request::Hello{.name = "Ada", .password = "secret", .returning = true}) ==
          ErrorCode::not_found);
    rig.ask<Welcome>(rig.connect(), by_password("caf\u00e9 noir"));
    CHECK(rig.error(rig.connect(), by_password("cafe noir")) == ErrorCode::name_taken);
    rig.restart();
    rig.ask<Welcome>(rig.connect(), by_password("cafe\u0301 noir"));
}

TEST_CASE("guessing a password is slow from any number of addresses, and the owner gets in") {
    const std::string owners = GENERATE("home", "somewhere new", "attacker 1");
    Rig rig;
    rig.ask<Welcome>(rig.connect("home"), by_password("the right one"));
    std::vector<ConnectionId> guessers;
    int judged = 0;
    const auto guess = [&](ConnectionId connection, const std::optional<Message>& reply) {
        for (auto last = reply; last; last = rig.send(connection, by_password("a wrong one"))) {
            judged += last->get<Error>().code == ErrorCode::name_taken ? 1 : 0;
        }
    };
    for (int number = 0; number < (owners == "attacker 1" ? 2 : 100); ++number) {
        guessers.push_back(rig.connect("attacker " + std::to_string(number)));
        guess(guessers.back(), Error());
    }
    const auto pass = [&](int tenths) {
        for (; tenths > 0; --tenths) {
            rig.advance(100ms);
            std::ranges::for_each(guessers, [&](ConnectionId one) { guess(one, rig.take_reply(one)); });
        }
    };
    pass(600);
    CHECK(judged <= 10 + 30);
    if (owners != "attacker 1") {
        const ConnectionId owner = rig.connect(owners);
        const bool is_at_once = is_welcome(rig.send(owner, by_password("the right one")));
        pass(21);
        CHECK((owners == "home" ? is_at_once : is_welcome(rig.take_reply(owner))));
    }
}

TEST_CASE("a classmate who guesses a password doesn't lock its owner out") {
    Rig rig;
    rig.ask<Welcome>(rig.connect("school"), by_password("the right one"));
    const auto guess = [&] { rig.send(rig.connect("school"), by_password("a wrong one")); };
    for (int made = 0; made < 20; ++made) {
        guess();
    }
    const ConnectionId owner = rig.connect("school");
    CHECK_FALSE(rig.send(owner, by_password("the right one")));
    for (int tenths = 0; tenths < 60; ++tenths) {
        guess();
        rig.advance(100ms);
    }
    CHECK(is_welcome(rig.take_reply(owner)));
}

TEST_CASE("a bot that takes name after name shuts no classmate out, and the host is told") {
    Rig rig;
    for (int number = 0; number < 900; ++number) {
        const ConnectionId bot = rig.connect();
        if (!rig.send(bot, request::Hello{"bot " + std::to_string(number), test_token})) {
            rig.advance(new_name_delay);
        }
        rig.disconnect(bot);
    }
    std::vector<std::pair<ConnectionId, bool>> pupils;
    for (int number = 0; number < 40; ++number) {
        const ConnectionId pupil = rig.connect();
        pupils.emplace_back(
            pupil,
            is_welcome(rig.send(pupil, request::Hello{"pupil " + std::to_string(number), test_token})));
    }
    rig.advance(new_name_delay);
    CHECK(std::ranges::all_of(
        pupils, [&](const auto& pupil) { return pupil.second || is_welcome(rig.take_reply(pupil.first)); }));
    CHECK(rig.warnings().at(0).starts_with("too many new names have come from 192.0.2.1"));
}

TEST_CASE("one pupil's wrong codes and tokens slow no classmate") {
    Evening evening({Format::swiss}, {"Ada"});
    const ConnectionId poller = evening.connect();
    const bool repeats_itself = GENERATE(true, false);
    for (int polls = 0; polls < 100; ++polls) {
        evening.send(poller, request::Tournament{repeats_itself ? "NONONO" : "NO" + std::to_string(polls)});
        evening.send(evening.connect(), request::Hello{"Ada", std::string(test_token) + "x"});
        evening.advance(guess_delay);
        evening.take_reply(poller);
    }
    evening.send(poller, request::Tournament{repeats_itself ? "NONONO" : "NOMORE"});
    CHECK(evening.send(evening.host, request::Tournament{evening.code}));
    CHECK(evening.send(evening.sign_in("Bo"), request::TournamentJoin{evening.code}).has_value() ==
          repeats_itself);
}

TEST_CASE("the phrase closes all reading, and outlasts a restart") {
    Rig rig;
    const ConnectionId ada = rig.sign_in("Ada");
    const std::string match = rig.pair(ada, rig.sign_in("Bo")).match;
    const ConnectionId watcher = rig.connect();
    rig.ask<State>(watcher, request::Watch{match});
    rig.core().set_invite("red fox");
    rig.settle();
    CHECK(rig.is_closed(watcher));
    rig.restart();
    for (const Request& request : {Request(request::Stats{}),
                                   {request::Lobby{}},
                                   {request::History{"Ada"}},
                                   {request::Profile{"Nobody"}},
                                   {request::Leaderboard{}},
                                   {request::Show{match}},
                                   {request::Watch{match}},
                                   {request::Replay{match}},
                                   {request::Summary{match}},
                                   {request::Tournaments{}},
                                   {request::Analyse{}},
                                   {request::Review{}},
                                   {request::Admit{"blue fox"}}}) {
        CHECK(rig.error(rig.connect(), request) == ErrorCode::invite_required);
    }
    const ConnectionId player = rig.sign_in("Ada");
    const ConnectionId reader = rig.connect();
    CHECK(rig.error(reader, request::Admit{{}, "Cy", test_token}) == ErrorCode::name_taken);
    rig.ask<Ok>(reader, request::Admit{{}, "Ada", test_token});
    rig.ask<Stats>(reader, request::Stats{});
    CHECK_FALSE(rig.is_closed(player));
    rig.backend().reset_token(*parse_name("Ada"), "a code");
    rig.poll_host_changes();
    CHECK((rig.is_closed(player) && rig.is_closed(reader)));
    rig.restart({.has_no_invite = true});
    rig.restart({});
    rig.ask<Stats>(rig.connect(), request::Stats{});
}

TEST_CASE("a tournament's code admits to that tournament alone, and an ended match gives nothing away") {
    Evening evening({Format::round_robin}, {"Ada", "Bo"});
    const std::string other = evening.pair(evening.sign_in("Cy"), evening.sign_in("Di")).match;
    evening.start();
    const std::string match = evening.pairings().at(0).match.value();
    evening.core().set_invite("red fox");
    const ConnectionId projector = evening.connect();
    evening.ask<Tournament>(projector, request::Follow{evening.code});
    evening.ask<State>(projector, request::Watch{match});
    CHECK(evening.error(projector, request::Show{other}) == ErrorCode::invite_required);
    CHECK(evening.error(projector, request::Show{"none"}) == ErrorCode::invite_required);
    evening.resign("Bo");
    evening.ask<Replay>(projector, request::Replay{match});
    const State to_others = evening.ask<State>(evening.host, request::Show{match});
    CHECK_FALSE((to_others.tournament || to_others.players[0].connected));
    const State to_player = evening.ask<State>(evening.players["Ada"], request::Show{match});
    CHECK((to_player.tournament && to_player.players[0].connected));
}

TEST_CASE("following stops at an unlisted rematch, and a banned name is hidden in a match that is opened") {
    Rig rig;
    const ConnectionId ada = rig.sign_in("Ada");
    const ConnectionId bo = rig.sign_in("Bo");
    const ConnectionId stranger = rig.connect();
    const std::string match = rig.pair(ada, bo).match;
    rig.play(ada, bo);
    rig.ask<State>(stranger, request::Watch{.match = match, .follow = true});
    rig.ask<Waiting>(ada, request::Rematch{});
    rig.ask<State>(bo, request::Rematch{});
    CHECK(rig.pushed(stranger).empty());
    rig.backend().ban(*parse_name("Ada"));
    rig.poll_host_changes();
    CHECK(rig.ask<State>(stranger, request::Show{match}).players[0].name == banned_name);
    CHECK(rig.ask<Replay>(stranger, request::Replay{match}).about.players[0].name == banned_name);
}

TEST_CASE("a renamed player keeps their seat and their place, and a deleted one loses both") {
    Evening evening({Format::round_robin}, {"Ada", "Bo"});
    evening.start();
    evening.backend().rename(*parse_name("Ada"), *parse_name("Eve"));
    evening.poll_host_changes();
    CHECK(evening.take_pushed<Error>(evening.players["Ada"]).at(0).code == ErrorCode::renamed);
    const auto welcome = evening.ask<Welcome>(evening.connect(), request::Hello{"Ada", test_token});
    CHECK((welcome.name == "Eve" && welcome.match));
    CHECK(evening.order() == "Eve 0.0, Bo 0.0, ");
    evening.backend().erase(*parse_name("Eve"));
    evening.poll_host_changes();
    CHECK(evening.order() == "Bo 1.0, (deleted) 0.0 out, ");
    CHECK(evening.backend().all_tournaments().at(0).entrants.at(0).attendance == Attendance::removed);
    CHECK_FALSE(evening.backend().has_player(*parse_name("Eve")));
}

TEST_CASE("a player who is given a deleted name before the server has looked keeps their own place") {
    Evening evening({Format::round_robin}, {"Ada", "Bo"});
    evening.start();
    evening.backend().rename(*parse_name("Ada"), *parse_name("Eve"));
    evening.backend().erase(*parse_name("Bo"));
    evening.backend().rename(*parse_name("Eve"), *parse_name("Bo"));
    evening.poll_host_changes();
    CHECK(evening.order() == "Bo 1.0, (deleted) 0.0 out, ");
}

}  // namespace ttt::server
