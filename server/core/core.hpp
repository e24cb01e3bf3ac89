#pragma once

#include <string>
#include <vector>

#include "server/core/context.hpp"
#include "server/core/lobby/lobby.hpp"
#include "server/core/matches/referee.hpp"
#include "server/core/sessions/reception.hpp"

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

    // False if they were neither connected nor seated.
    bool banned(const Name& player) { return reception_.expel(player); }

    // The results of work that it asked for.
    void committed(const std::vector<SignInResult>& results);
    void answered(ConnectionId connection, const Answer& answer);
    void searched(const SearchJob& job, Position cell);

    // `expire` must be called when the next deadline has come.
    Instant next_deadline() const;
    void expire();

    Work take_work() { return context_.outbox.take_work(); }
    bool is_settled() const { return context_.outbox.is_settled(); }
    std::size_t live_matches() const { return referee_.table_count(); }

    // Whether it holds no connection, offer or match.
    bool empty() const {
        return reception_.empty() && lobby_.empty() && live_matches() == 0 && watchers_.empty();
    }

private:
    // Anyone may ask these.
    Refusal handle(ConnectionId connection, const request::Hello& hello);
    Refusal handle(ConnectionId connection, const request::Ping& ping);
    Refusal handle(ConnectionId connection, const request::Show& show);
    Refusal handle(ConnectionId connection, const request::Stats& stats);
    Refusal handle(ConnectionId connection, const request::Lobby& lobby);
    Refusal handle(ConnectionId connection, const request::History& history);
    Refusal handle(ConnectionId connection, const request::Replay& replay);
    Refusal handle(ConnectionId connection, const request::Leaderboard& leaderboard);
    Refusal handle(ConnectionId connection, const request::Profile& profile);
    Refusal handle(ConnectionId connection, const request::Summary& summary);

    // These need a name.
    Refusal handle(Caller caller, const request::Play& play);
    Refusal handle(Caller caller, const request::Join& join);
    Refusal handle(Caller caller, const request::Cancel& cancel);
    Refusal handle(Caller caller, const request::Move& move);
    Refusal handle(Caller caller, const request::Next& next);
    Refusal handle(Caller caller, const request::Resign& resign);
    Refusal handle(Caller caller, const request::Watch& watch);
    Refusal handle(Caller caller, const request::Rematch& rematch);
    Refusal handle(Caller caller, const request::Say& say);
    Refusal handle(Caller caller, const request::Hint& hint);

    // These go on with a request once storage has answered.
    Refusal resume(ConnectionId connection, const Message& message);
    Refusal resume(ConnectionId connection, const MatchToShow& shown);
    Refusal resume(ConnectionId connection, const MatchToReview& reviewed);
    Refusal resume(ConnectionId connection, const MatchToWatch& watched);
    Refusal resume(ConnectionId connection, const MatchToRepeat& repeated);

    Refusal begin_watching(ConnectionId connection, const std::string& match);

    Refusal reply(ConnectionId connection, Message message);
    Refusal query(ConnectionId connection, Query query);
    State state_of(const StoredMatch& stored) const;

    Context context_;
    Watchers watchers_;
    Referee referee_;
    Lobby lobby_;
    Reception reception_;
};

}  // namespace ttt
