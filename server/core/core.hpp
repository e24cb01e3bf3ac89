#pragma once

#include <string>
#include <vector>

#include "server/core/context.hpp"
#include "server/core/lobby.hpp"
#include "server/core/reception.hpp"
#include "server/core/referee.hpp"

namespace ttt {

// The whole game, with no I/O and no threads: tell it what happened, then take its work.
//
// Every request gets exactly one reply, unless its connection ends first. A connection's next request
// must not be passed in before that reply has come out.
class Core {
public:
    Core(const Policy& policy, const Clock& clock, Random& random, const Recovery& recovery);
    Core(const Core&) = delete;  // its parts refer to each other
    Core& operator=(const Core&) = delete;

    void connected(ConnectionId connection, std::string address);
    void requested(ConnectionId connection, const Request& request);
    void disconnected(ConnectionId connection);

    // The results of work that it asked for.
    void committed(const std::vector<SignInResult>& results);
    void answered(ConnectionId connection, const Answer& answer);
    void computer_moved(MatchKey match, int ply, Position cell);

    // `expire` must be called when the next deadline has come.
    Instant next_deadline() const;
    void expire();

    Work take_work() { return context_.outbox.take_work(); }
    bool is_settled() const { return context_.outbox.is_settled(); }

    // Whether it holds no connection, offer or match.
    bool empty() const { return reception_.empty() && lobby_.empty() && referee_.empty(); }

private:
    // Anyone may ask these.
    Refusal handle(ConnectionId connection, const request::Hello& hello);
    Refusal handle(ConnectionId connection, const request::Ping& ping);
    Refusal handle(ConnectionId connection, const request::Show& show);
    Refusal handle(ConnectionId connection, const request::Stats& stats);

    // These need a name.
    Refusal handle(Caller caller, const request::Play& play);
    Refusal handle(Caller caller, const request::Join& join);
    Refusal handle(Caller caller, const request::Cancel& cancel);
    Refusal handle(Caller caller, const request::Move& move);
    Refusal handle(Caller caller, const request::Next& next);
    Refusal handle(Caller caller, const request::Resign& resign);

    Refusal reply(ConnectionId connection, Message message);
    Refusal query(ConnectionId connection, Query query);
    State state_of(const StoredMatch& stored) const;

    Context context_;
    Referee referee_;
    Lobby lobby_;
    Reception reception_;
};

}  // namespace ttt
