#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "client/bots/arena/formats.hpp"
#include "client/shared/pages/sentences.hpp"
#include "server/ai/computer.hpp"

namespace ttt::client {
namespace {

constexpr std::size_t most_bots_remembered = 250;

int pairs_among(std::size_t bots) {
    return static_cast<int>(bots * (bots - 1) / 2);
}

// A round robin that is made of smaller ones. Each takes bots who all have yet to play each other: the whole
// class at first, and after a resubmission that bot and one opponent.
class Ladder {
public:
    Ladder(const ArenaSetup& setup, Plan& plan, Organiser& organiser, ProgressBar& progress)
        : setup_(setup), plan_(plan), organiser_(organiser), progress_(progress) {
        for (const Bot& bot : setup.bots) {
            indices_.emplace(bot.name.text, static_cast<int>(indices_.size()));
        }
    }

    Results run() {
        const bool was_begun = !plan_.fingerprints.empty();
        const bool was_stopped = !plan_.events.empty();
        const std::vector<std::string> news = take_in_changes();
        tell_what_is_left_out();
        count_rounds();
        if (!news.empty() && was_begun) {
            progress_.tell(fmt::format("{}: {} of {} to play.", fmt::join(news, "; "), due_.size(),
                                       counted(pairs_among(setup_.bots.size()), "match")));
        }
        const bool is_watched = setup_.options.arena.watches;
        if (!due_.empty() && !is_watched) {
            progress_.tell(arena_introduction(setup_, news.empty() && was_stopped));
        }
        if (!due_.empty()) {
            play();
        } else if (news.empty() && !is_watched) {
            progress_.tell("No bot has changed, so this arena has already been played.");
        }
        return tally();
    }

private:
    using Pair = std::pair<int, int>;  // two bots' indices, the lower first

    // A bot that failed for want of an interpreter, or of time to compile, plays again once it works.
    std::string fingerprint_of(const Bot& bot) const {
        return fingerprint_in_plan(bot) + (bot.status == BotStatus::ready ? "" : " unready") +
               (bot.skill ? std::string(revision_of(*bot.skill, setup_.settings)) : "");
    }

    bool is_unchanged(const std::string& name) const {
        const auto index = indices_.find(name);
        const auto known = plan_.fingerprints.find(name);
        return index != indices_.end() && known != plan_.fingerprints.end() &&
               known->second == fingerprint_of(setup_.bots[index->second]);
    }

    // When two bots play on, their further rounds from the plan's own openings count as their first ones do.
    bool counts(const std::string& extension) const {
        return extension.empty() || extension == extension_ ||
               (!extension_.empty() && extension == plain_extension_);
    }

    bool are_here(const Plan::Match& match) const {
        return indices_.contains(match.bots[0]) && indices_.contains(match.bots[1]);
    }

    bool has_untried_openings() const {
        return !extension_.empty() && extension_ != plain_extension_ &&
               std::ranges::none_of(plan_.matches, [this](const Plan::Match& match) {
                   return are_here(match) && match.extension == extension_;
               });
    }

    void tell_what_is_left_out() {
        const auto is_left_out = [this](const Plan::Match& match) {
            return are_here(match) && !counts(match.extension);
        };
        if (!extension_.empty() && std::ranges::any_of(plan_.matches, is_left_out)) {
            progress_.tell(
                "The rounds from other openings are left out. They count again with those openings.");
        }
    }

    // A CodinGame bot can't be brought into a round that has begun.
    bool can_go_on(const Plan::Event& event) const {
        return counts(event.extension) && std::ranges::all_of(event.bots, [this](const std::string& name) {
                   return is_unchanged(name) &&
                          setup_.bots[indices_.at(name)].language != Language::codingame;
               });
    }

    // Says what has changed. A bot that has left keeps its matches, in case it comes back as it was.
    std::vector<std::string> take_in_changes() {
        for (const Plan::Event& event : std::vector(plan_.events)) {
            const bool has_ended = organiser_.status_of(event.tournament) == TournamentStatus::ended;
            if (!has_ended && can_go_on(event)) {
                continue;
            }
            if (!has_ended) {
                organiser_.stop(event.tournament);
            }
            collect(event);
        }
        std::vector<std::string> changed;
        std::vector<std::string> added;
        for (const Bot& bot : setup_.bots) {
            const std::string& name = bot.name.text;
            if (!is_unchanged(name)) {
                (plan_.fingerprints.contains(name) ? changed : added).push_back(bot.label);
                forget(name);
                std::filesystem::remove(organiser_.log_of(bot));
                plan_.fingerprints[name] = fingerprint_of(bot);
            }
        }
        for (const auto& [name, fingerprint] : std::map(plan_.fingerprints)) {
            if (plan_.fingerprints.size() > most_bots_remembered && !indices_.contains(name)) {
                forget(name);
            }
        }
        organiser_.save_plan();
        return news_of(changed, added);
    }

    void forget(const std::string& name) {
        std::erase_if(plan_.matches,
                      [&](const Plan::Match& match) { return std::ranges::count(match.bots, name) > 0; });
        plan_.fingerprints.erase(name);
    }

    std::vector<std::string> news_of(const std::vector<std::string>& changed,
                                     const std::vector<std::string>& added) const {
        // Two bots that play on under other terms are apart from the class's table.
        const Ranking last =
            plan_.rankings.all.empty() || !extension_.empty() ? Ranking() : plan_.rankings.all.back();
        std::vector<std::string> missing;
        std::vector<std::string> back;
        for (const Ranking::Row& row : last.rows) {
            if (std::ranges::count(setup_.bots, row.name, &Bot::label) == 0) {
                missing.push_back(row.name);
            }
        }
        for (const Bot& bot : setup_.bots) {
            if (!last.rows.empty() && last.find(bot.label) == nullptr &&
                std::ranges::count(added, bot.label) + std::ranges::count(changed, bot.label) == 0) {
                back.push_back(bot.label);
            }
        }
        std::vector<std::string> news;
        const auto add = [&](const std::vector<std::string>& names, const char* of_one, const char* of_more) {
            if (!names.empty()) {
                news.push_back(
                    fmt::format("{} {}", fmt::join(names, ", "), names.size() == 1 ? of_one : of_more));
            }
        };
        add(changed, "has changed", "have changed");
        add(added, "is new", "are new");
        add(back, "is back", "are back");
        add(missing, "is missing", "are missing");
        return news;
    }

    const Replay& replay_of(const std::string& match) {
        const auto known = replays_.find(match);
        return known != replays_.end() ? known->second : replays_[match] = organiser_.replay(match);
    }

    // Moves a tournament's matches into the plan, and returns how many of them weren't played out.
    int collect(const Plan::Event& event) {
        std::map<std::string, std::string> bots;  // by their names on the server
        for (const std::string& name : event.bots) {
            bots[plan_.name_on_server(name)] = name;
        }
        int lacking = pairs_among(bots.size());
        for (const PairingEntry& pairing : organiser_.pairings(event.tournament)) {
            const auto one = bots.find(pairing.players[0].value_or(""));
            const auto other = bots.find(pairing.players[1].value_or(""));
            if (one != bots.end() && other != bots.end() && pairing.match && pairing.points &&
                was_played_out(replay_of(*pairing.match))) {
                plan_.matches.push_back({*pairing.match, {one->second, other->second}, event.extension});
                --lacking;
            }
        }
        std::erase_if(plan_.events,
                      [&](const Plan::Event& one) { return one.tournament == event.tournament; });
        return lacking;
    }

    // The plan's matches between bots that are here, up to the rounds that are asked for.
    std::vector<PlayedMatch> matches() {
        std::vector<PlayedMatch> played;
        std::map<Pair, std::ptrdiff_t> rounds;
        for (const Plan::Match& match : plan_.matches) {
            if (!are_here(match) || !counts(match.extension)) {
                continue;
            }
            const std::array bots{indices_.at(match.bots[0]), indices_.at(match.bots[1])};
            const Replay& replay = replay_of(match.id);
            if (auto& so_far = rounds[std::minmax(bots[0], bots[1])];
                so_far + std::ssize(replay.rounds) <= setup_.settings.rounds) {
                so_far += std::ssize(replay.rounds);
                played.push_back({bots, &replay});
            }
        }
        return played;
    }

    Results tally() {
        std::vector<std::string> labels;
        std::ranges::transform(setup_.bots, std::back_inserter(labels), &Bot::label);
        return tally_round_robin(labels, matches());
    }

    void count_rounds() {
        due_.clear();
        for (int other = 1; other < std::ssize(setup_.bots); ++other) {
            for (int one = 0; one < other; ++one) {
                due_[{one, other}] = 0;
            }
        }
        for (const auto& [bots, replay] : matches()) {
            due_[std::minmax(bots[0], bots[1])] += static_cast<int>(replay->rounds.size());
        }
        std::erase_if(due_, [this](const auto& pair) { return pair.second >= setup_.settings.rounds; });
        if (setup_.stops_when_clear() && plan_.events.empty()) {
            if (const Comparison so_far(tally()); so_far.test.verdict() != SequentialTest::Verdict::open ||
                                                  (so_far.is_repeating() && !has_untried_openings())) {
                due_.clear();
            }
        }
    }

    std::set<int> bots_in_events() const {
        std::set<int> bots;
        for (const Plan::Event& event : plan_.events) {
            for (const std::string& name : event.bots) {
                bots.insert(indices_.at(name));
            }
        }
        return bots;
    }

    // Makes a tournament of free bots that are all due to meet, after as many rounds. False if there are
    // none.
    bool create_event() {
        const std::set<int> busy = bots_in_events();
        const auto first = std::ranges::find_if(due_, [&](const auto& due) {
            return !busy.contains(due.first.first) && !busy.contains(due.first.second);
        });
        if (first == due_.end()) {
            return false;
        }
        std::vector group{first->first.first, first->first.second};
        for (int bot = 0; bot < std::ssize(setup_.bots); ++bot) {
            const auto is_due_against = [&](int member) {
                const auto due = due_.find(std::minmax(bot, member));
                return due != due_.end() && due->second == first->second;
            };
            if (!busy.contains(bot) && std::ranges::all_of(group, is_due_against)) {
                group.push_back(bot);
            }
        }
        // With an odd number of rounds, a bot should begin more of them against only half of its opponents.
        if (group.size() == 2 && (group[0] + group[1] + first->second) % 2 == 0) {
            std::swap(group[0], group[1]);
        }
        const std::string code = organiser_.create(bots_at(group), first->second).tournament;
        offer_projector_if_whole(group.size(), code);
        return true;
    }

    // A smaller tournament's table would say little.
    void offer_projector_if_whole(std::size_t bots, const std::string& code) {
        if (bots == setup_.bots.size() && !setup_.stops_when_clear()) {
            offer_projector(organiser_, code, progress_);
        }
    }

    std::vector<const Bot*> bots_at(const auto& indices) const {
        std::vector<const Bot*> bots;
        std::ranges::transform(indices, std::back_inserter(bots),
                               [this](int index) { return &setup_.bots[index]; });
        return bots;
    }

    void play() {
        std::set<int> playing = bots_in_events();
        for (const auto& [pair, rounds] : due_) {
            playing.insert({pair.first, pair.second});
        }
        for (const Plan::Event& event : plan_.events) {
            offer_projector_if_whole(event.bots.size(), event.tournament);
        }
        organiser_.connect(bots_at(playing));
        const auto due_at_first = static_cast<double>(due_.size());
        for (std::size_t begun = 0; !due_.empty(); begun = plan_.events.size()) {
            while (plan_.events.size() < max_tournaments_of_an_organiser && create_event()) {
            }
            organiser_.begin(begun);
            while (!collect_ended(due_at_first)) {
                organiser_.pause();
            }
            organiser_.save_plan();
            count_rounds();
        }
        progress_.clear();
    }

    // Shows the progress, and returns whether any tournament has ended.
    bool collect_ended(double due_at_first) {
        constexpr int most_spoiled_events = 3;
        const std::vector<Plan::Event> events = plan_.events;
        double matches_played = due_at_first - static_cast<double>(due_.size());
        for (const Plan::Event& event : events) {
            const auto share = organiser_.share_played(event.tournament);
            matches_played += share.value_or(1) * pairs_among(event.bots.size());
            if (!share && collect(event) > 0 && ++spoiled_events_ == most_spoiled_events) {
                throw std::runtime_error(
                    "the server keeps ending matches before they are played out. The same command tries them "
                    "again");
            }
        }
        if (setup_.stops_when_clear()) {
            const int rounds = due_.begin()->second;
            progress_.show(static_cast<double>(rounds) / setup_.settings.rounds,
                           fmt::format("no clear answer after {} rounds", rounds));
        } else {
            progress_.show(matches_played / due_at_first,
                           fmt::format("{} of {}", static_cast<int>(matches_played),
                                       counted(static_cast<int>(due_at_first), "match")));
        }
        return plan_.events.size() < events.size();
    }

    const ArenaSetup& setup_;
    Plan& plan_;
    Organiser& organiser_;
    ProgressBar& progress_;
    std::string extension_ = setup_.extension_of(plan_);
    std::string plain_extension_ = extension_with_openings_of(plan_.terms);
    std::map<std::string, int> indices_;  // of the bots, by name
    std::map<std::string, Replay> replays_;
    std::map<Pair, int> due_;  // the pairs that have yet to finish, and their rounds so far
    int spoiled_events_ = 0;
};

}  // namespace

Results play_ladder(const ArenaSetup& setup, Plan& plan, Organiser& organiser, ProgressBar& progress) {
    return Ladder(setup, plan, organiser, progress).run();
}

}  // namespace ttt::client
