#include "server/storage/sqlite/connection.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/each_backend.hpp"

namespace ttt::server {
namespace {

Name the_learner() {
    return *parse_name("Ada");
}

// Only its place on a large board tells one from another.
OwnPuzzle numbered_puzzle(int number) {
    return {{{Variant::classic, 15, 5}, {{number / 15, number % 15}}, Goal::hold, {{{14, 14}}, {{14, 13}}}},
            {14, 12},
            Symbol::o};
}

PuzzleTried retiring(const OwnPuzzle& own) {
    return {the_learner(), own.id(), own.puzzle.category, {1, 1, 1, 1}, Repetition{std::nullopt, 2}};
}

struct WithMatches : TestDatabase {
    WithMatches(BackendKind kind, int matches) : TestDatabase(kind) {
        sign_in("Ada");
        for (int match = 0; match < matches; ++match) {
            play("Ada", "Bo");
        }
    }

    void store(Record record) { server().commit({{std::move(record)}}); }
    Learner learner() { return server().learner(the_learner()); }
};

}  // namespace

TEST_CASE("rounds are searched from the latest back, and only so many", "[backend]") {
    WithMatches database(each_kind(), rounds_searched_for_mistakes + 2);
    database.begin("Ada", "Bo");
    for (int match = rounds_searched_for_mistakes + 2; match > 2; --match) {
        const RoundToSearch round = database.server().round_to_search(the_learner()).value();
        REQUIRE(round.match.value().setup.key == match);
        REQUIRE(round.is_last == (match == 3));
        database.store(RoundSearched{the_learner(), round.key, match});
    }
    CHECK_FALSE(database.server().round_to_search(the_learner()));
    CHECK(database.server().round_to_search(*parse_name("Bo")));
    const std::vector<int> mistakes = database.learner().boards.at({}).mistakes;
    CHECK(mistakes.size() == games_in_mistakes_graph);
    CHECK(mistakes.back() == rounds_searched_for_mistakes + 2);
}

TEST_CASE("a mistake is due again only if it is made in a later match", "[backend]") {
    WithMatches database(each_kind(), 3);
    const OwnPuzzle own = numbered_puzzle(0);
    database.store(RoundSearched{the_learner(), {2, 1}, 1, {own}});
    database.restart();
    CHECK(database.learner().own_puzzles == std::vector{own});
    database.store(retiring(own));
    database.store(RoundSearched{the_learner(), {1, 1}, 1, {own}});
    CHECK_FALSE(database.learner().own_puzzles.at(0).repetition.due_at);
    database.store(RoundSearched{the_learner(), {3, 1}, 1, {own}});
    CHECK(database.learner().own_puzzles == std::vector{own});
}

TEST_CASE("a player keeps only so many puzzles, and those that are done with go first", "[backend]") {
    WithMatches database(each_kind(), 4);
    RoundSearched many{the_learner(), {2, 1}};
    for (int number = 1; number < max_own_puzzles; ++number) {
        many.puzzles.push_back(numbered_puzzle(number));
    }
    const auto has = [&](int number) {
        return std::ranges::count(database.learner().own_puzzles, numbered_puzzle(number).id(),
                                  &OwnPuzzle::id) > 0;
    };
    database.store(RoundSearched{the_learner(), {1, 1}, 1, {numbered_puzzle(0)}});
    database.store(many);
    database.store(retiring(numbered_puzzle(7)));
    database.store(RoundSearched{the_learner(), {3, 1}, 1, {numbered_puzzle(200)}});
    CHECK((has(0) && !has(7)));
    database.store(RoundSearched{the_learner(), {4, 1}, 1, {numbered_puzzle(201)}});
    CHECK((!has(0) && has(201)));
    CHECK(database.learner().own_puzzles.size() == max_own_puzzles);
}

TEST_CASE("puzzles and progress follow a rename, and go with a deletion", "[backend]") {
    WithMatches database(each_kind(), 1);
    database.play("Ada", "easy", {Symbol::x, Reason::resign}, usual_terms(Opponent::computer));
    database.store(RoundSearched{the_learner(), {1, 1}, 1, {numbered_puzzle(0)}});
    database.store(PuzzleTried{the_learner(), "one of the set", {}, {3, 2, 2, 4}, std::nullopt, 20'000});
    const Name renamed = *parse_name("Adah");
    database.command()->rename(the_learner(), renamed);
    const Learner learner = database.server().learner(renamed);
    CHECK(learner.own_puzzles.size() == 1);
    CHECK(learner.days_tried.at("one of the set") == 20'000);
    CHECK(learner.boards.at({}).score == PuzzleScore{3, 2, 2, 4});
    CHECK(learner.boards.at({}).beaten == std::vector{Skill(Level::easy)});

    database.command()->erase(renamed);
    database.store(RoundSearched{renamed, {2, 1}, 1, {numbered_puzzle(1)}});  // a search that was under way
    const Name deleted = database.server().find_match("match1").value().setup.players[0];
    const Learner left = database.server().learner(deleted);
    CHECK((left.own_puzzles.empty() && left.days_tried.empty() && left.boards.empty()));
}

TEST_CASE("a damaged puzzle is left out and reported, and a damaged match is passed over") {
    WithMatches database(BackendKind::sqlite, 2);
    database.store(RoundSearched{the_learner(), {1, 1}, 1, {numbered_puzzle(0), numbered_puzzle(1)}});
    const std::string damage = GENERATE("solution = x'00ff'", "size = 99", "played = x''", "goal = 'glory'");
    sqlite::Connection(database.file(), sqlite::Connection::Access::read_write)
        .run_script("UPDATE own_puzzles SET " + damage +
                    " WHERE moves = x'00'; UPDATE rounds SET moves = x'0000' WHERE match_id = 2");
    CHECK(database.learner().own_puzzles == std::vector{numbered_puzzle(1)});
    CHECK(database.command()->check().damage.count == 2);
    CHECK_FALSE(database.server().round_to_search(the_learner()).value().match);
}

}  // namespace ttt::server
