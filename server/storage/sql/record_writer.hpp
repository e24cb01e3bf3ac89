#pragma once

#include <functional>
#include <map>
#include <utility>

#include "server/core/ratings/totals.hpp"
#include "server/storage/sql/database.hpp"
#include "server/storage/sql/rating_rows.hpp"

namespace ttt::server::sql {

// A cache of one query's answers, so that they needn't be waited for. Whoever changes such a row must update
// the cache too.
template <class Key, class Answer>
class QueryCache {
public:
    QueryCache(std::function<Rows(const Key&)> ask, std::function<Answer(const Key&, Rows)> read)
        : ask_(std::move(ask)), read_(std::move(read)) {}

    // The reference holds until `settle` or `clear`.
    Answer& operator[](const Key& key) {
        if (Answer* known = find(key)) {
            return *known;
        }
        auto asked = asked_.extract(key);
        return put(key, read_(key, asked ? std::move(asked.mapped()) : ask_(key)));
    }

    Answer& put(const Key& key, Answer answer) {
        older_.erase(key);
        return newer_.insert_or_assign(key, std::move(answer)).first->second;
    }

    void erase(const Key& key) {
        asked_.erase(key);
        older_.erase(key);
        newer_.erase(key);
    }

    // Asks without waiting, unless the answer is known.
    void look_ahead(const Key& key) {
        if (find(key) == nullptr && !asked_.contains(key)) {
            asked_.emplace(key, ask_(key));
        }
    }

    // Takes in what was asked ahead, and forgets what has gone unused for long.
    void settle() {
        for (auto& [key, rows] : std::exchange(asked_, {})) {
            if (find(key) == nullptr) {
                put(key, read_(key, std::move(rows)));
            }
        }
        if (newer_.size() >= generation) {
            older_ = std::exchange(newer_, {});
        }
    }

    void clear() {
        asked_.clear();
        older_.clear();
        newer_.clear();
    }

private:
    static constexpr std::size_t generation = 25'000;

    Answer* find(const Key& key) {
        if (const auto found = newer_.find(key); found != newer_.end()) {
            return &found->second;
        }
        auto old = older_.extract(key);
        return old ? &newer_.insert(std::move(old)).position->second : nullptr;
    }

    std::function<Rows(const Key&)> ask_;
    std::function<Answer(const Key&, Rows)> read_;
    std::map<Key, Rows> asked_;
    std::map<Key, Answer> newer_;
    std::map<Key, Answer> older_;
};

// Applies the core's rules to the stored figures that results add up to: totals, streaks, head-to-head
// records and ratings.
//
// The rules need the earlier figures, which only the server changes, so the totals are cached. On a remote
// database the keys and ratings are cached too, and all are asked for when a match begins: a commit then has
// nothing to wait for but its own end.
class RecordWriter {
public:
    explicit RecordWriter(Database& database);
    RecordWriter(const RecordWriter&) = delete;
    RecordWriter& operator=(const RecordWriter&) = delete;
    ~RecordWriter() = default;

    Database& database() { return database_; }

    // The functions up to `write_server_totals` run inside the caller's transaction.

    // Both make the player if there is none: a guest comes with their first match.
    PlayerKey player_key(const Name& name);
    PlayerKey guest_key(const Name& guest, PlayerKey host);

    void forget_keys() { keys_.clear(); }

    // Caches the key of a player who has signed in. If `key` is empty, the database is asked for it.
    void expect_player(const Name& name, std::optional<PlayerKey> key);

    void expect_match(const MatchSetup& setup, const std::array<PlayerKey, 2>& players);
    void expect_matches(const std::vector<StoredMatch>& matches);

    void add_round(MatchKey match, Sides sides, const Outcome& outcome, const RoundCredit& credit);
    void add_match(const MatchEnded& ended);

    // Comes after all the transaction's records.
    void write_server_totals();

    // Each transaction ends with `committed` or `forget`.

    void committed();
    void forget();

    // The season of the cached ratings. The operator may begin another at any time.
    std::optional<int> remembered_season() const { return season_; }

private:
    using Players = std::array<PlayerKey, 2>;

    struct PlayerTotals {
        Totals totals;
        bool has_played = false;
    };

    struct StoredRating {
        PlayerRating rated;
        bool has_row = false;
    };

    using RatingKey = std::pair<PlayerKey, Category>;

    RatingRows ratings_in(Category category);
    StoredRating read_rating(const RatingKey& key, Rows rows);
    void add_to_player(PlayerKey player, const Outcome& outcome, Symbol held, bool counts_for_streak);

    Database& database_;
    QueryCache<std::string, std::optional<PlayerKey>> keys_;  // by the name's key
    QueryCache<MatchKey, Players> players_;
    QueryCache<PlayerKey, PlayerTotals> totals_;
    QueryCache<RatingKey, StoredRating> ratings_;
    std::optional<int> season_;

    // What this transaction adds to the server's totals.
    Tally games_of_player1_;
    std::int64_t first_games_ = 0;
};

}  // namespace ttt::server::sql
