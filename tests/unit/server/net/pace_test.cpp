#include "server/net/pace.hpp"

#include "tests/support/catch.hpp"

namespace ttt::server {

TEST_CASE("a program that never rests is always quick, and a person's burst never is") {
    using namespace std::chrono_literals;
    Instant now = Instant() + 1h;
    Pace pace;
    const auto quick_among = [&](int requests, Duration gap) {
        int quick = 0;
        for (int request = 0; request < requests; ++request) {
            pace.count_request(now += gap);
            quick += pace.is_quick() ? 1 : 0;
        }
        return quick;
    };
    CHECK(quick_among(10'000, 1ms) == 10'000 - 3);
    CHECK(quick_among(100, 400ms) == 100);
    CHECK(quick_among(1, 2s) == 0);
    CHECK(quick_among(2, 1ms) == 0);
    CHECK(quick_among(100, 1s) == 0);
}

}  // namespace ttt::server
