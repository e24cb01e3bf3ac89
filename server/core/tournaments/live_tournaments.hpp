#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "server/core/context.hpp"
#include "server/core/tournaments/standings.hpp"
#include "server/core/tournaments/stored_tournament.hpp"

namespace ttt::server {

inline constexpr std::chrono::days longest_open{3};

// A tournament in memory, with what a restart may forget. Its instants are the play clock's,
// but for `expires_at`.
struct LiveTournament {
    // A pairing that hasn't ended.
    struct Wait {
        Instant until;  // the end of the wait, if its match hasn't begun
        // By side: who was told that the pairing waits for them.
        std::array<std::optional<ConnectionId>, 2> warned;
    };

    StoredTournament stored;
    std::unordered_map<std::string, int> entrants_by_key;
    std::map<int, Wait> unfinished;
    std::unordered_map<int, Instant> resting_since;  // by entrant
    std::unordered_map<int, int> latest_pairing;     // by entrant
    std::optional<Instant> next_stage_at;
    bool is_being_paired = false;
    bool has_news = false;                 // for its followers
    bool has_news_of_presence = false;     // for its organiser alone
    bool is_held = false;                  // by its organiser, or because it is deserted
    bool is_deserted = false;              // too few of its people are connected, so its matches are held too
    bool is_forced = false;                // the organiser has started it with none of its people there
    bool is_wound_up = false;              // once it has ended, and its players have been told
    std::optional<Instant> arena_ends_at;  // unless it is held
    Instant expires_at = never;            // while it is open or held, by the steady clock
    mutable std::optional<Table> cached_table;

    const TournamentSetup& setup() const { return stored.setup; }
    const TournamentOptions& options() const { return stored.setup.options; }
    const std::string& code() const { return stored.setup.code; }
    TournamentStatus status() const { return stored.progress.status; }

    const Table& table() const {
        return cached_table ? *cached_table : cached_table.emplace(table_of(stored));
    }

    bool is_in_match(int entrant) const {
        const auto latest = latest_pairing.find(entrant);
        return latest != latest_pairing.end() && unfinished.contains(latest->second) &&
               stored.pairings[latest->second].match;
    }

    Duration arena_time_left(Instant now) const {
        return arena_ends_at ? std::max(*arena_ends_at - now, Duration::zero())
                             : std::chrono::milliseconds(stored.progress.arena_ms_left);
    }

    std::optional<int> entrant_with(const std::string& key) const {
        const auto found = entrants_by_key.find(key);
        return found == entrants_by_key.end() ? std::nullopt : std::optional(found->second);
    }
};

// The tournaments that haven't ended, and for a while any other that is asked about. Every change to one is
// made here, which records it, and marks the tournament as dirty so that the director looks at it.
class LiveTournaments {
public:
    explicit LiveTournaments(Context& context) : context_(context) {}

    LiveTournament* with_code(const std::string& code);
    bool empty() const { return by_code_.empty(); }

    // `size`, `entered_by` and `organised_by` leave out tournaments that have ended.
    std::size_t size() const { return by_organiser_.size(); }
    std::vector<std::string> entered_by(const Name& player) const;
    std::vector<std::string> organised_by(const Name& player) const;

    LiveTournament& make(TournamentSetup setup, Progress progress);
    LiveTournament& open(StoredTournament stored);
    // The tournament must have ended.
    void close(const std::string& code) { by_code_.erase(code); }

    // In `set_entrant` and `set_pairing`, a number one past the last adds to the list.
    void set_progress(LiveTournament& live, Progress progress);
    void set_entrant(LiveTournament& live, int number, Entrant entrant);
    void set_pairing(LiveTournament& live, int number, Pairing pairing);
    void end(LiveTournament& live);

    std::vector<Name> players() const;

    // Storage has changed the name already, so this records nothing.
    void rename(const Name& player, const Name& new_name);

    // Storage has changed the organiser already, so this records nothing.
    void transfer(LiveTournament& live, const Name& organiser);

    // The code of a tournament that the player is in or organises. One that is running comes first.
    std::optional<std::string> awaiting(const Name& player) const;

    // Stores an arena's time left and a hold's length, without making news for followers.
    void save_times(LiveTournament& live, Duration held);

    // Gives every pairing that hasn't begun its whole wait again.
    void restart_waits(LiveTournament& live) const;

    void mark_dirty(const std::string& code) { dirty_.insert(code); }
    void mark_dirty_for(const Name& player);
    // Call when the player has connected or gone, which is news for the organisers of their tournaments.
    void presence_changed(const Name& player);
    std::set<std::string> take_dirty() { return std::exchange(dirty_, {}); }

private:
    using Index = std::multimap<std::string, std::string>;  // codes, by a player's key

    void index_entrant(LiveTournament& live, int number);
    void index_pairing(LiveTournament& live, int number) const;
    Instant end_of_wait(const LiveTournament& live) const;
    void changed(LiveTournament& live);

    Context& context_;
    std::unordered_map<std::string, LiveTournament> by_code_;
    Index by_entrant_;
    Index by_organiser_;
    std::set<std::string> dirty_;
};

}  // namespace ttt::server
