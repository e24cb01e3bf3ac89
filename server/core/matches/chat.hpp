#pragma once

#include <string>
#include <unordered_map>

#include "server/core/matches/live_matches.hpp"
#include "server/core/sessions/sessions.hpp"

namespace ttt::server {

// Passes a player's line to their opponent, and to nobody else. Nothing is stored.
//
// Two people can go on talking after their match, until either begins another or leaves.
class ChatRelay final : public MatchListener {
public:
    ChatRelay(Context& context, const LiveMatches& matches, const Sessions& sessions);

    void player_left(const Name& player);
    bool empty() const { return after_match_.empty(); }

    void opened(LiveMatch& live) override;
    void ended(const Match& match) override;

private:
    struct AfterMatch {
        std::string match;
        Name opponent;
        TokenBucket bucket{chat_rate};
    };

    MaybeError say(Caller caller, const request::Say& say);
    MaybeError relay(Caller caller, TokenBucket& bucket, const std::string& match, const Name& opponent,
                     const std::string& text);

    Context& context_;
    const LiveMatches& matches_;
    const Sessions& sessions_;
    std::unordered_map<std::string, AfterMatch> after_match_;  // by player key, always in pairs
};

}  // namespace ttt::server
