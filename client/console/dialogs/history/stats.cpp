#include <algorithm>
#include <unordered_set>

#include <fmt/core.h>

#include "client/console/dialogs/dialogs.hpp"
#include "client/shared/pages/listings.hpp"
#include "client/shared/pages/sentences.hpp"

namespace ttt::client {
namespace {

constexpr int leaders_shown = 10;
constexpr int max_passes = 5;
constexpr std::int64_t max_players = 1'000'000;

Stats fetch(ClientSession& session, const request::Stats& request) {
    const auto stats = session.ask(request);
    if (!stats) {
        throw std::runtime_error(fmt::format("no stats{}: {}", request.name ? " for " + *request.name : "",
                                             stats.error().message));
    }
    return *stats;
}

// Adds each page's players that `all` lacks, and takes the last page's totals.
void gather(ClientSession& session, Stats& all, std::unordered_set<std::string>& names) {
    for (std::int64_t offset = 0; offset < max_players; offset += max_page_size) {
        Stats page = fetch(session, {.page = {max_page_size, offset}});
        const bool is_last = page.players.empty() || offset + max_page_size >= page.player_count;
        page.players.resize(std::min<std::size_t>(page.players.size(), max_page_size));
        for (Player& player : page.players) {
            if (names.insert(player.name).second) {
                all.players.push_back(std::move(player));
            }
        }
        page.players = std::move(all.players);
        all = std::move(page);
        if (is_last) {
            return;
        }
    }
}

}  // namespace

// A player who wins between two pages can move up past us unseen, and takes another pass to find.
Stats fetch_all_stats(ClientSession& session) {
    Stats all;
    std::unordered_set<std::string> names;
    for (int pass = 0; pass < max_passes; ++pass) {
        const std::size_t known = names.size();
        gather(session, all, names);
        if (std::ssize(names) >= all.player_count || names.size() == known) {
            break;
        }
    }
    std::ranges::stable_sort(all.players, std::greater(), &Player::wins);
    return all;
}

Stats fetch_player_stats(ClientSession& session, const std::string& name) {
    return fetch(session, {.name = name});
}

void show_stats(DialogContext& context) {
    const auto leaders = context.session().ask(request::Stats{.page = {leaders_shown}});
    if (!leaders) {
        context.view().tell(leaders.error().message);
        return;
    }
    Stats stats = *leaders;
    if (std::ranges::find(stats.players, context.player_name(), &Player::name) == stats.players.end()) {
        if (const auto own = context.session().ask(request::Stats{.name = context.player_name()})) {
            stats.players.insert(stats.players.end(), own->players.begin(), own->players.end());
        } else {
            context.view().tell(own.error().message);
        }
    }
    Page page = stats_page(stats);
    if (stats.player_count > std::ssize(stats.players)) {
        page.blocks.emplace_back(
            fmt::format("{} players in all; the stats subcommand lists them.", stats.player_count));
    }
    const RunningScore& running_score = context.sitting.running_score();
    page.blocks.emplace_back("");
    page.blocks.emplace_back(fmt::format("This sitting: {}, {}", counted(running_score.games, "game"),
                                         counted(running_score.ties, "tie")));
    for (const auto& [name, player] : running_score.players) {
        page.blocks.emplace_back(fmt::format("  {}: {}", name, counted(player.wins, "win")));
    }
    context.view().show(page);
}

}  // namespace ttt::client
