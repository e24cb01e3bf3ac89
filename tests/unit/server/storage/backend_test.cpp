// What every back end must do. Each test runs in memory and on disk, and CTest runs them all again on
// PostgreSQL.

#include <algorithm>

#include "tests/support/catch.hpp"
#include "tests/support/each_backend.hpp"

namespace ttt::server {
namespace {

constexpr Outcome won_by_first{Symbol::x, Reason::resign};
constexpr Outcome won_by_second{Symbol::o, Reason::resign};
constexpr Outcome tie{std::nullopt, Reason::dead};
constexpr const char* second_token = "the second token here";

Name named(const std::string& text) {
    return *parse_name(text);
}

}  // namespace

TEST_CASE("a name is bound to its first token, and keeps its first spelling", "[backend]") {
    TestDatabase database(each_kind());
    CHECK(database.sign_in("Ada").verdict == Verdict::registered);
    database.restart();
    CHECK(database.sign_in("Ada", second_token).verdict == Verdict::wrong_token);
    const SignInResult again = database.sign_in("ADA");
    CHECK(again.verdict == Verdict::known);
    CHECK(again.name.text == "Ada");
}

TEST_CASE("a new name that looks like a taken one is refused", "[backend]") {
    using Names = std::pair<std::string, std::string>;
    const auto [taken, alike] =
        GENERATE(Names{"Ada", "\u0410da"}, Names{"Ada", "\u0410DA"}, Names{"O'Neil", "O\u2019Neil"},
                 Names{"Alice", "AIice"}, Names{"Bo", "\u0412\u043E"}, Names{"Bo", "\u0412\u034F\u043E"},
                 Names{"\u0410da", "Ada"}, Names{"Bob", "B0b"}, Names{"Bob", "\u0412\u041E\u0412"},
                 Names{"O'Neil", "o'neiI"}, Names{"ジョン・スミス", "ジョン·スミス"});
    CAPTURE(taken, alike);
    TestDatabase database(each_kind());
    database.sign_in(taken);
    CHECK(database.sign_in(alike).verdict == Verdict::lookalike);
    CHECK_FALSE(database.server().has_player(named(alike)));
}

TEST_CASE("names that are merely near each other are all allowed", "[backend]") {
    TestDatabase database(each_kind());
    for (const char* name : {"Ian", "Lan", "Ai", "Al", "KAI", "Kal", "Zoe", "Zoë", "Ada", "Ada 2", "Adam",
                             "Bot 1", "Bot 7", "Аня", "山田", "山口"}) {
        CAPTURE(name);
        CHECK(database.sign_in(name).verdict == Verdict::registered);
    }
}

TEST_CASE("sign-ins see each other in order, and a refused one makes no player", "[backend]") {
    TestDatabase database(each_kind());
    const auto results = database.server().commit(
        {.sign_ins = {{.name = named("Ada"), .token = "a", .is_invited = false},
                      {.name = named("Ada"), .token = "b", .may_register = false},
                      {.connection = ConnectionId{7}, .name = named("Ada"), .token = "c"},
                      {.name = named("Ada"), .token = "d"}}});
    CHECK(results.at(0).verdict == Verdict::uninvited);
    CHECK(results.at(1).verdict == Verdict::too_many_names);
    CHECK(results.at(2).verdict == Verdict::registered);
    CHECK(results.at(2).connection == ConnectionId{7});
    CHECK(results.at(3).verdict == Verdict::wrong_token);
}

TEST_CASE("a reset with a new token leaves the name to nobody else", "[backend]") {
    TestDatabase database(each_kind());
    database.sign_in("Ada");
    CHECK(database.command()->reset_token(named("ada"), second_token) == "Ada");
    CHECK(database.server().poll_host_changes().value_or(HostChanges()).token_resets.at(0).count == 1);
    CHECK_FALSE(database.command()->reset_token(named("Bo"), second_token));
    CHECK(database.sign_in("Ada", "a stranger's token").verdict == Verdict::wrong_token);
    CHECK(database.sign_in("Ada").verdict == Verdict::revoked_token);
    CHECK(database.sign_in("Ada", second_token).verdict == Verdict::known);
}

TEST_CASE("a restart finds the server's id, and each match between people with its terms and rounds",
          "[backend]") {
    TestDatabase database(each_kind());
    const std::string id = database.server().recover().server_id;
    const Terms terms{.opponent = Opponent::invited_friend, .is_rated = false, .can_be_called_off = false};
    const Settings settings{.rounds = 3, .size = 15, .win = 4, .early_tie = false, .move_seconds = 7};
    const Round won{{{14, 14}, {0, 0}, {14, 13}, {0, 2}, {14, 12}, {0, 4}, {14, 11}},
                    Outcome{Symbol::x, Reason::line}};
    const MatchSetup setup = database.begin("Ada", "Bo", terms, settings);
    database.server().commit({{RoundChanged{setup.key, 1, won}, RoundChanged{setup.key, 2, {{{7, 7}}}}}});
    database.play("Cy", "Di");
    database.restart();

    const Recovery recovery = database.server().recover();
    CHECK_FALSE(id.empty());
    CHECK(recovery.server_id == id);
    CHECK(recovery.last_match_key == 2);
    REQUIRE(recovery.remote_matches.size() == 1);
    const StoredMatch& match = recovery.remote_matches[0];
    CHECK(match.setup.id == setup.id);
    CHECK(match.setup.terms == terms);
    CHECK(match.setup.settings == settings);
    CHECK(match.setup.players == setup.players);
    CHECK(match.rounds.at(0).moves == won.moves);
    CHECK(match.rounds.at(0).outcome == won.outcome);
    CHECK(match.rounds.at(1).moves == std::vector<Position>{{7, 7}});
    CHECK_FALSE(match.rounds.at(1).outcome);
}

TEST_CASE("a local match waits for its player's sign-in, which sees its own transaction", "[backend]") {
    TestDatabase database(each_kind());
    database.sign_in("Ada");
    const MatchSetup setup = database.begin("Ada", "easy", usual_terms(Opponent::computer), {Level::easy});
    database.restart();
    CHECK(database.server().recover().remote_matches.empty());
    const auto results = database.server().commit(
        {{RoundChanged{setup.key, 1, {{{0, 0}, {2, 1}}}}}, {{{}, named("Ada"), "the first token here"}}});
    CHECK(results.at(0).local_match.value().rounds.at(0).moves == std::vector<Position>{{0, 0}, {2, 1}});
    CHECK_FALSE(database.sign_in("Ada", second_token).local_match);
}

TEST_CASE("nothing comes back for what isn't known", "[backend]") {
    TestDatabase database(each_kind());
    Backend& backend = database.server();
    CHECK_NOTHROW(backend.check_health());
    CHECK(backend.has_player(computer_name(Level::easy)));
    CHECK_FALSE(backend.has_player(named("Nobody")));
    CHECK_FALSE(backend.find_match("nothing"));
    CHECK_FALSE(backend.summary("nothing"));
    CHECK_FALSE(backend.stats({"Nobody"}));
    CHECK_FALSE(backend.history({"Nobody"}));
    CHECK_FALSE(backend.profile({"Nobody"}, 0));
    CHECK_FALSE(backend.leaderboard({.name = "Nobody"}, 0).value().own);
}

TEST_CASE("games add up to totals, streaks and head-to-head records", "[backend]") {
    TestDatabase database(each_kind());
    for (const Outcome outcome :
         {won_by_first, won_by_first, called_off, won_by_first, tie, won_by_second, won_by_first}) {
        database.play("Ada", "Bo", outcome);
    }
    database.play("Ada", "hard", won_by_first, usual_terms(Opponent::computer));
    const std::string last = database.play("Bo", "Ada", won_by_second);
    Backend& backend = database.server();

    CHECK(backend.stats({}) == Stats{8,
                                     5,
                                     2,
                                     1,
                                     3,
                                     {{"Ada", Symbol::o, 6, 1, 1},
                                      {"Bo", Symbol::x, 1, 5, 1},
                                      {"Computer (hard)", Symbol::o, 0, 1, 0}}});
    const Profile ada = backend.profile({"ada"}, 0).value();
    CHECK(ada.streak == 3);
    CHECK(ada.best_streak == 3);
    CHECK(ada.computers.at(2).tally == Tally{1, 0, 0});
    CHECK(ada.recent.size() == 5);
    const Findings findings = database.command()->check();
    CHECK(findings.matches == 9);
    CHECK(findings.damage.count + findings.miscounts.count == 0);
    CHECK(backend.summary(last).value().head_to_head == Tally{1, 5, 1});
    const auto history = backend.history({"Bo", {2, 0}}).value().matches;
    CHECK(history.at(0).match == last);
    CHECK(history.at(0).players[1] == Contestant{"Ada", Symbol::o, 1});
    CHECK(backend.history({"Bo", {1, 1}}).value().matches == std::vector{history.at(1)});
}

TEST_CASE("a rated match moves both ratings, from where they stood before it", "[backend]") {
    TestDatabase database(each_kind());
    const auto ratings = database.server().summary(database.play("Ada", "Bo")).value().ratings.value();
    CHECK(ratings[0].before == 1500);
    CHECK(ratings[0].after == 1662.31);
    CHECK(ratings[1].after == 1337.69);
    const Standing top = database.server().leaderboard({}, 0).value().players.at(0);
    CHECK(top.name == "Ada");
    CHECK(top.rating == 1662.31);
    CHECK(top.deviation == 290.32);
    CHECK(top.provisional);
    CHECK(top.matches == 1);
    CHECK(database.server().leaderboard({}, 86'400).value().players.at(0).deviation == 290.51);
    CHECK(database.server().leaderboard({.size = 4}, 0).value().players.empty());
}

TEST_CASE("a trend follows the rating through either seat, for 30 matches", "[backend]") {
    TestDatabase database(each_kind());
    database.play("Ada", "Bo");
    database.play("Bo", "Ada");
    const BoardRating early = database.server().profile({"Ada"}, 0).value().ratings.at(0);
    CHECK(early.trend == std::vector{1500.0, 1662.31, early.standing.rating});
    for (int match = 0; match < 30; ++match) {
        database.play("Ada", "Bo");
    }
    const auto trend = database.server().profile({"Ada"}, 0).value().ratings.at(0).trend;
    CHECK(trend.size() == 31);
    CHECK(trend.front() == early.standing.rating);
}

TEST_CASE("a match that is called off, or isn't on rated terms, isn't rated", "[backend]") {
    TestDatabase database(each_kind());
    for (const std::string& id : {database.play("Ada", "Bo", called_off),
                                  database.play("Ada", "Bo", won_by_first, usual_terms(Opponent::guest)),
                                  database.play("Ada", "Bo", won_by_first, {.is_rated = false})}) {
        CHECK_FALSE(database.server().summary(id).value().ratings);
    }
    CHECK(database.server().leaderboard({}, 0).value().players.empty());
}

TEST_CASE("one's own rank is one's place in the pages, equal ratings included", "[backend]") {
    TestDatabase database(each_kind());
    database.play("Ada", "Bo");
    database.play("Cy", "Di");
    database.play("Ed", "Flo", tie);
    std::string order;
    for (int offset = 0; offset < 6; ++offset) {
        const Standing listed = database.server().leaderboard({.page = {1, offset}}, 0).value().players.at(0);
        CHECK(listed.rank == offset + 1);
        CHECK(database.server().leaderboard({.name = listed.name}, 0).value().own.value().rank ==
              listed.rank);
        order += listed.name;
    }
    CHECK(order == "AdaCyEdFloBoDi");
}

TEST_CASE("every page of a list is a slice of the whole, whichever end it is nearer, bans or not",
          "[backend]") {
    TestDatabase database(each_kind());
    for (int match = 0; match < 12; ++match) {
        database.play("A" + std::to_string(match % 5), "B" + std::to_string(match % 4));
    }
    const std::size_t banned = GENERATE(0, 1, 2);
    if (banned > 0) {
        database.command()->ban(named("B1"));
        database.command()->ban(named("B1"));
    }
    if (banned > 1) {  // their first rating comes after the ban, as when it ends their first match
        database.command()->ban(named("Cy"));
        database.play("A0", "Cy");
    }
    Backend& backend = database.server();
    const auto players = backend.stats({}).value().players;
    const auto standings = backend.leaderboard({}, 0).value().players;
    const std::int64_t length = banned > 0 ? 8 : 9;
    REQUIRE(std::ssize(players) == length);
    REQUIRE(std::ssize(standings) == length);
    for (std::int64_t offset = 0; offset <= length + 1; ++offset) {
        const auto some_players = backend.stats({.page = {3, offset}}).value().players;
        const auto some_standings = backend.leaderboard({.page = {3, offset}}, 0).value().players;
        REQUIRE(std::ssize(some_players) == std::clamp<std::int64_t>(length - offset, 0, 3));
        REQUIRE(some_standings.size() == some_players.size());
        for (std::size_t index = 0; index < some_players.size(); ++index) {
            const Standing& standing = some_standings[index];
            CHECK(some_players[index].name == players.at(offset + index).name);
            CHECK(standing.name == standings.at(standing.rank - 1).name);
            CHECK(standing.rank == offset + static_cast<std::int64_t>(index) + 1);
            CHECK(backend.leaderboard({.name = standing.name}, 0).value().own.value().rank == standing.rank);
        }
    }
}

TEST_CASE("a ban reaches the server and hides the player and their guests, until it is lifted", "[backend]") {
    TestDatabase database(each_kind());
    database.sign_in("Bo");
    database.play("Ada", "Bo");
    Backend& backend = database.server();
    CHECK(backend.poll_host_changes().value_or(HostChanges()).bans.empty());
    CHECK_FALSE(database.command()->ban(named("BO")).is_unused);
    database.play("Bo", "Cy", won_by_first, usual_terms(Opponent::guest));  // before the server has noticed

    const std::vector<Name> bans = backend.poll_host_changes().value_or(HostChanges()).bans;
    CHECK(std::ranges::is_permutation(bans, std::vector{named("Bo"), guest_name(named("Cy"), named("Bo"))}));
    CHECK(database.sign_in("Bo").verdict == Verdict::banned);
    CHECK(backend.stats({}).value().player_count == 1);
    CHECK(backend.stats({}).value().players.size() == 1);
    CHECK_FALSE(backend.profile({"Bo"}, 0));
    CHECK(backend.history({"Ada"}).value().matches.at(0).players[1].name == "(banned)");

    CHECK(database.command()->unban(named("bo")) == "Bo");
    CHECK_FALSE(database.command()->unban(named("bo")));
    CHECK(database.sign_in("Bo").verdict == Verdict::known);
    CHECK(backend.stats({}).value().players.size() == 3);
    CHECK(backend.leaderboard({}, 0).value().players.size() == 2);
}

TEST_CASE("a name that was banned before anyone used it is as new afterwards", "[backend]") {
    TestDatabase database(each_kind());
    CHECK(database.command()->ban(named("RUDE")).is_unused);
    CHECK(database.sign_in("Rude").verdict == Verdict::banned);
    CHECK(database.sign_in("Rud\u0435").verdict == Verdict::lookalike);
    database.command()->unban(named("rude"));
    CHECK(database.sign_in("Rude").name.text == "Rude");
}

TEST_CASE("a transaction that fails leaves nothing behind", "[backend]") {
    TestDatabase database;
    const MatchSetup setup{.key = 1, .id = "id", .players = {named("Ada"), named("Bo")}};
    CHECK_THROWS(database.server().commit({{MatchBegan{setup}, MatchBegan{setup}}}));
    CHECK(database.server().recover().last_match_key == 0);
}

TEST_CASE("a backup answers as the database did, and holds no token", "[backend]") {
    TestDatabase database;
    database.sign_in("Ada");
    database.play("Ada", "Bo");
    const TemporaryFolder folder;
    const auto file = folder.path() / "copy.db";
    database.command()->back_up(file);
    CHECK_THROWS(database.command()->back_up(file));
    CHECK(contains(content_of(file), "Ada"));
    CHECK_FALSE(contains(content_of(file), "first token"));
    const auto copy = lead(file);
    CHECK(copy->recover().server_id == database.server().recover().server_id);
    CHECK(copy->stats({}) == database.server().stats({}));
}

TEST_CASE("a new season starts the ratings afresh, and keeps the old ones and the stats", "[backend]") {
    TestDatabase database(each_kind());
    Backend& backend = database.server();
    database.play("Ada", "Bo");
    CHECK(backend.rating(named("Ada"), {}) > 1500);
    CHECK(database.command()->begin_season("Spring", 0) == 2);
    CHECK_FALSE(backend.rating(named("Ada"), {}));
    database.play("Bo", "Cy");
    const Leaderboard now = backend.leaderboard({}, 0).value();
    CHECK((now.season == 2 && now.title == "Spring" && now.players.at(0).name == "Bo" &&
           now.players.size() == 2));
    CHECK(backend.leaderboard({.season = 1}, 0).value().players.at(0).name == "Ada");
    CHECK_FALSE(backend.leaderboard({.season = 3}, 0));
    CHECK(backend.profile({"Bo"}, 0).value().ratings.at(0).trend.size() == 2);
    CHECK(backend.stats({}).value().games == 2);
    CHECK(backend.check().miscounts.count == 0);
}

TEST_CASE("a running server is given each announcement once, and every silence that stands", "[backend]") {
    TestDatabase database(each_kind());
    database.sign_in("Ada");
    database.command()->announce("Before its time");
    database.restart();
    database.server().recover();
    database.command()->announce("Last round");
    CHECK(database.server().poll_host_changes().value().announcements ==
          std::vector<std::string>{"Last round"});
    CHECK(database.command()->set_silenced(named("ADA"), true) == "Ada");
    CHECK_FALSE(database.command()->set_silenced(named("Bo"), true));
    const HostChanges changes = database.server().poll_host_changes().value();
    CHECK(changes.announcements.empty());
    CHECK(changes.silences == std::vector{named("Ada")});
}

TEST_CASE("a tournament comes back as it was stored, and is listed for its own people", "[backend]") {
    TestDatabase database(each_kind());
    const StoredTournament stored{
        {"K7QM2X", "Friday", named("Ada"), {.stages = 3}, {.move_seconds = 120}, {{{1, 1}}}},
        {TournamentStatus::running, 1, 3, 1000},
        {{named("Bo"), Attendance::playing, 2, 1},
         {computer_name(Level::easy), Attendance::withdrawn, 1, 0, Level::easy}},
        {{1, {1, 0}, "match1", HalfPoints{1, 1}, false, true}}};
    const std::string& code = stored.setup.code;
    database.server().commit(
        {{TournamentMade{stored.setup, {}}, ProgressChanged{code, stored.progress},
          EntrantChanged{code, 0, stored.entrants[0]}, EntrantChanged{code, 1, {stored.entrants[1].name}},
          PairingChanged{code, 0, stored.pairings[0]}, EntrantChanged{code, 1, stored.entrants[1]},
          TournamentMade{{"PUBLIC", "Open", named("Cy"), {.listed = true}}, {TournamentStatus::ended}}}});
    database.restart();
    CHECK(database.server().recover().tournaments == std::vector{stored});
    CHECK(database.server().tournaments({}).size() == 1);
    for (const char* name : {"Ada", "Bo"}) {
        CHECK(database.server().tournaments({{1, 1}, named(name)}).at(0).entrant_count == 2);
    }
    database.command()->ban(named("Cy"));
    CHECK(database.server().tournaments({}).empty());
}

TEST_CASE("a season that begins during a match is the one that rates it", "[backend]") {
    TestDatabase database(each_kind());
    database.play("Ada", "Bo");
    const MatchSetup setup = database.begin("Ada", "Bo");
    database.command()->begin_season("Spring", 0);
    database.server().commit(
        {{RoundChanged{setup.key, 1, {{{0, 0}, {0, 1}}, won_by_first}}, MatchEnded{setup, won_by_first}}});
    CHECK(database.server().summary(setup.id).value().ratings.value()[0].before == 1500);
    CHECK(database.server().leaderboard({}, 0).value().players.at(0).matches == 1);
    CHECK(database.server().leaderboard({.season = 1}, 0).value().players.at(0).matches == 1);
    CHECK(database.server().stats({"Ada"}).value().players.at(0).wins == 2);
    CHECK(database.server().stats({}).value().games == 2);
}

TEST_CASE("matches that overlap, or span a restart, each build on the other's result", "[backend]") {
    TestDatabase database(each_kind());
    Terms terms = usual_terms(Opponent::computer);
    terms.is_rated = true;
    const std::array setups{database.begin("Ada", "easy", terms, {Level::easy}),
                            database.begin("Bo", "easy", terms, {Level::easy})};
    if (GENERATE(false, true)) {
        database.restart();
        database.server().recover();
    }
    Transaction both;
    for (const MatchSetup& setup : setups) {
        both.records.emplace_back(RoundChanged{setup.key, 1, {{{0, 0}, {0, 1}}, won_by_first}});
        both.records.emplace_back(MatchEnded{setup, won_by_first});
    }
    database.server().commit(both);
    CHECK(database.server().summary(setups[1].id).value().ratings.value()[1].before == 1337.69);
    CHECK(database.server().stats({"Computer (easy)"}).value().players.at(0).losses == 2);
    CHECK(database.server().stats({}).value().player_count == 3);
}

TEST_CASE("of two look-alikes that sign in together, the second is refused", "[backend]") {
    TestDatabase database(each_kind());
    const auto results = database.server().commit(
        {.sign_ins = {{{}, named("Ada"), "a"}, {{}, named("\u0410da"), "b"}, {{}, named("ada"), "a"}}});
    CHECK(results.at(0).verdict == Verdict::registered);
    CHECK(results.at(1).verdict == Verdict::lookalike);
    CHECK(results.at(2).verdict == Verdict::known);
}

TEST_CASE("players with equal wins are in the order of their names' bytes", "[backend]") {
    TestDatabase database(each_kind());
    database.play("Zoe", "Émile", tie);
    database.play("a b", "ab", tie);
    database.play("a-c", "a1", tie);
    const Stats stats = database.server().stats({}).value();
    std::string order;
    for (const Player& player : stats.players) {
        order += player.name + ',';
    }
    CHECK(order == "a b,a-c,a1,ab,Zoe,Émile,");
}

TEST_CASE("any bytes may be asked about", "[backend]") {
    TestDatabase database(each_kind());
    database.play("Ada", "Bo");
    for (const std::string& text :
         {std::string("match1\0", 7), std::string("\xff"), std::string("' OR ''='"), std::string()}) {
        CHECK_FALSE(database.server().find_match(text));
        CHECK_FALSE(database.server().find_tournament(text));
        CHECK_FALSE(database.server().history({text}));
    }
    CHECK(database.server().history({"Ada", {10, INT64_MAX}}).value().matches.empty());
    CHECK(database.server().tournaments({{10, INT64_MAX}}).empty());
}

TEST_CASE("paused matches come back in the order in which they were set aside", "[backend]") {
    TestDatabase database(each_kind());
    database.sign_in("Ada");
    for (const int pause_number : {2, 0, 1}) {
        const MatchSetup setup =
            database.begin("Ada", "easy", usual_terms(Opponent::computer), {Level::easy});
        database.server().commit(
            {{NotesChanged{setup.key, {.is_paused = true, .pause_number = pause_number}}}});
    }
    database.begin("Ada", "easy", usual_terms(Opponent::computer), {Level::easy});
    database.restart();
    const SignInResult ada = database.sign_in("Ada");
    CHECK(ada.local_match.value().setup.id == "match4");
    CHECK(std::ranges::equal(ada.paused_matches, std::array{"match2", "match3", "match1"}, {},
                             [](const StoredMatch& match) { return match.setup.id; }));
}

TEST_CASE("what a client has remembered stays with the name, until that is deleted", "[backend]") {
    TestDatabase database(each_kind());
    CHECK_FALSE(database.sign_in("Ada").remembered);
    database.server().commit({{TextRemembered{named("Ada"), "it's \"this\""}}});
    database.restart();
    CHECK(database.sign_in("Ada").remembered == "it's \"this\"");
    CHECK_FALSE(database.sign_in("Bo").remembered);
    database.command()->erase(named("Ada"));
    database.restart();
    CHECK_FALSE(database.sign_in("Ada", "another token for her").remembered);
}

TEST_CASE("the boards are those with a leaderboard this season", "[backend]") {
    TestDatabase database(each_kind());
    CHECK(database.server().boards().boards.empty());
    database.play("Ada", "Bo");
    database.play("Ada", "Cy");
    const Boards list = database.server().boards();
    REQUIRE(list.boards.size() == 1);
    CHECK(list.boards[0].category == Category());
    CHECK(list.boards[0].players == 3);
    database.command()->begin_season("Spring", 1);
    CHECK(database.server().boards().boards.empty());
}

}  // namespace ttt::server
