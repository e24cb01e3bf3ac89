#pragma once

#include "protocol/history.hpp"
#include "protocol/lobby.hpp"
#include "protocol/match.hpp"
#include "protocol/session.hpp"
#include "protocol/tournament.hpp"

namespace ttt {

// `visit` is called with a default value of each request type here, and of each message type below.

void for_each_request_type(auto visit) {
    SessionRequests::for_each(visit);
    MatchRequests::for_each(visit);
    LobbyRequests::for_each(visit);
    HistoryRequests::for_each(visit);
    TournamentRequests::for_each(visit);
}

void for_each_message_type(auto visit) {
    SessionMessages::for_each(visit);
    MatchMessages::for_each(visit);
    LobbyMessages::for_each(visit);
    HistoryMessages::for_each(visit);
    TournamentMessages::for_each(visit);
}

}  // namespace ttt
