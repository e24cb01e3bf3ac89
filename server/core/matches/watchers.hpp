#pragma once

#include <set>
#include <string>
#include <unordered_map>

#include "server/core/matches/match_listener.hpp"

namespace ttt {

// Who watches which match, by the match's id, so that watching goes on while a match sleeps on disk.
// A connection watches one match at most.
class Watchers final : public MatchListener {
public:
    void watch(ConnectionId connection, const std::string& match);
    void leave(ConnectionId connection);
    bool is_watching(ConnectionId connection) const { return watched_.contains(connection); }
    const std::set<ConnectionId>& of(const std::string& match) const;

    // A match that is being read from disk can wake, change and leave memory again before it arrives.
    // `end_load` is false if it did.
    void begin_load(ConnectionId connection, const std::string& match) { loading_[connection] = match; }
    bool end_load(ConnectionId connection) { return loading_.erase(connection) > 0; }

    void closed(const Match& match) override;
    void ended(const Match& match) override;

    bool empty() const { return by_match_.empty() && watched_.empty() && loading_.empty(); }

private:
    std::unordered_map<std::string, std::set<ConnectionId>> by_match_;
    std::unordered_map<ConnectionId, std::string> watched_;
    std::unordered_map<ConnectionId, std::string> loading_;
};

}  // namespace ttt
