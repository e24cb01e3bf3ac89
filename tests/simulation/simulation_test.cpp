#include "tests/simulation/simulation.hpp"

#include "tests/support/catch.hpp"

namespace ttt {

TEST_CASE("the simulation catches a server that tells before it commits") {
    Coverage coverage;
    const std::string failure =
        failure_of([&] { simulate({.seed = 1, .tell_before_commit = true}, coverage); });
    CHECK(contains(failure, "is not stored"));
}

TEST_CASE("the SQLite back end agrees with the plain one through faulty runs") {
    Coverage coverage;
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        CAPTURE(seed);
        CHECK_NOTHROW(simulate({.seed = seed, .has_twin = true}, coverage));
    }
    CHECK(coverage.games > 20);
    CHECK(coverage.crashes > 20);
    CHECK(coverage.takeovers > 20);
    CHECK(coverage.bans > 10);
}

}  // namespace ttt
