#pragma once

#include <vector>

#include "server/storage/sql/columns.hpp"
#include "server/storage/sql/ledger.hpp"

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
    explicit MatchWriter(Ledger& ledger) : ledger_(ledger), database_(ledger.database()) {}

    void write(const MatchBegan& began);
    void write(const RoundChanged& changed);
    void write(const NotesChanged& changed);
    void write(const MatchEnded& ended);

    // Most records are moves, so those are gathered, and written together by this.
    void flush();

private:
    struct RoundInPlay {
        MatchKey match = 0;
        const Round* round = nullptr;  // null between rounds
    };

    Ledger& ledger_;
    Database& database_;
    std::vector<RoundInPlay> changes_;
};

}  // namespace ttt::server::sql
