#include "server/storage/sqlite/lists.hpp"

#include "server/storage/sqlite/match_rows.hpp"
#include "server/storage/sqlite/rating_rows.hpp"
#include "server/storage/sqlite/results.hpp"
#include "server/storage/walk.hpp"

namespace ttt::sqlite {
namespace {

// Nothing for a banned player.
std::optional<PlayerKey> visible_player(Database& database, const std::string& name) {
    return database.value<PlayerKey>("SELECT id FROM players WHERE name_key = ? AND NOT banned",
                                     name_key(name));
}

// Without the lists in it.
Profile read_totals(Database& database, PlayerKey key) {
    Profile profile;
    Player& player = profile.player;
    database
        .query("SELECT name, symbol, wins, losses, ties, streak, best_streak FROM players WHERE id = ?", key)
        .next(player.name, player.symbol, player.wins, player.losses, player.ties, profile.streak,
              profile.best_streak);
    return profile;
}

std::vector<Player> players_by_wins(Database& database, const Walk& walk) {
    const char* sql =
        walk.is_backwards
            ? "SELECT id FROM players WHERE listed ORDER BY wins, name_key DESC LIMIT ? OFFSET ?"
            : "SELECT id FROM players WHERE listed ORDER BY wins DESC, name_key LIMIT ? OFFSET ?";
    auto keys = database.query(sql, walk.limit, walk.offset);
    std::vector<Player> players;
    for (PlayerKey key = 0; keys.next(key);) {
        players.push_back(read_totals(database, key).player);
    }
    walk.put_in_order(players);
    return players;
}

// A merge of two indexes that are already in order.
std::vector<MatchEntry> ended_matches(Database& database, PlayerKey player, const request::Page& page) {
    auto keys = database.query(
        "SELECT id FROM matches WHERE player1 = ?1 AND reason IS NOT NULL UNION ALL"
        " SELECT id FROM matches WHERE player2 = ?1 AND reason IS NOT NULL"
        " ORDER BY id DESC LIMIT ?2 OFFSET ?3",
        player, page.limit, page.offset);
    std::vector<MatchEntry> entries;
    for (MatchKey key = 0; keys.next(key);) {
        entries.push_back(read_match_entry(database, key));
    }
    return entries;
}

}  // namespace

std::optional<Stats> read_stats(Database& database, const request::Stats& request) {
    Stats stats;
    database
        .query(
            "SELECT player1_wins, player2_wins, ties,"
            " player_count - (SELECT count(symbol) FROM players WHERE banned) FROM server")
        .next(stats.player1_wins, stats.player2_wins, stats.ties, stats.player_count);
    stats.games = stats.player1_wins + stats.player2_wins + stats.ties;
    if (!request.name) {
        stats.players = players_by_wins(database, Walk(request.page, stats.player_count));
    } else if (const auto player = visible_player(database, *request.name)) {
        stats.players = {read_totals(database, *player).player};
    } else {
        return std::nullopt;
    }
    return stats;
}

std::optional<History> read_history(Database& database, const request::History& request) {
    const auto player = visible_player(database, request.name);
    if (!player) {
        return std::nullopt;
    }
    return History{read_name(database, *player), ended_matches(database, *player, request.page)};
}

std::optional<Profile> read_profile(Database& database, const std::string& name, std::int64_t now) {
    const auto player = visible_player(database, name);
    if (!player) {
        return std::nullopt;
    }
    Profile profile = read_totals(database, *player);
    for (const Level level : {Level::easy, Level::medium, Level::hard}) {
        const PlayerKey computer = visible_player(database, computer_name(level).text).value_or(0);
        profile.computers.push_back({level, read_tally(database, *player, computer)});
    }
    auto categories =
        database.query("SELECT size, win FROM ratings WHERE player = ? ORDER BY size, win", *player);
    for (Category category; categories.next(category.size, category.win);) {
        const RatingRows ratings{database, category};
        if (const auto standing = ratings.standing(*player, now)) {
            profile.ratings.push_back({category.size, category.win, *standing, ratings.trend(*player)});
        }
    }
    profile.recent = ended_matches(database, *player, {recent_matches_in_profile});
    return profile;
}

Leaderboard read_leaderboard(Database& database, const request::Leaderboard& request, std::int64_t now) {
    const RatingRows ratings{database, request.category()};
    const auto asker = request.name ? visible_player(database, *request.name) : std::nullopt;
    return {ratings.category.size, ratings.category.win, ratings.page(request.page, now),
            asker ? ratings.standing(*asker, now) : std::nullopt};
}

}  // namespace ttt::sqlite
