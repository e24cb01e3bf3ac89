#include <algorithm>

#include "client/console/dialogs/dialogs.hpp"
#include "client/console/dialogs/home/home.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

constexpr int stats_tab_count = stats_tab_names.size();

class StatsDialog {
public:
    explicit StatsDialog(DialogContext& context)
        : context_(context), session_(context.session()), player_(context.player_name()) {}

    void run() {
        const std::vector<Action> keys{
            {"Left", "left", "tabs"},
            {"Right", "right", "tabs"},
            {"Tab", "right", "the next tab", Action::Place::list_of_keys},
            {.key = "f", .word = "player", .meaning = "find a player", .question = "Which player"}};
        for (std::string line; !context_.sitting.is_fresh_from_match(); obey(line)) {
            Page page = card();
            page.selected =
                line.starts_with("match ") ? line : "";  // after a review, the player is where they were
            line = ask_on_card(context_, page, keys);
        }
    }

private:
    void obey(const std::string& line) {
        const auto [word, detail] = split_word(line);
        if (word == "left" || word == "right") {
            open(static_cast<int>(tab_) + (word == "left" ? stats_tab_count - 1 : 1));
        } else if (word == "tab") {
            open(std::max(parse_integer(detail).value_or(0), 0));
        } else if (word == "player") {
            open_page_of(detail);
        } else if (word == "match") {
            review(context_, detail);
        } else if (word == "board") {
            ++board_;
            offset_ = 0;
        } else {
            turn_page(word, offset_);
        }
    }

    void open(int tab) {
        tab_ = static_cast<StatsTab>(tab % stats_tab_count);
        offset_ = 0;
    }

    void open_page_of(const std::string& name) {
        if (const auto profile = session_.ask(request::Profile{name})) {
            player_ = profile->player.name;
            open(static_cast<int>(StatsTab::player));
        } else {
            context_.view().tell(profile.error().message);
        }
    }

    // The card for the reply, or else for the error.
    Page card_for(const auto& request, auto card_of) {
        const auto reply = session_.ask(request);
        return reply ? card_of(*reply) : stats_card(tab_, reply.error().message);
    }

    Page card() {
        const request::Page page{rows_per_card, offset_};
        switch (tab_) {
            case StatsTab::sitting:
                return card_for(request::Stats{.name = context_.player_name()}, [&](const Stats& stats) {
                    return sitting_card(
                        context_.sitting.running_score(), context_.sitting.matches(),
                        stats.players.empty() ? Player{context_.player_name()} : stats.players.front());
                });
            case StatsTab::everyone:
                return card_for(request::Stats{.page = page},
                                [&](const Stats& stats) { return everyone_card(stats, offset_); });
            case StatsTab::leaderboard:
                return card_for(request::Boards{},
                                [&](const Boards& list) { return leaders_on(list.boards, page); });
            case StatsTab::player:
                return card_for(request::Profile{player_}, player_card);
            default:
                return card_for(request::History{player_, page},
                                [&](const History& history) { return history_card(history, offset_); });
        }
    }

    Page leaders_on(const std::vector<RatedBoard>& boards, const request::Page& page) {
        if (boards.empty()) {
            return stats_card(tab_, "No ratings yet. Matches between two people online are rated.");
        }
        board_ %= boards.size();
        const auto [variant, size, win] = boards[board_].category;
        return card_for(request::Leaderboard{variant, size, win, context_.player_name(), page},
                        [&](const Leaderboard& leaders) {
                            return leaderboard_card(leaders, board_, boards.size(), offset_);
                        });
    }

    DialogContext& context_;
    ClientSession& session_;
    std::string player_;  // whose page and history are shown
    StatsTab tab_ = StatsTab::sitting;
    std::size_t board_ = 0;
    std::int64_t offset_ = 0;
};

}  // namespace

void show_stats_tabs(DialogContext& context) {
    StatsDialog(context).run();
}

}  // namespace ttt::client
