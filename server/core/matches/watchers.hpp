#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "protocol/all.hpp"
#include "server/core/matches/live_match.hpp"

namespace ttt::server {

// Who watches which matches, by the match's id, so that watching goes on while a match sleeps on disk.
// A watcher is dropped at a match's end, unless they follow it: then they are carried into any listed
// rematch.
class Watchers final : public MatchListener {
public:
    bool has_room_for(ConnectionId connection, const request::Watch& watch) const;
    void watch(ConnectionId connection, const request::Watch& watch, bool has_ended);
    void leave(ConnectionId connection);

    bool is_watching(ConnectionId connection) const { return watched_.contains(connection); }
    const std::set<ConnectionId>& of(const std::string& match) const;

    // A match that is being read from disk can wake, change and leave memory again before it arrives.
    // `end_load` is false if it did.
    void begin_load(ConnectionId connection, const std::string& match) { loading_[connection] = match; }
    bool end_load(ConnectionId connection) { return loading_.erase(connection) > 0; }

    void opened(LiveMatch& live) override;
    void closed(const Match& match) override;
    void ended(const Match& match) override;

    bool empty() const { return by_match_.empty() && watched_.empty() && loading_.empty(); }

private:
    void add(ConnectionId connection, const std::string& match, bool follows);
    void remove(ConnectionId connection, const std::string& match);

    std::unordered_map<std::string, std::set<ConnectionId>> by_match_;
    std::unordered_map<ConnectionId, std::map<std::string, bool>>
        watched_;  // by match id: whether it is followed
    std::unordered_map<ConnectionId, std::string> loading_;
};

}  // namespace ttt::server
