#pragma once

#include "server/core/matches/live_matches.hpp"
#include "server/core/sessions/sign_ins.hpp"

namespace ttt::server {

// Answers `show` and `watch`, from memory or from disk.
class Spectating {
public:
    Spectating(Context& context, const Sessions& sessions, SignIns& sign_ins, const LiveMatches& matches,
               Watchers& watchers);

private:
    MaybeError show(const Session& session, const request::Show& show);
    MaybeError watch(const Session& session, const request::Watch& watch);

    MaybeError begin_watching(const Session& session, const request::Watch& watch);
    MaybeError watch_from(const Session& session, request::Watch watch, const Terms& terms, State state);
    MaybeError show_state(const Session& session, bool with_moves, const Match& match, State state);
    State stored_state(const Session& session, const Match& match) const;

    Context& context_;
    const Sessions& sessions_;
    SignIns& sign_ins_;
    const LiveMatches& matches_;
    Watchers& watchers_;
};

}  // namespace ttt::server
