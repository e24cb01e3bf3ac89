#include "server/core/matches/watchers.hpp"

namespace ttt {

void Watchers::watch(ConnectionId connection, const std::string& match) {
    leave(connection);
    watched_.emplace(connection, match);
    by_match_[match].insert(connection);
}

void Watchers::leave(ConnectionId connection) {
    loading_.erase(connection);
    if (const auto watched = watched_.extract(connection)) {
        auto& watchers = by_match_.at(watched.mapped());
        watchers.erase(connection);
        if (watchers.empty()) {
            by_match_.erase(watched.mapped());
        }
    }
}

const std::set<ConnectionId>& Watchers::of(const std::string& match) const {
    static const std::set<ConnectionId> nobody;
    const auto found = by_match_.find(match);
    return found == by_match_.end() ? nobody : found->second;
}

void Watchers::closed(const Match& match) {
    std::erase_if(loading_, [&](const auto& load) { return load.second == match.setup().id; });
}

void Watchers::ended(const Match& match) {
    for (const ConnectionId connection : of(match.setup().id)) {
        watched_.erase(connection);
    }
    by_match_.erase(match.setup().id);
}

}  // namespace ttt
