#include "server/storage/sqlite/board_ratings.hpp"
#include "server/storage/sqlite/match_rows.hpp"
#include "server/storage/sqlite/sqlite_store.hpp"
#include "server/storage/walk.hpp"

namespace ttt {
namespace {

using Access = sqlite::Database::Access;

constexpr int recent_matches = 5;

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
        database_
            .query(
                "SELECT player1_wins, player2_wins, ties, player_count - (SELECT count(symbol) FROM players "
                "WHERE banned) FROM server")
            .next(stats.player1_wins, stats.player2_wins, stats.ties, stats.player_count);
        stats.games = stats.player1_wins + stats.player2_wins + stats.ties;
        if (request.name) {
            stats.players = read_players(database_.query(
                "SELECT name, symbol, wins, losses, ties FROM players WHERE name_key = ? AND NOT banned",
                name_key(*request.name)));
            return stats.players.empty() ? std::nullopt : std::optional(stats);
        }
        const Walk walk(request.page, stats.player_count);
        const char* sql = walk.is_backwards
                              ? "SELECT name, symbol, wins, losses, ties FROM players WHERE listed"
                                " ORDER BY wins, name_key DESC LIMIT ? OFFSET ?"
                              : "SELECT name, symbol, wins, losses, ties FROM players WHERE listed"
                                " ORDER BY wins DESC, name_key LIMIT ? OFFSET ?";
        stats.players = read_players(database_.query(sql, walk.limit, walk.offset));
        walk.put_in_order(stats.players);
        return stats;
    }

    std::optional<Summary> summary(const std::string& id) override {
        const sqlite::Scope snapshot(database_, Access::read_only);
        MatchKey key = 0;
        PlayerKey player1 = 0;
        PlayerKey player2 = 0;
        if (!database_.query("SELECT id, player1, player2 FROM matches WHERE public_id = ?", id)
                 .next(key, player1, player2)) {
            return std::nullopt;
        }
        return Summary{read_tally(database_, player1, player2), read_rating_changes(database_, key)};
    }

    std::optional<History> history(const request::History& request) override {
        const sqlite::Scope snapshot(database_, Access::read_only);
        History history;
        PlayerKey player = 0;
        if (!database_
                 .query("SELECT id, name FROM players WHERE name_key = ? AND NOT banned",
                        name_key(request.name))
                 .next(player, history.name)) {
            return std::nullopt;
        }
        history.matches = ended_matches(player, request.page);
        return history;
    }

    std::optional<Profile> profile(const std::string& name, std::int64_t now) override {
        const sqlite::Scope snapshot(database_, Access::read_only);
        Profile profile;
        Player& totals = profile.player;
        PlayerKey player = 0;
        if (!database_
                 .query("SELECT id, name, symbol, wins, losses, ties, streak, best_streak FROM players WHERE "
                        "name_key = ? AND NOT banned",
                        name_key(name))
                 .next(player, totals.name, totals.symbol, totals.wins, totals.losses, totals.ties,
                       profile.streak, profile.best_streak)) {
            return std::nullopt;
        }
        for (const Level level : {Level::easy, Level::medium, Level::hard}) {
            profile.computers.push_back(
                {level, read_tally(database_, player, key_of(computer_name(level).text).value_or(0))});
        }
        auto boards =
            database_.query("SELECT size, win FROM ratings WHERE player = ? ORDER BY size, win", player);
        for (BoardRatings board{.database = database_, .now = now}; boards.next(board.size, board.win);) {
            profile.ratings.push_back({board.size, board.win, board.standing_of(player).value_or(Standing()),
                                       board.trend_of(player)});
        }
        profile.recent = ended_matches(player, {recent_matches});
        return profile;
    }

    Leaderboard leaderboard(const request::Leaderboard& request, std::int64_t now) override {
        const sqlite::Scope snapshot(database_, Access::read_only);
        const Settings settings = *settings_for(Opponent::anyone, {.size = request.size, .win = request.win});
        const BoardRatings board{database_, settings.size, settings.win, now};
        const auto asker = request.name ? key_of(*request.name) : std::nullopt;
        return {board.size, board.win, board.page(request.page),
                asker ? board.standing_of(*asker) : std::nullopt};
    }

private:
    std::optional<PlayerKey> key_of(const std::string& name) {
        return database_.value<PlayerKey>("SELECT id FROM players WHERE name_key = ? AND NOT banned",
                                          name_key(name));
    }

    // A merge of two indexes that are already in order.
    std::vector<MatchEntry> ended_matches(PlayerKey player, const request::Page& page) {
        auto keys = database_.query(
            "SELECT id FROM matches WHERE player1 = ?1 AND reason IS NOT NULL UNION ALL"
            " SELECT id FROM matches WHERE player2 = ?1 AND reason IS NOT NULL ORDER BY id DESC LIMIT ?2 "
            "OFFSET ?3",
            player, page.limit, page.offset);
        std::vector<MatchEntry> entries;
        for (MatchKey key = 0; keys.next(key);) {
            entries.push_back(read_match_entry(database_, key));
        }
        return entries;
    }

    sqlite::Database database_;
};

}  // namespace

std::unique_ptr<StoreReader> open_sqlite_reader(const std::filesystem::path& path) {
    return std::make_unique<SqliteReader>(path);
}

}  // namespace ttt
