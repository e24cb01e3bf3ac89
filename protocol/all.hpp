#pragma once

#include "protocol/history.hpp"
#include "protocol/lobby.hpp"
#include "protocol/match.hpp"
#include "protocol/puzzles.hpp"
#include "protocol/session.hpp"
#include "protocol/tournament.hpp"

namespace ttt {

// `visit` is called with a default value of each request type here, and of each message type below.

void for_each_request_type(auto visit) {
    SessionRequestTypes::for_each(visit);
    MatchRequestTypes::for_each(visit);
    LobbyRequestTypes::for_each(visit);
    HistoryRequestTypes::for_each(visit);
    TournamentRequestTypes::for_each(visit);
    PuzzleRequestTypes::for_each(visit);
}

void for_each_message_type(auto visit) {
    SessionMessageTypes::for_each(visit);
    MatchMessageTypes::for_each(visit);
    LobbyMessageTypes::for_each(visit);
    HistoryMessageTypes::for_each(visit);
    TournamentMessageTypes::for_each(visit);
    PuzzleMessageTypes::for_each(visit);
}

}  // namespace ttt
