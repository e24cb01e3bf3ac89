#include "server/storage/tokens.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/each_backend.hpp"

namespace ttt::server {
namespace {

Name called(const std::string& text) {
    return *parse_name(text);
}

Verdict with_password(TestDatabase& database, const std::optional<std::string>& hash,
                      const std::string& token = "") {
    return database.server()
        .commit({.sign_ins =
                     {{.name = called("Ada"), .token = token, .has_password = true, .password_hash = hash}}})
        .at(0)
        .verdict;
}

NamesChanged poll_name_changes(TestDatabase& database, std::size_t expected) {
    const auto changes = database.server().poll_host_changes().value().name_changes;
    REQUIRE(changes.size() == expected);
    CHECK(database.sign_in("Zed").verdict == Verdict::too_soon);
    return {changes.back().number};
}

void hear_of_changes(TestDatabase& database) {
    database.server().commit({{poll_name_changes(database, 1)}});
}

std::int64_t wins_of(TestDatabase& database, const std::string& name) {
    return database.server().stats({name}).value().players.at(0).wins;
}

}  // namespace

TEST_CASE("a password binds a name, and the name keeps its ten latest tokens", "[backend]") {
    TestDatabase database(each_kind());
    CHECK(with_password(database, std::nullopt) == Verdict::needs_hash);
    CHECK(with_password(database, "right") == Verdict::registered);
    CHECK(database.sign_in("Ada").verdict == Verdict::wrong_token);
    CHECK(with_password(database, "wrong", "stolen") == Verdict::wrong_password);
    for (int number = 0; number <= 10; ++number) {
        CHECK(with_password(database, "right", std::to_string(number)) == Verdict::known);
    }
    database.restart();
    CHECK(database.sign_in("Ada", "stolen").verdict == Verdict::wrong_token);
    CHECK(database.sign_in("Ada", "0").verdict == Verdict::wrong_token);
    CHECK(database.sign_in("Ada", "1").verdict == Verdict::known);
}

TEST_CASE("a first password keeps the tokens, a change ends the others, and a reset ends all", "[backend]") {
    TestDatabase database(each_kind());
    database.sign_in("Ada", "laptop");
    database.server().commit({{PasswordSet{called("Ada"), "first", "laptop"}}});
    CHECK(with_password(database, "first", "phone") == Verdict::known);
    database.server().commit({{PasswordSet{called("Ada"), "second", "phone"}}});
    CHECK(database.sign_in("Ada", "laptop").verdict == Verdict::revoked_token);
    CHECK(database.sign_in("Ada", "phone").verdict == Verdict::known);
    CHECK(with_password(database, "first") == Verdict::wrong_password);

    database.command()->reset_token(called("Ada"), "code");
    database.server().commit({{PasswordSet{called("Ada"), "a thief's, a moment later", "phone"}}});
    CHECK(with_password(database, std::nullopt) == Verdict::wrong_password);
    CHECK(database.sign_in("Ada", "phone").verdict == Verdict::revoked_token);
    CHECK(database.sign_in("Ada", "code").verdict == Verdict::known);
}

TEST_CASE("a rename keeps everything, and the old name stays theirs", "[backend]") {
    TestDatabase database(each_kind());
    database.sign_in("Ada");
    database.sign_in("Bo");
    database.play("Ada", "Cy", {Symbol::x, Reason::resign}, usual_terms(Opponent::guest));
    CHECK(database.command()->rename(called("ada"), called("Eve")) == "Ada");
    CHECK(database.sign_in("Eve").verdict == Verdict::too_soon);
    database.play("Ada", "Bo");  // by a server that hasn't heard yet
    hear_of_changes(database);
    for (const char* name : {"Ada", "Eve"}) {
        CHECK(database.sign_in(name).name.text == "Eve");
        CHECK(database.sign_in(name).verdict == Verdict::known);
        CHECK(database.sign_in(name, "a stranger's").verdict == Verdict::wrong_token);
    }
    CHECK(database.server().stats({"Eve"}).value().players.at(0).wins == 2);
    CHECK(database.server().stats({"Cy (guest of Eve)"}));
    CHECK_THROWS(database.command()->rename(called("Bo"), called("Ada")));
    CHECK(database.command()->members().size() == 2);
    CHECK(database.command()->check().damage.count == 0);
}

TEST_CASE("a server that hasn't heard of a rename still reads the player's own records", "[backend]") {
    TestDatabase database(each_kind());
    database.sign_in("Ada");
    database.sign_in("Bo");
    database.play("Ada", "Bo");
    database.server().commit(
        {{PuzzleTried{.player = called("Ada"), .puzzle = "first"},
          TournamentMade{{.code = "ABCDEF", .title = "Friday", .organiser = called("Ada")}, {}}}});
    database.command()->rename(called("Ada"), called("Eve"));
    CHECK(database.server().learner(called("Ada")).days_tried.contains("first"));
    CHECK(database.server().rating(called("Ada"), {}));
    CHECK(database.server().tournaments({.asker = called("Ada")}).size() == 1);
}

TEST_CASE("a deleted name is free but not to its tokens, and its games stay", "[backend]") {
    TestDatabase database(each_kind());
    database.sign_in("Ida");
    database.sign_in("Bo");
    database.command()->rename(called("Ida"), called("Ada"));
    hear_of_changes(database);
    database.sign_in("Ada");
    database.play("Ada", "Bo");
    CHECK(database.command()->erase(called("Ada")) == "Ada");
    const std::string late =
        database.play("Ada", "Cy", {Symbol::x, Reason::resign}, usual_terms(Opponent::guest));
    hear_of_changes(database);
    CHECK(database.sign_in("Ida").verdict == Verdict::revoked_token);
    CHECK(database.sign_in("Ada").verdict == Verdict::revoked_token);
    CHECK(database.sign_in("Ada", "a newcomer's").verdict == Verdict::registered);
    database.play("Ada", "Bo");
    CHECK(database.server().stats({"Ada"}).value().players.at(0).wins == 1);
    CHECK(database.server().history({"Bo"}).value().matches.at(1).players[0].name == deleted_name);
    CHECK(database.server().find_match(late).value().setup.players[1].text == deleted_name);
    const Findings findings = database.command()->check();
    CHECK(findings.damage.count + findings.miscounts.count == 0);
}

TEST_CASE("a deleted player's last games don't go to the name's next owner", "[backend]") {
    TestDatabase database(each_kind());
    const auto play_a_guest = [&](const char* host) {
        return database.play(host, "Cy", {Symbol::x, Reason::resign}, usual_terms(Opponent::guest));
    };
    for (const char* name : {"Ada", "Bo", "Eve"}) {
        database.sign_in(name);
    }
    play_a_guest("Eve");
    database.command()->erase(called("Ada"));
    const bool is_given_away = GENERATE(true, false);
    if (is_given_away) {
        database.command()->rename(called("Eve"), called("Ada"));
    } else {
        database.command()->ban(called("Ada"));
    }
    const std::string against_guest = play_a_guest("Ada");
    const NamesChanged heard = poll_name_changes(database, is_given_away ? 2 : 1);
    const std::string against_bo = database.play("Ada", "Bo");
    database.server().commit({{heard}});

    CHECK(database.server().find_match(against_bo).value().setup.players[0].text == deleted_name);
    CHECK(database.server().find_match(against_guest).value().setup.players[1].text == deleted_name);
    if (is_given_away) {
        CHECK(wins_of(database, "Ada") == 1);
        database.play("Ada", "Bo");
        CHECK(wins_of(database, "Ada") == 2);
    }
    const Findings findings = database.command()->check();
    CHECK(findings.damage.count + findings.miscounts.count == 0);
}

}  // namespace ttt::server
