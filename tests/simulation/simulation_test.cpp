#include "tests/simulation/simulation.hpp"

#include "tests/support/catch.hpp"
#include "tests/support/well_formed.hpp"

namespace ttt::server {

TEST_CASE("the simulation catches a server that tells before it commits") {
    Coverage coverage;
    const std::string failure =
        failure_of([&] { simulate({.seed = 1, .tell_before_commit = true}, coverage); });
    CHECK(contains(failure, "is not stored"));
}

TEST_CASE("the check of a state catches one that breaks the protocol's promises") {
    State state{.board = Board().rows(), .turn = Symbol::x};
    CHECK_NOTHROW(require_well_formed(state));
    SECTION("a board that isn't square") {
        state.board[0] = "**";
    }
    SECTION("no turn and no result") {
        state.turn.reset();
    }
    CHECK_THROWS(require_well_formed(state));
}

TEST_CASE("the back end on disk agrees with the plain one through faulty runs", "[twin]") {
    Coverage coverage;
    // These are rare, so how many seeds they take changes with every new request or variant.
    const auto lacks_rare_events = [&] {
        return coverage.holds <= 2 || coverage.series == 0 || coverage.crashes_in_swap2 <= 2;
    };
    for (std::uint64_t seed = 1; seed <= 18 || (lacks_rare_events() && seed <= 100); ++seed) {
        CAPTURE(seed);
        CHECK_NOTHROW(simulate({.seed = seed, .has_twin = true}, coverage));
    }
    for (const std::string_view variant : enum_names<Variant>) {
        CHECK(coverage.moves[enum_named<Variant>(variant).value()] > 10);
    }
    CHECK(coverage.games > 20);
    CHECK(coverage.crashes > 20);
    CHECK(coverage.choices > 10);
    CHECK(coverage.crashes_in_swap2 > 2);
    CHECK(coverage.takeovers > 20);
    CHECK(coverage.forfeits > 5);
    CHECK(coverage.draws > 2);
    CHECK(coverage.undos > 10);
    CHECK(coverage.pauses > 10);
    CHECK(coverage.resets > 2);
    CHECK(coverage.pairings > 5);
    CHECK(coverage.holds > 2);
    CHECK(coverage.organisers_holds > 2);
    CHECK(coverage.series > 0);
    CHECK(coverage.bans > 10);
    CHECK(coverage.changed_names > 5);
    CHECK(coverage.passwords > 5);
    CHECK(coverage.told_to_strangers > 0);
    CHECK(coverage.own_puzzles > 2);
    CHECK(coverage.verdicts > 10);
}

}  // namespace ttt::server
