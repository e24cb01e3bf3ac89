#include "tests/support/memory_backend.hpp"

#include <algorithm>

#include "server/core/matches/match.hpp"
#include "server/core/paging.hpp"
#include "tests/support/require.hpp"

namespace ttt::server {
namespace {

constexpr std::array levels{Level::easy, Level::medium, Level::hard};

template <class Item>
std::vector<Item> page_of(const std::vector<Item>& items, const request::Page& page) {
    std::vector<Item> chosen;
    for_each_in_page(items, page, [&](const Item& item) { chosen.push_back(item); });
    return chosen;
}

bool took_part(const StoredMatch& match, const Name& player) {
    return match.setup.players[0].key == player.key || match.setup.players[1].key == player.key;
}

std::optional<Standing> standing_named(const std::vector<Standing>& standings, const std::string& name) {
    const auto found = std::ranges::find(standings, name, &Standing::name);
    return found == standings.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

MemoryBackend::MemoryBackend() {
    for (const Level level : levels) {
        account_of(computer_name(level));
    }
}

Recovery MemoryBackend::recover() {
    Recovery recovery{"memory"};
    for (const auto& [key, match] : matches_) {
        recovery.last_match_key = key;
        if (!match.outcome && !match.setup.terms.is_local()) {
            recovery.remote_matches.insert(recovery.remote_matches.begin(), match);
        }
    }
    std::ranges::copy_if(
        tournaments_, std::back_inserter(recovery.tournaments),
        [](const StoredTournament& one) { return one.progress.status != TournamentStatus::ended; });
    announcements_.clear();
    changes_polled_ = name_changes_.size();
    changes_heard_ = std::ssize(name_changes_);
    recovery.invite = invite_;
    recovery.tls_key = tls_key_;
    return recovery;
}

std::vector<SignInResult> MemoryBackend::commit(const Transaction& transaction) {
    for (const Record& record : transaction.records) {
        std::visit([this](const auto& typed) { apply(typed); }, record);
    }
    require_results_with_their_matches();
    std::vector<SignInResult> results;
    results.reserve(transaction.sign_ins.size());
    for (const SignIn& sign_in : transaction.sign_ins) {
        results.push_back(judge(sign_in));
    }
    return results;
}

std::optional<StoredMatch> MemoryBackend::find_match(const std::string& id) {
    for (const auto& [key, match] : matches_) {
        if (match.setup.id == id) {
            return match;
        }
    }
    return std::nullopt;
}

std::optional<Summary> MemoryBackend::summary(const std::string& id) {
    const auto match = find_match(id);
    if (!match) {
        return std::nullopt;
    }
    Summary summary{tally(match->setup.players[0], match->setup.players[1])};
    if (const auto rated = rating_changes_.find(match->setup.key); rated != rating_changes_.end()) {
        summary.ratings = {rounded(rated->second[0]), rounded(rated->second[1])};
    }
    return summary;
}

std::optional<Stats> MemoryBackend::stats(const request::Stats& request) {
    const auto [wins, losses, ties] = of_player1_;
    Stats stats{wins + losses + ties, wins, losses, ties};
    for (const auto& [key, account] : accounts_) {
        if (account.totals.symbol && !is_hidden(account)) {
            stats.players.push_back(account.player());
        }
    }
    stats.player_count = std::ssize(stats.players);
    std::ranges::stable_sort(stats.players, std::greater(), &Player::wins);
    if (!request.name) {
        stats.players = page_of(stats.players, request.page);
    } else if (const Account* account = visible_account(*request.name)) {
        stats.players = {account->player()};
    } else {
        return std::nullopt;
    }
    return stats;
}

std::optional<History> MemoryBackend::history(const request::History& request) {
    const Account* account = visible_account(request.name);
    if (account == nullptr) {
        return std::nullopt;
    }
    std::vector<MatchEntry> entries;
    for (const auto& [key, match] : matches_) {
        if (match.outcome && took_part(match, account->name)) {
            const auto& [one, two] = match.setup.players;
            entries.push_back(history_entry(match, {is_hidden(account_of(one)), is_hidden(account_of(two))}));
        }
    }
    std::ranges::reverse(entries);
    return History{account->name.text, page_of(entries, request.page)};
}

std::optional<std::string> MemoryBackend::last_ended_match(const Name& player) {
    const auto last = history({player.text, {.limit = 1}});
    return last && !last->matches.empty() ? std::optional(last->matches.front().match) : std::nullopt;
}

std::optional<Profile> MemoryBackend::profile(const request::Profile& request, std::int64_t now) {
    const Account* account = visible_account(request.name);
    if (account == nullptr) {
        return std::nullopt;
    }
    Profile profile{.player = account->player(),
                    .streak = account->totals.streak,
                    .best_streak = account->totals.best_streak,
                    .recent = history({request.name, {recent_matches_in_profile}}).value().matches};
    add_tallies_against_computer(profile, [&](const Name& name) { return tally(account->name, name); });
    for (const auto& [category, changes] : account->rating_changes) {
        const auto shown = std::min<std::ptrdiff_t>(std::ssize(changes), matches_in_trend);
        profile.ratings.push_back(
            {category, standing_named(standings(season(), category, now), account->name.text).value(),
             trend_of({changes.end() - shown, changes.end()})});
    }
    return profile;
}

std::optional<Leaderboard> MemoryBackend::leaderboard(const request::Leaderboard& request, std::int64_t now) {
    const int asked = request.season.value_or(season());
    if (asked > season()) {
        return std::nullopt;
    }
    const std::int64_t then = asked < season() ? std::min(later_seasons_[asked - 1].second, now) : now;
    const std::vector<Standing> all = standings(asked, request.category(), then);
    const Account* asker = visible_account(request.name.value_or(""));
    return Leaderboard{request.category(), page_of(all, request.page),
                       asker != nullptr ? standing_named(all, asker->name.text) : std::nullopt,
                       season() > 1 ? std::optional(asked) : std::nullopt,
                       asked > 1 ? std::optional(later_seasons_[asked - 2].first) : std::nullopt};
}

Boards MemoryBackend::boards() {
    std::map<Category, std::int64_t> lengths;
    for (const auto& [key, account] : accounts_) {
        for (const auto& [where, rating] : account.ratings) {
            if (where.first == season() && !is_hidden(account)) {
                ++lengths[where.second];
            }
        }
    }
    Boards list;
    for (const auto& [category, players] : lengths) {
        list.boards.push_back({category, players});
    }
    std::ranges::sort(list.boards, {}, [](const RatedBoard& board) {
        return std::tuple(-board.players, board.category.size, board.category.win,
                          name_of(board.category.variant));
    });
    return list;
}

std::optional<double> MemoryBackend::rating(const Name& name, Category category) {
    const Name player = as_called_now(name);
    const bool is_rated = has_player(player) && account_of(player).ratings.contains({season(), category});
    return is_rated ? std::optional(account_of(player).ratings.at({season(), category}).rating.value)
                    : std::nullopt;
}

int MemoryBackend::begin_season(const std::string& title, std::int64_t now) {
    for (auto& [key, account] : accounts_) {
        account.rating_changes.clear();
    }
    later_seasons_.emplace_back(title, now);
    return season();
}

Findings MemoryBackend::check() {
    Findings findings{std::ssize(matches_), std::ssize(accounts_)};
    for (const auto& [key, match] : matches_) {
        if (const auto error = validate(match)) {
            findings.damage.add(error->message);
        }
    }
    for (const StoredTournament& tournament : tournaments_) {
        if (const auto error = validate(tournament)) {
            findings.damage.add(error->message);
        }
    }
    return findings;
}

void MemoryBackend::back_up(const std::filesystem::path& /*copy*/) {
    throw std::logic_error("this back end has no form on disk");
}

void MemoryBackend::apply(const MatchBegan& began) {
    MatchSetup setup = began.setup;
    auto& [one, two] = setup.players;
    one = as_called_now(one);
    if (setup.terms.opponent != Opponent::guest) {
        two = as_called_now(two);
    } else if (one.key != began.setup.players[0].key) {
        two = one.text == deleted_name ? Name{deleted_name, one.key + " guest"}
                                       : guest_name({guests_own_name(two.text)}, one);
    }
    require(one.key != two.key, "a player plays themselves");
    require(live_match_of(one) == nullptr && live_match_of(two) == nullptr, "a player holds two seats");
    require(matches_.emplace(began.setup.key, StoredMatch{setup, {Round{began.setup.opening(1)}}}).second,
            "a key is reused");
    account_of(one);
    account_of(two).host_key = began.setup.terms.has_guest() ? one.key : "";
}

void MemoryBackend::apply(const RoundChanged& changed) {
    StoredMatch& match = matches_.at(changed.match);
    require(!match.outcome, "a round changed after its match ended");
    if (match.rounds.back().outcome) {
        match.rounds.emplace_back();
    }
    require(changed.number == std::ssize(match.rounds), "a round ended twice, or was skipped");
    const auto& before = match.rounds.back().moves;
    const auto& after = changed.round.moves;
    const auto differ = std::ranges::mismatch(before, after);
    const bool is_undo = changed.cause == RoundChanged::Cause::undo && match.setup.terms.is_local();
    require(is_undo ? differ.in2 == after.end() : differ.in1 == before.end(),
            "a stored move was overwritten");
    require(!match.notes.is_paused, "a match changed while it was set aside");
    const auto& choice = match.rounds.back().choice;
    require(!choice || choice == changed.round.choice, "a stored choice was overwritten");
    match.notes.turn_ms = 0;
    match.rounds.back() = changed.round;
    const Sides sides = match.sides(changed.number);
    require(match.game(changed.number).has_value(), "a stored round is not a possible one");

    if (const auto& outcome = changed.round.outcome; outcome && is_counted(*outcome)) {
        if (changed.credit.totals) {
            of_player1_ += tally_of(*outcome, sides.player1_symbol);
            for (const Seat seat : both_seats) {
                Totals& totals = account_of(match.setup.players[seat]).totals;
                totals = after_game(totals, *outcome, sides.symbol_of(seat), changed.credit.streaks[seat]);
            }
        }
        if (changed.credit.is_victory) {
            add_victory(match.setup, sides.seat_of(outcome->winner.value()));
        }
        if (!changed.credit.head_to_head) {
            left_out_of_head_to_head_.emplace(changed.match, changed.number);
        }
    }
}

void MemoryBackend::apply(const NotesChanged& changed) {
    StoredMatch& match = matches_.at(changed.match);
    const StoredMatch* in_its_place =
        changed.notes.is_paused ? nullptr : live_match_of(match.setup.players[0]);
    require(!match.outcome && (in_its_place == nullptr || in_its_place == &match),
            "a player has two matches in one place");
    match.notes = changed.notes;
    require(paused_matches_of(match.setup.players[0]).size() <= max_paused_matches,
            "a player has too many matches set aside");
}

void MemoryBackend::apply(const MatchEnded& ended) {
    StoredMatch& match = matches_.at(ended.setup.key);
    require(!match.outcome && match.rounds.back().outcome, "a match ended twice, or before its round");
    match.outcome = ended.outcome;
    match.ended_at = ended.ended_at;
    match.call_off = ended.call_off;
    match.setup.terms.is_rated = ended.setup.terms.is_rated;
    if (!match.setup.terms.is_rated || !is_counted(ended.outcome)) {
        return;
    }
    const Category category = match.setup.settings.category();
    const auto account = [&](Seat seat) -> Account& { return account_of(match.setup.players[seat]); };
    const auto updates = rate_match(
        {account(seat_one).ratings[{season(), category}], account(seat_two).ratings[{season(), category}]},
        ended);
    for (const Seat seat : both_seats) {
        account(seat).ratings[{season(), category}] = updates[seat].after;
        account(seat).rating_changes[category].push_back(updates[seat].change);
        rating_changes_[ended.setup.key][seat] = updates[seat].change;
    }
}

MemoryBackend::Account& MemoryBackend::account_of(const Name& name) {
    const auto found = accounts_.find(name.key);
    return found != accounts_.end() ? found->second
                                    : accounts_[name.key] = {name, ++accounts_made_, shapes_of(name)};
}

const MemoryBackend::Account* MemoryBackend::visible_account(const std::string& name) const {
    const auto found = accounts_.find(name_key(name));
    return found == accounts_.end() || is_hidden(found->second) ? nullptr : &found->second;
}

bool MemoryBackend::is_hidden(const Account& account) const {
    return account.host_key.empty() ? account.is_banned : accounts_.at(account.host_key).is_banned;
}

std::vector<StoredMatch> MemoryBackend::paused_matches_of(const Name& name) const {
    std::vector<StoredMatch> paused;
    for (const auto& [key, match] : matches_) {
        if (!match.outcome && match.notes.is_paused && match.setup.players[0].key == name.key) {
            paused.push_back(match);
        }
    }
    std::ranges::stable_sort(paused, {}, [](const StoredMatch& match) { return match.notes.pause_number; });
    return paused;
}

void MemoryBackend::apply(const TextRemembered& change) {
    if (Account& account = account_of(as_called_now(change.player)); !account.is_banned) {
        account.remembered = change.text;
    }
}

const StoredMatch* MemoryBackend::live_match_of(const Name& name) const {
    for (const auto& [key, match] : matches_) {
        const auto& [one, two] = match.setup.players;
        if (!match.outcome && !match.notes.is_paused &&
            ((match.setup.terms.is_person(seat_one) && one.key == name.key) ||
             (match.setup.terms.is_person(seat_two) && two.key == name.key))) {
            return &match;
        }
    }
    return nullptr;
}

Tally MemoryBackend::tally(const Name& player, const Name& opponent) const {
    Tally tally;
    for (const auto& [key, match] : matches_) {
        if (!took_part(match, player) || match.setup.opponent_of(player).key != opponent.key) {
            continue;
        }
        for (int number = 0; const Round& round : match.rounds) {
            const bool is_left_out = left_out_of_head_to_head_.contains({key, ++number});
            if (const auto& outcome = round.outcome; outcome && is_counted(*outcome) && !is_left_out) {
                tally += tally_of(*outcome, match.sides(number).symbol_of(match.setup.seat_of(player)));
            }
        }
    }
    return tally;
}

std::vector<Standing> MemoryBackend::standings(int season, Category category, std::int64_t now) const {
    std::map<std::pair<double, std::size_t>, const Account*> best_first;
    for (const auto& [key, account] : accounts_) {
        if (account.ratings.contains({season, category}) && !is_hidden(account)) {
            best_first[{-account.ratings.at({season, category}).rating.value, account.seniority}] = &account;
        }
    }
    std::vector<Standing> standings;
    standings.reserve(best_first.size());
    for (const auto& [place, account] : best_first) {
        standings.push_back(standing_of(account->name.text, std::ssize(standings) + 1,
                                        account->ratings.at({season, category}), now));
    }
    return standings;
}

}  // namespace ttt::server
