#include "server/storage/match_rows.hpp"
#include "server/storage/sqlite_store.hpp"

namespace ttt {
namespace {

using Access = sqlite::Database::Access;

std::vector<Player> read_players(sqlite::Rows rows) {
    std::vector<Player> players;
    for (Player player; rows.next(player.name, player.symbol, player.wins, player.losses, player.ties);) {
        players.push_back(player);
    }
    return players;
}

class SqliteReader final : public StoreReader {
public:
    explicit SqliteReader(const std::filesystem::path& path) : database_(path, Access::read_only) {
        // The first read opens the write-ahead log. Later there may be no descriptor to spare.
        database_.run("SELECT id FROM server");
    }

    std::optional<StoredMatch> find_match(const std::string& id) override {
        const sqlite::Scope snapshot(database_, Access::read_only);
        const auto key = database_.value<MatchKey>("SELECT id FROM matches WHERE public_id = ?", id);
        return key ? std::optional(read_match(database_, *key)) : std::nullopt;
    }

    std::optional<Stats> stats(const request::Stats& request) override {
        const sqlite::Scope snapshot(database_, Access::read_only);
        Stats stats;
        database_.query("SELECT player1_wins, player2_wins, ties, player_count FROM server")
            .next(stats.player1_wins, stats.player2_wins, stats.ties, stats.player_count);
        stats.games = stats.player1_wins + stats.player2_wins + stats.ties;
        if (request.name) {
            stats.players = read_players(
                database_.query("SELECT name, symbol, wins, losses, ties FROM players WHERE name_key = ?",
                                name_key(*request.name)));
            return stats.players.empty() ? std::nullopt : std::optional(stats);
        }
        stats.players = read_players(
            database_.query("SELECT name, symbol, wins, losses, ties FROM players"
                            " WHERE symbol IS NOT NULL ORDER BY wins DESC, name_key LIMIT ? OFFSET ?",
                            request.page.limit, request.page.offset));
        return stats;
    }

private:
    sqlite::Database database_;
};

}  // namespace

std::unique_ptr<StoreReader> open_sqlite_reader(const std::filesystem::path& path) {
    return std::make_unique<SqliteReader>(path);
}

}  // namespace ttt
