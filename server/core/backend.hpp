#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "protocol/all.hpp"
#include "server/core/records.hpp"
#include "server/core/sessions/verdict.hpp"

// What the game needs of storage. The core only speaks these values; the server calls the back end from
// threads of its own.
namespace ttt::server {

struct SignInResult {
    ConnectionId connection{};
    Verdict verdict = Verdict::wrong_token;
    Name name;                                // as first spelled, or as the host has renamed it
    std::optional<StoredMatch> local_match;   // an unfinished one against the computer or a guest
    std::vector<StoredMatch> paused_matches;  // the latest last
    std::int64_t token_resets = 0;            // how often the host has reset the name's token
    std::string password_hash;                // the stored one; empty for none
    std::optional<std::string> remembered;
};

// Sign-ins see the effect of all the records, and of each other in order.
struct Transaction {
    std::vector<Record> records;
    std::vector<SignIn> sign_ins;

    bool empty() const { return records.empty() && sign_ins.empty(); }
};

// What a starting server must know. Local matches stay on disk until their player signs in.
struct Recovery {
    std::string server_id;
    MatchKey last_match_key = 0;
    std::vector<StoredMatch> remote_matches;    // the newest first
    std::vector<StoredTournament> tournaments;  // that haven't ended
    std::string invite;                         // the last phrase; empty for none
    std::string tls_key;                        // as PEM; empty until one is made
};

// Something is stored that the server could never have written. Only the requests that need that record fail.
struct DamagedRecord : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The damage is to a page of the file, so it may hide many records.
struct DamagedPage : DamagedRecord {
    using DamagedRecord::DamagedRecord;
};

// What a check of the whole database found.
struct Findings {
    // The count of one kind of fault, and the first few as sentences.
    struct List {
        static constexpr std::size_t max_listed = 100;

        std::int64_t count = 0;
        std::vector<std::string> listed;

        void add(std::string fault) {
            ++count;
            if (listed.size() < max_listed) {
                listed.push_back(std::move(fault));
            }
        }
    };

    std::int64_t matches = 0;
    std::int64_t players = 0;
    List damage;
    List miscounts;       // totals that differ from a recount of the rounds
    std::string tls_key;  // as stored, since storage can't tell whether it is sound
};

// What an operator's commands have decided, which a running server must enforce.
struct HostChanges {
    struct TokenReset {
        Name player;
        std::int64_t count = 0;  // a sign-in that saw a lower count has a revoked token
    };

    // The old name is given only by its `name_digest`, so that a deleted one isn't kept.
    struct NameChange {
        std::string old_digest;
        Name name;  // after a deletion, `deleted_name` with a key of its own
        std::int64_t number = 0;
    };

    // A tournament that the host has ended or transferred. The server does the ending, since it owns the
    // status.
    struct TournamentChange {
        std::string code;
        Name organiser;
        bool is_ended = false;
    };

    std::vector<NameChange> name_changes;  // each is given once, in order
    std::vector<Name> bans;                // with their guests, and those who were deleted
    std::vector<Name> silences;
    std::vector<TokenReset> token_resets;
    std::vector<TournamentChange> tournaments;
    std::vector<std::string> announcements;  // each is given once, and none from before the server started
};

// The listed tournaments, and those that the asker organises or has entered; the newest first.
struct TournamentList {
    request::Page page;
    std::optional<Name> asker;
};

struct RoundToSearch {
    RoundKey key;
    std::optional<StoredMatch> match;  // nothing if it is damaged
    bool is_last = false;              // no other round is left
};

std::string name_digest(const std::string& key);

// A person, as the host's list of players shows them.
struct Member {
    std::string name;
    std::int64_t games = 0;
    std::optional<std::int64_t> last_seen;  // Unix seconds
    bool is_banned = false;
    bool is_silenced = false;
};

struct Ban {
    std::string spelling;
    bool is_unused = false;  // nobody had taken the name
};

// One kind of database. It reads and writes rows, and leaves the rules to `verdict.hpp` and `ratings/`. Its
// functions throw when storage fails. The tests in `backend_test.cpp` say exactly what each must do.
//
// A damaged record never fails a commit, a recovery or a list: they warn of it, and go on without that
// record. A query about the record itself throws `DamagedRecord`.
class Backend {
public:
    virtual ~Backend() = default;

    // Writing, from one thread at a time.

    virtual Recovery recover() = 0;

    // All or nothing, and on disk before it returns.
    virtual std::vector<SignInResult> commit(const Transaction& transaction) = 0;

    // The host's changes that are in force; or nothing, if they can't have changed since the last call.
    virtual std::optional<HostChanges> poll_host_changes() = 0;

    // Throws unless a commit could reach the disk now.
    virtual void check_health() = 0;

    // Reading what has been committed, from one other thread. Nothing comes back for a match, a player or a
    // season that isn't known. Deviations are as they stand at `now`, in Unix seconds.

    virtual bool has_player(const Name& name) = 0;
    virtual std::optional<StoredMatch> find_match(const std::string& id) = 0;
    virtual std::optional<std::string> last_ended_match(const Name& player) = 0;  // its id, even if damaged
    virtual std::optional<Summary> summary(const std::string& id) = 0;
    virtual std::optional<Stats> stats(const request::Stats& request) = 0;
    virtual std::optional<History> history(const request::History& request) = 0;
    virtual std::optional<Profile> profile(const request::Profile& request, std::int64_t now) = 0;
    virtual std::optional<Leaderboard> leaderboard(const request::Leaderboard& request, std::int64_t now) = 0;
    virtual Boards boards() = 0;
    virtual std::optional<double> rating(const Name& player, Category category) = 0;
    virtual std::optional<StoredTournament> find_tournament(const std::string& code) = 0;
    virtual std::vector<TournamentHeading> tournaments(const TournamentList& list) = 0;
    // The tournament with that code and those that have joined its series, the earliest first.
    virtual std::vector<StoredTournament> series(const std::string& first) = 0;
    virtual Learner learner(const Name& player) = 0;  // without any damaged puzzle
    // The latest round with no `RoundSearched`, among the last few of the player's ended and counted matches.
    virtual std::optional<RoundToSearch> round_to_search(const Name& player) = 0;

    // The operator's commands, from a process of their own and perhaps beside a running server. A command
    // that takes a player accepts a former name too.

    virtual std::vector<Member> members() = 0;  // sorted by name

    // `reset_token`, `rename` and `erase` give the name's spelling, or nothing if there is no such player.

    // Ends the name's password and tokens, and binds the name to `new_token`.
    virtual std::optional<std::string> reset_token(const Name& player, const std::string& new_token) = 0;

    // The player's guests are renamed too, and the old name stays reserved. Throws if the new name is someone
    // else's.
    virtual std::optional<std::string> rename(const Name& player, const Name& new_name) = 0;

    // The player and their guests become `deleted_name`, and are hidden as if banned. The name is free, but
    // not to its old tokens. Their `Learner` is erased.
    virtual std::optional<std::string> erase(const Name& player) = 0;

    // Bars the name from signing in, and hides it and its guests from the lists.
    virtual Ban ban(const Name& player) = 0;

    // Gives the name's spelling. Nothing if it wasn't banned.
    virtual std::optional<std::string> unban(const Name& player) = 0;

    // Gives the name's spelling, or nothing if there is no such player.
    virtual std::optional<std::string> set_silenced(const Name& player, bool is_silenced) = 0;

    // The newest first. One that `end_tournament` has ended is given as ended.
    virtual std::vector<TournamentHeading> every_tournament() = 0;

    // `end_tournament` and `transfer` give the tournament as it was, or nothing if there is no such code.
    virtual std::optional<TournamentHeading> end_tournament(const std::string& code) = 0;
    // Throws unless the organiser is a member who isn't banned.
    virtual std::optional<TournamentHeading> transfer(const std::string& code, const Name& organiser) = 0;

    virtual void announce(const std::string& text) = 0;

    // Ratings start afresh. Gives the new season's number: the first, which has no title, is 1.
    virtual int begin_season(const std::string& title, std::int64_t now) = 0;

    // Reads everything, and changes nothing.
    virtual Findings check() = 0;

    // Writes the database as it is at one moment to an SQLite file, which must not exist.
    virtual void back_up(const std::filesystem::path& copy) = 0;
};

inline constexpr int recent_matches_in_profile = 5;
inline constexpr int matches_in_trend = 30;

}  // namespace ttt::server
