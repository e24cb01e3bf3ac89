#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "server/core/matches/live_match.hpp"
#include "server/core/sessions/sessions.hpp"

namespace ttt::server {

// Has the rounds of connected players searched for mistakes, one round at a time for the whole server.
// Storage knows which rounds are left, so a search that is cut off by a restart or by leaving is made later.
class MistakeSearches final : public MatchListener {
public:
    // Searches that nobody has asked for keep off the machine for most of the time, since bots never ask.
    static constexpr std::chrono::seconds least_rest{1};
    static constexpr int rest_per_work = 3;

    enum class Demand : std::uint8_t { awaited, asked, none };

    MistakeSearches(Context& context, const Sessions& sessions) : context_(context), sessions_(sessions) {}

    // Whether the player is known to have no round left to search.
    bool is_complete(ConnectionId player) const { return complete_.contains(player); }

    // Raises the demand for the player's next round, unless `is_complete`.
    void want(ConnectionId player, Demand demand);

    void searched(const MistakeJob& job, MistakeJobResult result);

    // Starts the next search, if it is time to.
    void proceed();
    Instant next_deadline() const { return running_ || queue_.empty() ? never : rest_until_; }

    void ended(const Match& match) override;
    void forget(ConnectionId player);
    bool empty() const { return places_.empty() && complete_.empty(); }

private:
    using Place = std::pair<Demand, std::uint64_t>;

    struct Running {
        ConnectionId player;
        Instant began;
        bool is_outdated = false;  // the player has ended another match since
    };

    void leave_queue(ConnectionId player);

    Context& context_;
    const Sessions& sessions_;
    std::map<Place, ConnectionId> queue_;
    std::map<ConnectionId, Place> places_;
    std::uint64_t last_place_ = 0;
    std::set<ConnectionId> complete_;
    std::optional<Running> running_;
    Instant rest_until_;
};

}  // namespace ttt::server
