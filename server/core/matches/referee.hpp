#pragma once

#include <map>
#include <string>
#include <unordered_map>

#include "server/core/context.hpp"
#include "server/core/deadlines.hpp"
#include "server/core/matches/live_match.hpp"
#include "server/core/matches/watchers.hpp"

namespace ttt {

// Who is to play whom.
struct Pairing {
    Opponent opponent = Opponent::anyone;
    Settings settings;
    std::array<Name, 2> players;
    std::array<std::optional<ConnectionId>, 2> connections;
};

// Runs the live matches. Every change is recorded and then published as one whole state.
// A local match is in memory only while its player is connected.
class Referee {
public:
    Referee(Context& context, Watchers& watchers, const Recovery& recovery);

    const LiveMatch* match_of(const Name& player) const;
    const LiveMatch* match_with_id(const std::string& id) const;
    std::vector<MatchEntry> public_matches(const request::Page& page) const;
    std::size_t table_count() const { return tables_.size(); }

    // Neither player may be seated already.
    void start(Pairing pairing, ConnectionId reply_to);

    // Brings a stored match back, with nobody connected.
    void restore(const StoredMatch& stored);

    void player_arrived(Caller player);
    void player_left(const Name& player);

    // They won't be back, so no opponent is kept waiting.
    void player_expelled(const Name& player);

    Refusal move(Caller caller, const request::Move& move);
    Refusal resign(Caller caller);
    void ready_for_next_round(Caller caller);
    Refusal say(Caller caller, const std::string& text);
    Refusal hint(Caller caller);
    void computer_moved(MatchKey match, int ply, Position cell);

    Instant next_deadline() const { return deadlines_.next(); }
    void expire();

private:
    using ReplyTo = std::optional<ConnectionId>;

    LiveMatch& open_table(Match match);
    void close_table(LiveMatch& live);
    LiveMatch* seated_at(const Name& player);

    void play(LiveMatch& live, Position cell, ReplyTo reply_to);
    void begin_next_round(LiveMatch& live);
    void run_out_of_time(LiveMatch& live);
    void cut_short(LiveMatch& live, std::optional<Seat> loser, Reason reason, ReplyTo reply_to);

    void restart_clock(LiveMatch& live);
    void schedule(const LiveMatch& live);
    void prompt_computer(const LiveMatch& live);
    void search(JobOwner owner, const Match& match, Level level);
    Delivery delivery_for(const LiveMatch& live, Message message, ReplyTo except) const;
    void record_round(const LiveMatch& live);
    void publish(LiveMatch& live, ReplyTo reply_to = std::nullopt);

    Context& context_;
    Watchers& watchers_;
    MatchKey last_key_;
    std::unordered_map<MatchKey, LiveMatch> tables_;
    std::unordered_map<std::string, LiveMatch*> by_id_;
    std::unordered_map<std::string, LiveMatch*> by_player_key_;
    std::map<MatchKey, const LiveMatch*> public_tables_;  // oldest first
    Deadlines<MatchKey> deadlines_;
};

}  // namespace ttt
