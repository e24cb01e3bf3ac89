#include "tests/support/rig.hpp"

#include "server/app/jobs/tasks.hpp"
#include "server/core/jobs.hpp"
#include "tests/support/require.hpp"

namespace ttt::server {

Rig::Rig(Policy policy) : policy_(std::move(policy)) {
    restart();
}

ConnectionId Rig::connect(const std::string& address) {
    const ConnectionId connection{++last_connection_};
    core_->connected(connection, address);
    return connection;
}

ConnectionId Rig::sign_in(const std::string& name, const std::vector<std::string>& features) {
    const ConnectionId connection = connect();
    if (!features.empty()) {
        ask<Ok>(connection, request::Use{features});
    }
    ask<Welcome>(connection, request::Hello{name, test_token});
    return connection;
}

void Rig::disconnect(ConnectionId connection) {
    core_->disconnected(connection);
    settle();
}

std::optional<Message> Rig::send(ConnectionId connection, const Request& request) {
    core_->requested(connection, request);
    settle();
    return take_reply(connection);
}

State Rig::pair(ConnectionId one, ConnectionId two, const RequestedSettings& requested) {
    const auto code = ask<Waiting>(one, request::Play{Opponent::invited_friend, requested}).code;
    auto state = ask<State>(two, request::Join{code.value()});
    pushed(one).clear();
    pushed(two).clear();
    return state;
}

State Rig::play(ConnectionId first, ConnectionId second, std::size_t count) {
    State state;
    for (std::size_t index = 0; index < count; ++index) {
        state = ask<State>(index % 2 == 0 ? first : second, request::Move{first_wins.at(index)});
    }
    return state;
}

void Rig::advance(Duration duration) {
    const Instant end = clock_.now() + duration;
    while (core_->next_deadline() <= end) {
        clock_.advance(core_->next_deadline() - clock_.now());
        core_->expire(clock_.now());
        settle();
    }
    clock_.advance(end - clock_.now());
}

void Rig::restart() {
    core_ = std::make_unique<Core>(policy_, clock_, random_, backend_.recover());
    searches_.clear();
    mistake_searches_.clear();
    finds_mistakes_ = false;
    settle();
}

void Rig::restart(Policy policy) {
    policy_ = std::move(policy);
    restart();
}

void Rig::poll_host_changes() {
    const HostChanges changes = backend_.poll_host_changes().value();
    core_->host_changed(changes);
    for (const Name& player : changes.bans) {
        core_->banned(player);
    }
    for (const HostChanges::TokenReset& reset : changes.token_resets) {
        core_->token_reset(reset);
    }
    settle();
    backend_.commit({});  // so that the next sign-in needn't wait
}

void Rig::finish_mistake_searches() {
    finds_mistakes_ = true;
    settle();
}

void Rig::settle() {
    for (bool busy = true; busy;) {
        const Work work = core_->take_work();
        busy = work.transaction || !work.queries.empty() || !work.reviews.empty() || !work.pairings.empty() ||
               !work.hashes.empty();
        warnings_.insert(warnings_.end(), work.warnings.begin(), work.warnings.end());
        searches_.insert(searches_.end(), work.searches.begin(), work.searches.end());
        for (const Delivery& delivery : work.deliveries) {
            deliver(delivery);
        }
        for (const ReviewJob& job : work.reviews) {
            Budget budget(100'000);
            core_->answered(job.connection, answer_review(job, budget));
        }
        mistake_searches_.insert(mistake_searches_.end(), work.mistake_searches.begin(),
                                 work.mistake_searches.end());
        for (const MistakeJob& job :
             finds_mistakes_ ? std::exchange(mistake_searches_, {}) : std::vector<MistakeJob>()) {
            Budget budget(100'000);
            core_->searched(job, find_mistakes(job.player, backend_.round_to_search(job.player), budget));
            busy = true;
        }
        for (const HashJob& job : work.hashes) {
            core_->hashed(job.connection, test_hash(job));
        }
        for (const PairingJob& job : work.pairings) {
            core_->paired(job, job.run());
        }
        for (const QueryJob& job : work.queries) {
            const Continuation continuation = job.run(backend_);
            during_each_query_();
            core_->resume(job.connection, continuation);
        }
        if (work.transaction) {
            core_->committed(backend_.commit(*work.transaction));
        }
    }
}

void Rig::deliver(const Delivery& delivery) {
    require(!delivery.reply_to || replies_.emplace(*delivery.reply_to, delivery.message).second,
            "two replies");
    for (const std::optional<ConnectionId>& connection : delivery.push_to) {
        if (connection) {
            pushed(*connection).push_back(delivery.message);
        }
        if (connection && delivery.then_close) {
            closed_.insert(*connection);
        }
    }
    for (const ConnectionId watcher : delivery.watchers) {
        pushed(watcher).push_back(delivery.message);
    }
}

std::optional<Message> Rig::take_reply(ConnectionId connection) {
    auto node = replies_.extract(connection);
    return node ? std::optional(std::move(node.mapped())) : std::nullopt;
}

}  // namespace ttt::server
