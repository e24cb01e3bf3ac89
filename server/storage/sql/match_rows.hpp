#pragma once

#include <vector>

#include "server/core/backend.hpp"
#include "server/storage/sql/columns.hpp"
#include "server/storage/sql/database.hpp"
#include "server/storage/sql/record_writer.hpp"

namespace ttt::server::sql {

// The columns of `matches` that hold a member of the setup as it is.
void match_columns(auto column, auto& setup) {
    column("public_id", setup.id);
    column("opponent", setup.terms.opponent);
    column("rated", setup.terms.is_rated);
    column("in_lobby", setup.terms.is_listed);
    column("can_be_called_off", setup.terms.can_be_called_off);
    column("counted", setup.terms.is_counted);
    column("level", setup.settings.level);
    settings_columns(column, setup.settings);
    column("player1_symbol", setup.player1_symbol);
    column("started_at", setup.started_at);
}

// Writes matches and their rounds, inside the caller's transaction and for that one alone.
class MatchWriter {
public:
    explicit MatchWriter(RecordWriter& records) : records_(records), database_(records.database()) {}

    void write(const MatchBegan& began);
    void write(const RoundChanged& changed);
    void write(const NotesChanged& changed);
    void write(const MatchEnded& ended);

    // Most records are moves, so changes to rounds are gathered, and `flush` writes them together.
    void flush();

private:
    struct RoundInPlay {
        MatchKey match = 0;
        const Round* round = nullptr;  // null between rounds
    };

    RecordWriter& records_;
    Database& database_;
    std::vector<RoundInPlay> changes_;
};

// The pending queries for one match. None of the reading functions below begins a transaction.

struct AskedMatch {
    Rows heading;
    Rows rounds;
};

AskedMatch ask_for_match(Database& database, MatchKey key);
StoredMatch read_match(MatchKey key, AskedMatch asked);
MatchEntry read_match_entry(MatchKey key, AskedMatch asked);

std::optional<StoredMatch> find_match(Database& database, const std::string& id);
Recovery read_recovery(Database& database);

// Asks for the stored local matches of each sign-in that was admitted.
std::vector<std::optional<Rows>> ask_for_local_matches(Database& database,
                                                       const std::vector<SignInResult>& results);
void add_local_matches(Database& database, std::vector<std::optional<Rows>> asked,
                       std::vector<SignInResult>& results);

}  // namespace ttt::server::sql
