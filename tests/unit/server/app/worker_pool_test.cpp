#include "server/app/worker_pool.hpp"

#include <future>

#include "tests/support/catch.hpp"

namespace ttt {
namespace {

using StopAt = std::atomic<Instant>;

// A pool whose one worker is held in the task of match 0.
struct Held {
    std::promise<const StopAt*> started;
    std::promise<void> released;
    WorkerPool pool{1};
    const StopAt* stop_at = nullptr;

    Held() {
        pool.start(MatchKey{0}, [this, release = released.get_future().share()](const StopAt& own) {
            started.set_value(&own);
            release.wait();
        });
        stop_at = started.get_future().get();
    }

    void finish() {
        std::promise<void> done;
        auto is_done = done.get_future();
        pool.start(MatchKey{-1}, [signal = std::make_shared<std::promise<void>>(std::move(done))](
                                     const StopAt&) { signal->set_value(); });
        released.set_value();
        is_done.wait();
    }
};

}  // namespace

TEST_CASE_METHOD(Held, "a turn shrinks to its share as others begin to wait") {
    const Instant began = stop_at->load() - WorkerPool::longest_turn;
    for (MatchKey match = 1; match < 50; ++match) {
        pool.start(match, [](const StopAt&) {});
    }
    CHECK(stop_at->load() - began <= (SteadyClock::now() + WorkerPool::longest_wait - began) / 50);
    finish();
}

TEST_CASE_METHOD(Held, "cancelling stops a running task, and drops a waiting one") {
    std::vector<MatchKey> ran;
    for (const MatchKey match : {1, 2, 3}) {
        pool.start(match, [&ran, match](const StopAt&) { ran.push_back(match); });
    }
    pool.cancel(MatchKey{2});
    pool.cancel(ConnectionId{3});
    pool.cancel(MatchKey{0});
    CHECK(stop_at->load() <= SteadyClock::now());
    finish();
    CHECK(ran == std::vector<MatchKey>{1, 3});
}

}  // namespace ttt
