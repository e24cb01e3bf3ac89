#include "common/text.hpp"
#include "server/core/ratings/totals.hpp"
#include "server/storage/sql/match_rows.hpp"
#include "server/storage/sql/page_scan.hpp"
#include "server/storage/sql/queries.hpp"
#include "server/storage/sql/rating_rows.hpp"

namespace ttt::server::sql {
namespace {

constexpr std::size_t max_damaged_matches = 1000;

// Nothing for a banned player.
std::optional<PlayerKey> visible_player(Database& database, const std::string& name) {
    return database.value<PlayerKey>("SELECT id FROM players WHERE name_key = ? AND NOT banned",
                                     name_key(name));
}

PageQueries players_queries() {
    const std::string select = "SELECT id, name, symbol, wins, losses, ties FROM ";
    const auto skipping = [&](const char* order) {
        return select + "(SELECT id AS player FROM players WHERE listed ORDER BY " + order +
               " LIMIT ? OFFSET ?) AS page CROSS JOIN players WHERE id = player ORDER BY wins DESC, name_key";
    };
    return {select + "players WHERE listed ORDER BY wins DESC, name_key LIMIT ? OFFSET ?",
            skipping("wins DESC, name_key"), skipping("wins, name_key DESC")};
}

std::vector<Player> players_by_wins(Database& database, const PageScan& scan) {
    static const PageQueries queries = players_queries();
    return database.query(queries.along(scan), scan.limit, scan.offset).all(player_in);
}

// The query merges two indexes that are already in order.
std::vector<MatchKey> ended_match_keys(Database& database, PlayerKey player, std::int64_t limit,
                                       std::int64_t offset) {
    return database
        .query(R"sql(
SELECT id FROM (SELECT id, player1 AS player, reason FROM matches UNION ALL SELECT id, player2, reason FROM matches) AS own
WHERE player = ? AND reason IS NOT NULL ORDER BY id DESC LIMIT ? OFFSET ?
)sql",
               player, limit, offset)
        .all<MatchKey>();
}

// OFFSET skips rows faster, but would count damaged matches, so it is used only while none is known.
std::vector<MatchEntry> ended_matches(Database& database, PlayerKey player, const request::Page& page,
                                      DamagedMatches& damaged) {
    constexpr std::int64_t most_to_skip_at_once = 100'000;
    std::int64_t offset = damaged.empty() ? page.offset : 0;
    std::int64_t to_skip = page.offset - offset;
    std::vector<MatchEntry> entries;
    std::size_t failures = 0;
    while (std::ssize(entries) < page.limit && failures < max_damaged_matches) {
        const std::int64_t wanted =
            to_skip > 0 ? std::min(to_skip, most_to_skip_at_once) : page.limit - std::ssize(entries);
        const std::vector<MatchKey> keys = ended_match_keys(database, player, wanted, offset);
        if (to_skip > 0) {
            to_skip -= std::ranges::count_if(keys, [&](MatchKey key) { return !damaged.contains(key); });
        } else {
            const auto ask = [&](MatchKey key) { return ask_for_match(database, key); };
            read_each(keys, ask, [&](MatchKey key, AskedMatch asked) {
                if (auto entry =
                        database.unless_damaged([&] { return read_match_entry(key, std::move(asked)); })) {
                    entries.push_back(std::move(*entry));
                    damaged.erase(key);
                } else if (++failures; damaged.size() < max_damaged_matches) {
                    damaged.insert(key);
                }
            });
        }
        if (std::ssize(keys) < wanted) {
            break;
        }
        offset += wanted;
    }
    return entries;
}

}  // namespace

std::optional<std::string> read_last_ended_match(Database& database, const Name& player) {
    return database.value<std::string>(
        "SELECT public_id FROM matches WHERE id = (SELECT max(id) FROM"
        " (SELECT max(id) AS id FROM matches WHERE player1 = ?1 AND reason IS NOT NULL"
        " UNION ALL SELECT max(id) FROM matches WHERE player2 = ?1 AND reason IS NOT NULL) AS last)",
        visible_player(database, player.text));
}

std::optional<Stats> read_stats(Database& database, const request::Stats& request) {
    Stats stats;
    database
        .query(
            "SELECT player1_wins, player2_wins, ties,"
            " player_count - (SELECT count(symbol) FROM players WHERE banned) FROM server")
        .next(stats.player1_wins, stats.player2_wins, stats.ties, stats.player_count);
    stats.games = stats.player1_wins + stats.player2_wins + stats.ties;
    if (!request.name) {
        stats.players =
            filled_page(database, request.page, stats.player_count, [&](const request::Page& part) {
                return players_by_wins(database, PageScan(part, stats.player_count));
            });
    } else if (const auto player = visible_player(database, *request.name)) {
        stats.players = {read_player(database, *player).player};
    } else {
        return std::nullopt;
    }
    return stats;
}

std::optional<History> read_history(Database& database, const request::History& request,
                                    DamagedMatches& damaged) {
    const auto player = visible_player(database, request.name);
    if (!player) {
        return std::nullopt;
    }
    return History{read_player(database, *player).player.name,
                   ended_matches(database, *player, request.page, damaged)};
}

std::optional<Profile> read_profile(Database& database, const request::Profile& request, std::int64_t now,
                                    DamagedMatches& damaged) {
    const auto player = visible_player(database, request.name);
    if (!player) {
        return std::nullopt;
    }
    Profile profile = read_player(database, *player);
    add_tallies_against_computer(profile, [&](const Name& name) {
        const auto computer = visible_player(database, name.text);
        return computer ? read_tally(database, *player, *computer) : Tally();
    });
    const int season = current_season(database);
    for (const Category category : rated_categories(database, *player, season)) {
        const RatingRows ratings{database, category, season};
        if (const auto standing = ratings.standing(*player, now)) {
            profile.ratings.push_back({category, *standing,
                                       database.unless_damaged([&] { return ratings.trend(*player); })
                                           .value_or(std::vector<double>())});
        }
    }
    profile.recent = ended_matches(database, *player, {recent_matches_in_profile}, damaged);
    return profile;
}

// An earlier season's deviations are as they stood at its end.
std::optional<Leaderboard> read_leaderboard(Database& database, const request::Leaderboard& request,
                                            std::int64_t now) {
    const int current = current_season(database);
    const RatingRows ratings{database, request.category(), request.season.value_or(current)};
    if (ratings.season > current) {
        return std::nullopt;
    }
    const std::int64_t then = std::clamp<std::int64_t>(
        database.value<std::int64_t>("SELECT began_at FROM seasons WHERE number = ?", ratings.season + 1)
            .value_or(now),
        0, now);
    const auto title =
        database.value<std::string>("SELECT title FROM seasons WHERE number = ?", ratings.season);
    const auto asker = request.name ? visible_player(database, *request.name) : std::nullopt;
    return Leaderboard{ratings.category, ratings.page(request.page, then),
                       asker ? ratings.standing(*asker, then) : std::nullopt,
                       current > 1 ? std::optional(ratings.season) : std::nullopt,
                       title ? std::optional(printable(*title)) : std::nullopt};
}

Boards read_boards(Database& database) {
    auto rows = database.query(
        "SELECT variant, size, win, length FROM leaderboards WHERE season = ? AND length > 0"
        " ORDER BY length DESC, size, win, variant",
        current_season(database));
    Boards list;
    while (rows.step()) {
        database.unless_damaged([&] {
            RatedBoard board;
            rows.fill(board.category.variant, board.category.size, board.category.win, board.players);
            if (!validate(board.category)) {
                list.boards.push_back(board);
            }
            return true;
        });
    }
    return list;
}

std::optional<double> read_rating(Database& database, const Name& player, Category category) {
    const auto read = [&] {
        const auto key = find_player_as_heard(database, player);
        return RatingRows{database, category}.read(key.value_or(0));
    };
    const auto rated = database.unless_damaged(read).value_or(std::nullopt);
    return rated ? std::optional(rated->rating.value) : std::nullopt;
}

}  // namespace ttt::server::sql
