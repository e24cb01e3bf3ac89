#include "server/core/ratings/player_rating.hpp"
#include "server/storage/sql/queries.hpp"

namespace ttt::server::sql {
namespace {

std::optional<std::array<RatingChange, 2>> read_rating_changes(Database& database, MatchKey match) {
    std::array<RatingChange, 2> changes;
    auto rows = database.query(
        "SELECT before, after, provisional FROM rating_changes WHERE match_id = ? ORDER BY seat", match);
    for (RatingChange& change : changes) {
        if (!rows.next(change.before, change.after, change.provisional)) {
            return std::nullopt;
        }
        change = rounded(change);
    }
    return changes;
}

}  // namespace

Tally read_tally(Database& database, PlayerKey player, PlayerKey opponent) {
    Tally of_elder;
    database
        .query("SELECT elder_wins, younger_wins, ties FROM rivalries WHERE elder = ? AND younger = ?",
               std::min(player, opponent), std::max(player, opponent))
        .next(of_elder.wins, of_elder.losses, of_elder.ties);
    return player < opponent ? of_elder : of_elder.reversed();
}

std::optional<Summary> read_summary(Database& database, const std::string& id) {
    MatchKey key = 0;
    PlayerKey player1 = 0;
    PlayerKey player2 = 0;
    if (!database.query("SELECT id, player1, player2 FROM matches WHERE public_id = ?", id)
             .next(key, player1, player2)) {
        return std::nullopt;
    }
    try {
        return Summary{read_tally(database, player1, player2), read_rating_changes(database, key)};
    } catch (const DamagedRecord& damage) {
        throw DamagedRecord("the summary of match " + id + " is damaged: " + damage.what());
    }
}

}  // namespace ttt::server::sql
