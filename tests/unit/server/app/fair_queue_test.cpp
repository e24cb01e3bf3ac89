#include "server/app/jobs/worker_pool.hpp"
#include "tests/support/catch.hpp"

namespace ttt::server {
namespace {

using namespace std::chrono_literals;

struct Shared {
    FairQueue queue;
    Instant now = Instant(1h);
    MatchKey last_owner = 0;

    void add(const std::string& share, int count = 1) {
        for (int added = 0; added < count; ++added) {
            queue.push({++last_owner, share, nullptr, now + 1200ms}, now);
        }
    }

    // Gives the share whose turn it was.
    std::string run_next(const std::map<std::string, Duration>& costs) {
        const Job job = queue.take_next(now);
        const Instant began = std::exchange(now, now + costs.at(job.share));
        queue.charge(job.share, began, now);
        return job.share;
    }
};

}  // namespace

TEST_CASE_METHOD(Shared, "a newcomer goes ahead of an address's crowd") {
    add("crowd", 100);
    run_next({{"crowd", 20ms}});
    add("newcomer");
    const std::map<std::string, Duration> costs{{"crowd", 20ms}, {"newcomer", 1ms}};
    const std::set<std::string> next_two{run_next(costs), run_next(costs)};
    CHECK(next_two.contains("newcomer"));
}

TEST_CASE_METHOD(Shared, "addresses get equal time, whether their jobs are many and short or few and long") {
    const std::map<std::string, Duration> costs{{"many", 5ms}, {"few", 500ms}};
    add("many", 100);
    add("few");
    std::map<std::string, Duration> spent;
    for (const Instant end = now + 60s; now < end;) {
        const std::string share = run_next(costs);
        spent[share] += costs.at(share);
        add(share);
    }
    CHECK(std::abs((spent["many"] - spent["few"]) / 1ms) <= 1000);
}

TEST_CASE_METHOD(Shared, "a crowd shortens its own turns, and hardly anyone else's") {
    CHECK(queue.end_of_turn("crowd", now, 1) == never);
    add("crowd", 99);
    CHECK(queue.end_of_turn("crowd", now, 1) == now + 12ms);
    CHECK(queue.end_of_turn("crowd", now, 3) == now + (Duration(1200ms) / 34));
    CHECK(queue.end_of_turn("other", now, 1) == now + 600ms);
}

TEST_CASE_METHOD(Shared, "an owner has one job at most, and none once it is cancelled") {
    add("one", 2);
    queue.push({MatchKey{1}, "two", nullptr, now + 2s}, now);
    queue.cancel(MatchKey{2});
    queue.cancel(ConnectionId{1});
    CHECK(queue.oldest_due() == now + 2s);
    CHECK(queue.take_next(now).share == "two");
    CHECK(queue.empty());
}

}  // namespace ttt::server
