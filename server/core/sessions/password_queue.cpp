#include "server/core/sessions/password_queue.hpp"

#include <algorithm>

namespace ttt::server {
namespace {

std::string origin_of(const Session& session, const Name& player) {
    return player.key + '\n' + session.address;
}

}  // namespace

bool PasswordQueue::is_known(const Session& session, const Name& player) const {
    return known_origins_.debt(origin_of(session, player)) > Duration::zero();
}

std::string PasswordQueue::queue_for(const Session& session, const Name& player) const {
    return player.key + (is_known(session, player) ? "\nknown" : "");
}

void PasswordQueue::await_turn(const Session& session, const Name& player, OnTurn on_turn) {
    const std::string queue = queue_for(session, player);
    tries_by_origin_.try_spend(origin_of(session, player));
    if (!queues_.contains(queue) && tries_.try_spend(queue)) {
        on_turn(true);
        return;
    }
    waiters_.emplace(session.connection, Waiter{queue, origin_of(session, player), is_known(session, player),
                                                ++waiters_seen_, std::move(on_turn)});
    queues_[queue].insert(session.connection);
    turns_.set_if_earlier(queue, clock_.now() + tries_.wait(queue));
    give_ups_.set(session.connection, clock_.now() + longest_wait_for_a_try);
}

void PasswordQueue::forget(ConnectionId connection) {
    if (waiters_.contains(connection)) {
        remove(connection);
    }
}

void PasswordQueue::signed_in(const Session& session, const Name& player, bool by_password) {
    if (by_password) {
        tries_.refund(queue_for(session, player));
        tries_by_origin_.refund(origin_of(session, player));
    }
    known_origins_.refund(origin_of(session, player));
    known_origins_.try_spend(origin_of(session, player));
}

void PasswordQueue::expire(Instant up_to) {
    const auto rank = [this](ConnectionId connection) {
        const Waiter& waiter = waiters_.at(connection);
        return std::pair(std::chrono::ceil<std::chrono::minutes>(tries_by_origin_.debt(waiter.origin)),
                         ~waiter.number);
    };
    while (const auto queue = turns_.take_due(up_to)) {
        const bool may_try = tries_.try_spend(*queue);
        turns_.set(*queue, std::max(clock_.now() + tries_.wait(*queue), up_to + Duration(1)));
        if (may_try) {
            remove(std::ranges::min(queues_.at(*queue), {}, rank))(true);
        }
    }
    while (const auto connection = give_ups_.take_due(up_to)) {
        const bool may_try = waiters_.at(*connection).is_known;
        const OnTurn on_turn = remove(*connection);
        on_turn(may_try);
    }
}

PasswordQueue::OnTurn PasswordQueue::remove(ConnectionId connection) {
    Waiter waiter = std::move(waiters_.extract(connection).mapped());
    give_ups_.clear(connection);
    std::set<ConnectionId>& queue = queues_.at(waiter.queue);
    queue.erase(connection);
    if (queue.empty()) {
        queues_.erase(waiter.queue);
        turns_.clear(waiter.queue);
    }
    return std::move(waiter.on_turn);
}

}  // namespace ttt::server
