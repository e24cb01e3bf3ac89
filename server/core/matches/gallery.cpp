#include "server/core/matches/gallery.hpp"

namespace ttt {

void Gallery::watch(ConnectionId connection, const std::string& match) {
    leave(connection);
    watched_.emplace(connection, match);
    watchers_[match].insert(connection);
}

void Gallery::leave(ConnectionId connection) {
    loading_.erase(connection);
    if (const auto watched = watched_.extract(connection)) {
        auto& watchers = watchers_.at(watched.mapped());
        watchers.erase(connection);
        if (watchers.empty()) {
            watchers_.erase(watched.mapped());
        }
    }
}

const std::set<ConnectionId>& Gallery::watchers_of(const std::string& match) const {
    static const std::set<ConnectionId> nobody;
    const auto found = watchers_.find(match);
    return found == watchers_.end() ? nobody : found->second;
}

void Gallery::match_left_memory(const std::string& match, bool has_ended) {
    std::erase_if(loading_, [&](const auto& load) { return load.second == match; });
    if (has_ended) {
        for (const ConnectionId connection : watchers_of(match)) {
            watched_.erase(connection);
        }
        watchers_.erase(match);
    }
}

}  // namespace ttt
