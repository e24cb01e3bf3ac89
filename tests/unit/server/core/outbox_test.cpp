#include "server/core/outbox.hpp"

#include "tests/support/catch.hpp"

namespace ttt::server {

TEST_CASE("nothing is told or queried before what was recorded ahead of it is committed") {
    const ConnectionId ada{1};
    Outbox outbox;
    outbox.record(RoundChanged{});
    outbox.reply(ada, Ok{});
    const Work first = outbox.take_work();
    CHECK(first.transaction);
    CHECK(first.deliveries.empty());

    outbox.reply(ada, Pong{});
    outbox.query({ada});
    const Work meanwhile = outbox.take_work();
    CHECK(meanwhile.deliveries.empty());
    CHECK(meanwhile.queries.empty());

    outbox.committed();
    const Work after = outbox.take_work();
    REQUIRE(after.deliveries.size() == 2);
    CHECK(after.deliveries[0].message.is<Ok>());
    CHECK(after.queries.size() == 1);
}

TEST_CASE("what gathers during a commit makes one transaction") {
    Outbox outbox;
    outbox.record(RoundChanged{});
    outbox.take_work();
    outbox.record(RoundChanged{});
    outbox.record(RoundChanged{});
    CHECK_FALSE(outbox.take_work().transaction);
    outbox.committed();
    CHECK(outbox.take_work().transaction.value().records.size() == 2);
}

TEST_CASE("a commit that is put off holds up the messages after it, and no earlier ones") {
    const ConnectionId ada{1};
    Outbox outbox;
    outbox.record(RoundChanged{});
    outbox.reply(ada, Ok{});
    outbox.take_work();
    outbox.record(RoundChanged{});
    outbox.reply(ada, Pong{});
    outbox.committed();
    const Work meanwhile = outbox.take_work(false);
    CHECK_FALSE(meanwhile.transaction);
    REQUIRE(meanwhile.deliveries.size() == 1);
    CHECK(meanwhile.deliveries[0].message.is<Ok>());
    CHECK_FALSE(outbox.is_settled());
    CHECK_FALSE(outbox.is_committing());
    outbox.record(RoundChanged{});
    CHECK(outbox.take_work().transaction.value().records.size() == 2);
}

TEST_CASE("work for a connection that has gone is dropped, wherever it is waiting") {
    const ConnectionId gone{1};
    Outbox outbox;
    outbox.record(RoundChanged{});
    outbox.query({gone});
    outbox.take_work();
    outbox.query({gone});
    outbox.query({ConnectionId{2}});
    outbox.review({gone});
    outbox.search({.owner = gone, .game = Game()});
    outbox.cancel_jobs_of(gone);
    outbox.committed();
    const Work work = outbox.take_work();
    CHECK(work.queries.size() == 1);
    CHECK(work.reviews.empty());
    CHECK(work.searches.empty());
}

}  // namespace ttt::server
