#include "server/app/network.hpp"

namespace ttt::server {

void Network::deliver(const Work& work) {
    for (const QueryJob& job : work.queries) {  // a replay begins with a query too
        listener_.watch_for_departure(job.connection);
    }
    for (const SearchJob& job : work.searches) {
        if (job.is_hint()) {
            listener_.watch_for_departure(std::get<ConnectionId>(job.owner));
        }
    }
    for (const Delivery& delivery : work.deliveries) {
        queue(delivery);
    }
    listener_.flush();
    if (!driver_.core().is_committing()) {  // the next commit may be far off
        listener_.held().write_all();
    } else if (work.transaction) {
        listener_.held().age();
    }
}

void Network::queue(const Delivery& delivery) {
    const std::string encoded = encode(delivery.message);
    if (const auto* error = delivery.message.as<Error>()) {
        metrics_.refused(error->code);
    }
    const auto urgency_for = [&](ConnectionId connection) {
        return connection == delivery.can_wait ? Listener::Urgency::can_wait : Listener::Urgency::now;
    };
    if (delivery.reply_to) {
        metrics_.replied(*delivery.reply_to, delivery.message);
        listener_.reply(*delivery.reply_to, encoded, urgency_for(*delivery.reply_to));
    }
    for (const std::optional<ConnectionId>& connection : delivery.push_to) {
        if (!connection) {
            continue;
        }
        listener_.push(*connection, encoded, urgency_for(*connection));
        if (delivery.then_close) {
            listener_.finish(*connection);
        }
    }
    for (const ConnectionId watcher : delivery.watchers) {
        listener_.push_low_priority(watcher, encoded);
    }
}

void Network::connected(ConnectionId connection, const std::string& address) {
    metrics_.connected();
    driver_.tell([&](Core& core) { core.connected(connection, address); });
}

void Network::requested(ConnectionId connection, const Request& request) {
    metrics_.requested(connection, request);
    // These may wait, since no client needs their replies before it can make a move that is due.
    const bool may_wait =
        request.is<request::Move>() || request.is<request::Next>() || request.is<request::Ping>();
    driver_.tell([&](Core& core) { core.requested(connection, request); },
                 may_wait ? CoreDriver::Commit::soon : CoreDriver::Commit::at_once);
}

void Network::disconnected(ConnectionId connection) {
    metrics_.disconnected(connection);
    driver_.tell([&](Core& core) { core.disconnected(connection); });
}

}  // namespace ttt::server
