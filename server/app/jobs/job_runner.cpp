#include "server/app/jobs/job_runner.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include "server/ai/computer.hpp"
#include "server/app/jobs/tasks.hpp"
#include "server/app/logging.hpp"
#include "server/core/jobs.hpp"
#include "server/storage/open.hpp"

namespace ttt::server {
namespace {

using StopAt = std::atomic<Instant>;
using Urgency = WorkerPool::Urgency;

// One core is left for the event loop and the disk.
int deep_thinker_count() {
    return std::clamp(static_cast<int>(std::thread::hardware_concurrency()) - 1, 1, 4);
}

// A page far down a list is slow. Such queries get a separate share, so that they don't hold up other people
// at the same address, such as a school class.
std::string share_for(const QueryJob& job) {
    constexpr std::int64_t far = 1000;
    return job.offset >= far ? job.address + ", far down" : job.address;
}

// A failed read has changed nothing, so one that lost its connection is made once more, on a new one. A
// failure ends only its own request: if the lead is lost too, the server stands by before it sends the error.
Expected<Continuation> run_query(Backend& backend, const QueryJob& job) try {
    try {
        return job.run(backend);
    } catch (const Unavailable&) {
        return job.run(backend);
    }
} catch (const std::runtime_error& failure) {
    warn_of_storage(failure.what());
    return Error{ErrorCode::unreadable,
                 "The server can't read that from its database. Tell its host, whose log says why."};
}

}  // namespace

JobRunner::JobRunner(Backend& backend, CoreDriver& driver, Metrics& metrics)
    : backend_(backend),
      driver_(driver),
      metrics_(metrics),
      deep_thinkers_(deep_thinker_count(), WorkerPool::Kind::timed) {}

void JobRunner::run(const Work& work) {
    for (const JobOwner owner : work.cancelled) {
        reader_.cancel(owner);
        quick_thinker_.cancel(owner);
        deep_thinkers_.cancel(owner);
        hashers_.cancel(owner);
    }
    for (const HashJob& job : work.hashes) {
        start(job);
    }
    for (const SearchJob& job : work.searches) {
        start(job);
    }
    for (const ReviewJob& job : work.reviews) {
        start(job);
    }
    for (const PairingJob& job : work.pairings) {
        start(job);
    }
    for (const QueryJob& job : work.queries) {
        start(job);
    }
    for (const MistakeJob& job : work.mistake_searches) {
        start(job);
    }
}

void JobRunner::start(const QueryJob& job) {
    auto task = [this, job](const StopAt&) {
        return [this, connection = job.connection, rest = run_query(backend_, job)] {
            driver_.tell([&](Core& core) {
                rest ? core.resume(connection, *rest) : core.answered(connection, rest.error());
            });
        };
    };
    reader_.start(job.connection, share_for(job), Urgency::high,
                  driver_.with_result_on_loop(std::move(task)));
}

void JobRunner::start(const SearchJob& job) {
    auto task = [this, job](const StopAt& stop_at) {
        SeededRandom random(job.seed);
        const Instant began = SteadyClock::now();
        Budget budget(stop_at, job.time_limit ? began + *job.time_limit : never);
        const Position cell = choose_move(job.game, job.skill, random, budget);
        metrics_.searched(SteadyClock::now() - began);
        return [this, job, cell] { driver_.tell([&](Core& core) { core.searched(job, cell); }); };
    };
    const Urgency urgency = job.is_hint() ? Urgency::medium : Urgency::high;
    thinkers_for(job.game.settings(), job.skill.level == Level::hard || job.skill.strength)
        .start(job.owner, job.address, urgency, driver_.with_result_on_loop(std::move(task)));
}

void JobRunner::start(const ReviewJob& job) {
    auto task = [this, job](const StopAt& stop_at) {
        Budget budget(stop_at);
        return [this, connection = job.connection, reply = answer_review(job, budget)] {
            driver_.tell([&](Core& core) { core.answered(connection, reply); });
        };
    };
    const auto* match = std::get_if<MatchToReview>(&job.subject);
    const Urgency urgency =
        std::holds_alternative<PositionToAnalyse>(job.subject) ? Urgency::medium : Urgency::low;
    thinkers_for(settings_of(job), match == nullptr || match->judges_moves)
        .start(job.connection, job.address, urgency, driver_.with_result_on_loop(std::move(task)));
}

void JobRunner::start(const PairingJob& job) {
    auto task = [this, job] {
        return [this, job, pairs = job.run()] { driver_.tell([&](Core& core) { core.paired(job, pairs); }); };
    };
    asio::post(pairer_, driver_.with_result_on_loop(std::move(task)));
}

void JobRunner::start(const HashJob& job) {
    auto task = [this, job](const StopAt&) {
        return [this, connection = job.connection, hash = hash_password(job)] {
            driver_.tell([&](Core& core) { core.hashed(connection, hash); });
        };
    };
    hashers_.start(job.connection, job.address, Urgency::high, driver_.with_result_on_loop(std::move(task)));
}

// A read that fails leaves the player's rounds for their next match or visit.
void JobRunner::start(const MistakeJob& job) {
    constexpr MatchKey no_match = 0;  // an owner that never cancels
    reader_.start(no_match, "", Urgency::low, [this, job](const StopAt&) {
        std::optional<RoundToSearch> round;
        try {
            round = backend_.round_to_search(job.player);
        } catch (const std::runtime_error& failure) {
            warn_of_storage(failure.what());
        }
        search(job, round);
    });
}

// The budget is in nodes, so a busy machine delays the mistakes and loses none.
void JobRunner::search(const MistakeJob& job, const std::optional<RoundToSearch>& round) {
    auto task = [this, job, round] {
        constexpr int lowest_priority = 19;
        ::setpriority(PRIO_PROCESS, ::gettid(), lowest_priority);
        Budget budget(nodes_for_mistakes, stopping_.get_token());
        return [this, job, result = find_mistakes(job.player, round, budget)] {
            driver_.tell([&](Core& core) { core.searched(job, result); });
        };
    };
    asio::post(mistake_finder_, driver_.with_result_on_loop(std::move(task)));
}

WorkerPool& JobRunner::thinkers_for(const Settings& settings, bool searches) {
    return searches && settings.size > Board::min_size ? deep_thinkers_ : quick_thinker_;
}

}  // namespace ttt::server
