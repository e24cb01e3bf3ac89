#pragma once

#include "server/core/matches/live_matches.hpp"

namespace ttt::server {

// Who is to play whom, at what, and on what terms.
struct MatchPlan {
    Terms terms;
    Settings settings;
    std::array<Name, 2> players;
    std::array<std::optional<ConnectionId>, 2> connections;  // of the people among them who are here
    Openings openings;
    std::string rematch_of;  // the earlier match's id, if any
};

// The only way into a seat, which ensures that no player holds two.
class Seating {
public:
    Seating(Context& context, LiveMatches& matches, MatchKey last_key)
        : context_(context), matches_(matches), last_key_(last_key) {}

    // Validates the plan, and then records the match and publishes its first state. An error changes nothing.
    MaybeError begin(MatchPlan plan, ReplyTo reply_to);

    // Like `begin`, for a plan that is known to be valid. Gives the match's id.
    std::string seat(MatchPlan plan, ReplyTo reply_to);

    // Brings a stored match back, with nobody connected. It stays on disk if one of its players is seated
    // elsewhere, which can happen when the match was damaged and has been mended.
    void restore(Match match);

private:
    MaybeError validate_plan(const MatchPlan& plan) const;
    MaybeError validate_players(const Terms& terms, const std::array<Name, 2>& players) const;

    Context& context_;
    LiveMatches& matches_;
    MatchKey last_key_;
};

}  // namespace ttt::server
