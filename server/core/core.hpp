#pragma once

#include <string>
#include <vector>

#include "server/core/context.hpp"
#include "server/core/lobby/lobby.hpp"
#include "server/core/matches/chat.hpp"
#include "server/core/matches/computer_turns.hpp"
#include "server/core/matches/paused_matches.hpp"
#include "server/core/matches/spectating.hpp"
#include "server/core/puzzles/requests.hpp"
#include "server/core/sessions/sign_ins.hpp"
#include "server/core/tournaments/parts.hpp"

namespace ttt::server {

// The whole game, with no I/O and no threads: tell it what happened, then take its work. It only hands
// each event to the parts that it concerns.
//
// Every request gets exactly one reply, unless its connection ends first. The caller passes a connection's
// next request in only after that reply has come out.
class Core {
public:
    Core(const Policy& policy, const Clock& clock, Random& random, const Recovery& recovery);
    Core(const Core&) = delete;  // its parts refer to each other
    Core& operator=(const Core&) = delete;

    void connected(ConnectionId connection, std::string address);
    void requested(ConnectionId connection, const Request& request);
    void disconnected(ConnectionId connection);

    // Takes in changed names, and who is banned and who is silenced, and passes the announcements on.
    // Disconnecting players for a ban or a reset token is left to `banned` and `token_reset`.
    void host_changed(const HostChanges& changes);

    // Disconnects and unseats a banned player. False if they were neither connected nor seated.
    bool banned(const Name& player);

    // Disconnects whoever came with a token that the reset revoked; false if nobody did. Their seat waits, as
    // for anyone away.
    bool token_reset(const HostChanges::TokenReset& reset);

    // An empty phrase opens the server. The phrase is stored, so that it outlasts a restart.
    void set_invite(const std::string& phrase);
    bool wants_invite() const { return !context_.policy.invite.empty(); }

    // The results of the work that `take_work` gave out.
    void committed(const std::vector<SignInResult>& results);
    void resume(ConnectionId connection, const Continuation& continuation);
    // The reply is a review, an analysis, or the error of a query that failed.
    void answered(ConnectionId connection, const Message& reply);
    void paired(const PairingJob& job, const std::vector<Pair>& pairs) {
        tournaments_.director.paired(job, pairs);
    }
    void hashed(ConnectionId connection, const std::string& hash);
    void searched(const SearchJob& job, const Decision& decision);
    void searched(const MistakeJob& job, MistakeJobResult result);

    // When the next deadline has come, pass in all the input that arrived before it, and then call `expire`.
    // Only `expire` acts on a deadline, so a move that was waiting is never too late.
    Instant next_deadline() const;
    void expire(Instant up_to);

    Work take_work(bool may_commit = true);
    const Router& router() const { return context_.router; }
    bool is_settled() const { return context_.outbox.is_settled(); }
    bool is_committing() const { return context_.outbox.is_committing(); }
    std::size_t live_matches() const { return matches_.size(); }

    // Whether it holds no connection, offer, match or tournament.
    bool empty() const;

private:
    // `hello` and `use` are handled here, since each concerns several parts of the core.
    MaybeError hello(const Session& session, const request::Hello& hello);
    MaybeError use(const Session& session, const request::Use& use);

    // The settings of the match or the offer that signing in would take up. Null if there is none.
    const Settings* settings_awaiting(const SignInResult& result) const;
    void admit(const SignInResult& result, std::string token);
    void change_names(std::vector<HostChanges::NameChange> changes);
    void change_name(const HostChanges::NameChange& change);
    std::optional<Name> name_in_memory(const std::string& digest) const;
    void session_ended(const Session& session, Sessions::Ending ending);

    Context context_;
    Watchers watchers_;
    Sessions sessions_;
    LiveMatches matches_{context_, watchers_};
    Seating seating_;
    Referee referee_{context_, matches_};
    Clocks clocks_{context_, matches_, referee_};
    Presence presence_{context_, matches_, referee_, clocks_};
    ComputerTurns computer_turns_{context_, matches_, referee_, sessions_};
    PausedMatches paused_{context_, matches_, seating_, presence_};
    ChatRelay chat_{context_, matches_, sessions_};
    Guesses guesses_{context_};
    SignIns sign_ins_{context_, sessions_, guesses_};
    Spectating spectating_{context_, sessions_, sign_ins_, matches_, watchers_};
    Lobby lobby_{
        context_,  sessions_,
        sign_ins_, guesses_,
        matches_,  seating_,
        paused_,   [this](const std::string& code) { return tournaments_.live.with_code(code) != nullptr; }};
    TournamentParts tournaments_{context_, sessions_, guesses_, matches_, seating_, paused_, referee_};
    MistakeSearches mistake_searches_{context_, sessions_};
    PuzzleRequests puzzles_{context_, sessions_, mistake_searches_};
};

}  // namespace ttt::server
