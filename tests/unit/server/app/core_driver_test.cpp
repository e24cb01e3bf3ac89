#include "server/app/core_driver.hpp"

#include "tests/support/catch.hpp"

namespace ttt::server {
namespace {

// A driver whose first commit has just ended.
struct JustCommitted {
    asio::io_context loop;
    int commits = 0;
    CoreDriver driver{loop, {}, {}, [this](const Work& work) { commits += work.transaction ? 1 : 0; }};
    Instant before_first = SteadyClock::now();

    JustCommitted() {
        record("first", CoreDriver::Commit::at_once);
        await_commits(1);
        driver.committed({});
    }

    void record(const std::string& phrase, CoreDriver::Commit commit) {
        driver.tell([&](Core& core) { core.set_invite(phrase); }, commit);
    }

    // Returns how many handlers ran.
    int await_commits(int count) {
        int handlers = 0;
        for (loop.restart(); commits < count; ++handlers) {
            REQUIRE(loop.run_one_for(std::chrono::seconds(30)) > 0);
        }
        return handlers;
    }
};

}  // namespace

TEST_CASE_METHOD(JustCommitted,
                 "a commit that may wait keeps its distance from the last, and then comes by itself") {
    record("second", CoreDriver::Commit::soon);
    await_commits(2);
    CHECK(SteadyClock::now() - before_first >= std::chrono::milliseconds(10));
}

TEST_CASE_METHOD(JustCommitted,
                 "an urgent event, or a client in a hurry, starts the commit without a timer") {
    record("second", CoreDriver::Commit::soon);
    if (GENERATE(true, false)) {
        driver.hurry();
    } else {
        record("third", CoreDriver::Commit::at_once);
    }
    CHECK(await_commits(2) == 1);
}

}  // namespace ttt::server
