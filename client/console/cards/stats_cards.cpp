#include <algorithm>

#include <fmt/format.h>

#include "client/console/cards/cards.hpp"
#include "client/shared/pages/listings.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/pages/strength_scale.hpp"

namespace ttt::client {
namespace {

Action opening_page_of(const std::string& name) {
    return {.word = "player " + name, .meaning = "their page"};
}

// A column of names keeps its width from page to page.
TextTable with_room_for_names(TextTable table, std::size_t column) {
    table.columns.at(column).least_width = 12;
    return table;
}

void add_player(TextTable& table, const Player& player) {
    table.add(player_row(player), opening_page_of(player.name));
}

std::string record_text(const Player& player) {
    return fmt::format("{} won, {} lost, {} tied", player.wins, player.losses, player.ties);
}

// How the match ended, if not on the board, and why it didn't count as usual.
std::string match_note(const MatchEntry& entry) {
    std::vector<std::string_view> notes;
    const Reason reason = entry.match_result.value_or(Outcome()).reason;
    if (reason == Reason::resign || reason == Reason::time) {
        notes.emplace_back(reason == Reason::resign ? "by resignation" : "on time");
    } else if (reason == Reason::abandon) {
        notes.emplace_back("by leaving");
    }
    if (const std::string_view remark = stakes_remark(entry); !remark.empty()) {
        notes.push_back(remark);
    }
    return fmt::format("{}", fmt::join(notes, ", "));
}

// The server lists matches in the order in which they began, so that is the time shown.
TextTable matches_table(std::span<const MatchEntry> matches, const std::string& name) {
    TextTable table{{{.heading = "Began", .look = Look::faint, .least_width = date_width},
                     {.heading = "Against"},
                     {.heading = "Result", .look = Look::strong, .least_width = 10},
                     {"Board"},
                     {.look = Look::faint, .is_optional = true}}};
    for (const MatchEntry& entry : matches) {
        const int seat = entry.players[0].name == name ? 0 : 1;
        const Contestant& own = entry.players[seat];
        const Contestant& opponent = entry.players[1 - seat];
        const Outcome outcome = entry.match_result.value_or(called_off);
        const bool was_played = outcome.reason != Reason::abort;
        table.add({local_time(entry.started_at ? entry.started_at : entry.ended_at), opponent.name,
                   result_word(outcome, own.symbol) + (was_played && entry.settings.rounds > 1
                                                           ? fmt::format(" {}-{}", own.score, opponent.score)
                                                           : ""),
                   board_title(entry.settings.category()), match_note(entry)},
                  {.word = was_played ? "match " + entry.match : "", .meaning = "review"});
    }
    return table;
}

// The record pools all boards, so it is ordered by the scale of the classic board.
TextTable computers_table(const Profile& profile) {
    TextTable table{{{"Against the computer"}, {"Wins", true}, {"Losses", true}, {"Ties", true}}};
    for (const Skill step : strength_scale({})) {
        Tally tally;
        for (const AgainstLevel& against : profile.computers) {
            tally += Skill(against.level) == step ? against.tally : Tally();
        }
        for (const AgainstStrength& against : profile.strengths) {
            tally += step_from(Skill::of_strength(against.strength), 0, {}) == step ? against.tally : Tally();
        }
        if (tally != Tally()) {
            table.rows.push_back({step.text(), std::to_string(tally.wins), std::to_string(tally.losses),
                                  std::to_string(tally.ties)});
        }
    }
    return table;
}

void add_table(Page& page, TextTable table) {
    if (!table.rows.empty()) {
        page.blocks.insert(page.blocks.end(), {"", std::move(table)});
    }
}

}  // namespace

Page stats_card(StatsTab tab, std::string text) {
    return {.blocks = {std::move(text)},
            .title = "Stats",
            .tabs = {stats_tab_names.begin(), stats_tab_names.end()},
            .tab = static_cast<std::size_t>(tab)};
}

Page sitting_card(const RunningScore& score, std::span<const MatchEntry> matches, const Player& own) {
    Page page = stats_card(StatsTab::sitting, score.games == 0
                                                  ? "No game yet in this sitting"
                                                  : fmt::format("{} in this sitting, {} tied",
                                                                counted(score.games, "game"), score.ties));
    TextTable players = with_room_for_names(players_table(), 0);
    add_player(players, score.players.contains(own.name) ? score.players.at(own.name) : Player{own.name});
    for (const auto& [name, player] : score.players) {
        if (name != own.name) {
            add_player(players, player);
        }
    }
    add_table(page, std::move(players));
    std::vector<MatchEntry> own_matches;
    std::ranges::copy_if(matches, std::back_inserter(own_matches), [&](const MatchEntry& entry) {
        return std::ranges::count(entry.players, own.name, &Contestant::name) > 0;
    });
    TextTable played = matches_table(own_matches, own.name);
    played.drop_column(0);
    add_table(page, std::move(played));
    page.blocks.insert(page.blocks.end(), {"", "Your games on this server: " + record_text(own) + "."});
    return page;
}

Page everyone_card(const Stats& stats, std::int64_t offset) {
    Page page =
        stats_card(StatsTab::everyone, fmt::format("{} on this server, by {}", counted(stats.games, "game"),
                                                   counted(stats.player_count, "player")));
    page.blocks.emplace_back(
        fmt::format("Player 1 won {}, Player 2 won {}, and {} tied. Player 1 is whoever asked for the match.",
                    stats.player1_wins, stats.player2_wins, stats.ties));
    TextTable players = with_room_for_names(players_table(), 0);
    for (const Player& player : stats.players) {
        add_player(players, player);
    }
    add_table(page, std::move(players));
    add_paging(page, offset, stats.players.size());
    return page;
}

Page leaderboard_card(const Leaderboard& leaderboard, std::size_t board, std::size_t board_count,
                      std::int64_t offset) {
    Page page = stats_card(StatsTab::leaderboard,
                           board_title(leaderboard.category) +
                               (leaderboard.season ? fmt::format(", season {}", *leaderboard.season) : "") +
                               (leaderboard.title ? ": " + *leaderboard.title : ""));
    if (const auto& own = leaderboard.own) {
        page.blocks.emplace_back(fmt::format("You are ranked {}, with {}.", own->rank,
                                             rating_text(own->rating, own->provisional)));
    }
    if (board_count > 1) {
        TextTable chooser{{{}}};
        chooser.add({fmt::format("Next board... (this is {} of {})", board + 1, board_count)},
                    {.word = "board", .meaning = "next board"});
        add_table(page, std::move(chooser));
    }
    TextTable table = with_room_for_names(standings_table("Name"), 1);
    for (const Standing& standing : leaderboard.players) {
        table.add(standing_row(standing, standing.name), opening_page_of(standing.name));
    }
    add_table(page, std::move(table));
    add_paging(page, offset, leaderboard.players.size());
    if (std::ranges::any_of(leaderboard.players, &Standing::provisional)) {
        page.blocks.insert(page.blocks.end(), {"", "? is provisional: few matches, or none lately."});
    }
    return page;
}

Page player_card(const Profile& profile) {
    Page page = stats_card(StatsTab::player, profile.player.name + ": " + record_text(profile.player));
    page.blocks.emplace_back(
        fmt::format("Winning streak: {} now, {} at best", profile.streak, profile.best_streak));
    TextTable ratings = with_room_for_names(standings_table("Board"), 1);
    for (const auto& [category, standing, trend] : profile.ratings) {
        ratings.rows.push_back(standing_row(standing, board_title(category)));
    }
    add_table(page, std::move(ratings));
    for (const auto& [category, standing, trend] : profile.ratings) {
        if (!trend.empty()) {
            page.blocks.emplace_back(Trend{"Rating on " + board_title(category), trend});
        }
    }
    add_table(page, computers_table(profile));
    return page;
}

Page history_card(const History& history, std::int64_t offset) {
    Page page = stats_card(StatsTab::history, history.matches.empty() && offset == 0
                                                  ? history.name + " has finished no match yet"
                                                  : "The matches of " + history.name);
    add_table(page, matches_table(history.matches, history.name));
    add_paging(page, offset, history.matches.size());
    return page;
}

}  // namespace ttt::client
