#include "tests/support/memory_store.hpp"

#include <algorithm>

#include "server/core/matches/match.hpp"
#include "server/core/paging.hpp"
#include "tests/support/require.hpp"

namespace ttt {
namespace {

template <class Item>
std::vector<Item> page_of(const std::vector<Item>& items, const request::Page& page) {
    std::vector<Item> chosen;
    for_each_in_page(items, page, [&](const Item& item) { chosen.push_back(item); });
    return chosen;
}

bool took_part(const StoredMatch& match, const Name& player) {
    return match.setup.players[0].key == player.key || match.setup.players[1].key == player.key;
}

}  // namespace

Recovery MemoryStore::recover() {
    Recovery recovery{"memory"};
    for (const auto& [key, match] : matches_) {
        recovery.last_match_key = key;
        if (!match.outcome && is_remote(match.setup.opponent)) {
            recovery.remote_matches.push_back(match);
        }
    }
    return recovery;
}

std::vector<SignInResult> MemoryStore::commit(const Transaction& transaction) {
    for (const Record& record : transaction.records) {
        std::visit([this](const auto& typed) { apply(typed); }, record);
    }
    std::vector<SignInResult> results;
    results.reserve(transaction.sign_ins.size());
    for (const SignIn& sign_in : transaction.sign_ins) {
        results.push_back(check(sign_in));
    }
    return results;
}

std::optional<StoredMatch> MemoryStore::find_match(const std::string& id) {
    for (const auto& [key, match] : matches_) {
        if (match.setup.id == id) {
            return match;
        }
    }
    return std::nullopt;
}

std::optional<Stats> MemoryStore::stats(const request::Stats& request) {
    Stats stats = totals_;
    for (const auto& [key, account] : accounts_) {
        stats.player_count += account.totals.symbol ? 1 : 0;
        if (request.name ? key == name_key(*request.name) : account.totals.symbol.has_value()) {
            stats.players.push_back(account.totals);
        }
    }
    if (request.name) {
        return stats.players.empty() ? std::nullopt : std::optional(stats);
    }
    std::ranges::stable_sort(stats.players, std::greater(), &Player::wins);
    stats.players = page_of(stats.players, request.page);
    return stats;
}

std::optional<Summary> MemoryStore::summary(const std::string& id) {
    const auto match = find_match(id);
    return match ? std::optional(Summary{tally(match->setup.players[0], match->setup.players[1])})
                 : std::nullopt;
}

std::optional<History> MemoryStore::history(const request::History& request) {
    const auto account = accounts_.find(name_key(request.name));
    if (account == accounts_.end()) {
        return std::nullopt;
    }
    std::vector<MatchEntry> entries;
    for (const auto& [key, match] : matches_) {
        if (match.outcome && took_part(match, account->second.name)) {
            entries.insert(entries.begin(), Match(match).entry())->ended_at = match.ended_at;
        }
    }
    return History{account->second.name.text, page_of(entries, request.page)};
}

std::optional<Profile> MemoryStore::profile(const std::string& name, std::int64_t /*now*/) {
    const auto recent = history({name, {5}});
    if (!recent) {
        return std::nullopt;
    }
    const Account& account = accounts_.at(name_key(name));
    Profile profile{.player = account.totals,
                    .streak = account.streak,
                    .best_streak = account.best_streak,
                    .recent = recent->matches};
    for (const Level level : {Level::easy, Level::medium, Level::hard}) {
        profile.computers.push_back({level, tally(account.name, computer_name(level))});
    }
    return profile;
}

Tally MemoryStore::tally(const Name& player, const Name& opponent) const {
    Tally tally;
    for (const auto& [key, match] : matches_) {
        if (!took_part(match, player) || match.setup.opponent_of(player).key != opponent.key) {
            continue;
        }
        for (const auto& [moves, outcome] : match.rounds) {
            if (outcome && outcome->winner) {
                ++(match.setup.players[match.setup.seat_of(*outcome->winner)].key == player.key
                       ? tally.wins
                       : tally.losses);
            } else if (outcome && outcome->reason != Reason::abort) {
                ++tally.ties;
            }
        }
    }
    return tally;
}

void MemoryStore::apply(const MatchBegan& began) {
    const auto& [one, two] = began.setup.players;
    require(one.key != two.key, "a player plays themselves");
    require(live_match_of(one) == nullptr && live_match_of(two) == nullptr, "a player holds two seats");
    require(matches_.emplace(began.setup.key, StoredMatch{began.setup, {Round()}}).second, "a key is reused");
    account_of(two);
}

void MemoryStore::apply(const RoundChanged& changed) {
    StoredMatch& match = matches_.at(changed.match);
    require(!match.outcome, "a round changed after its match ended");
    if (match.rounds.back().outcome) {
        match.rounds.emplace_back();
    }
    require(changed.number == std::ssize(match.rounds), "a round ended twice, or was skipped");
    const auto& before = match.rounds.back().moves;
    const auto& after = changed.round.moves;
    require(std::ranges::mismatch(before, after).in1 == before.end(), "a stored move was overwritten");
    match.rounds.back() = changed.round;

    const auto& outcome = changed.round.outcome;
    if (!outcome || outcome->reason == Reason::abort) {
        return;
    }
    ++totals_.games;
    if (outcome->winner) {
        ++(match.setup.seat_of(*outcome->winner) == 0 ? totals_.player1_wins : totals_.player2_wins);
    } else {
        ++totals_.ties;
    }
    for (const Seat seat : {0, 1}) {
        Account& account = account_of(match.setup.players[seat]);
        Player& player = account.totals;
        player.symbol = match.setup.symbol_of(seat);
        player.wins += outcome->winner == player.symbol ? 1 : 0;
        player.losses += outcome->winner == other(*player.symbol) ? 1 : 0;
        player.ties += outcome->winner ? 0 : 1;
        account.streak = outcome->winner == player.symbol ? account.streak + 1 : 0;
        account.best_streak = std::max(account.best_streak, account.streak);
    }
}

void MemoryStore::apply(const MatchEnded& ended) {
    StoredMatch& match = matches_.at(ended.match);
    require(!match.outcome && match.rounds.back().outcome, "a match ended twice, or before its round");
    match.outcome = ended.outcome;
    match.ended_at = ended.ended_at;
}

SignInResult MemoryStore::check(const SignIn& sign_in) {
    using Verdict = SignInResult::Verdict;
    if (!accounts_.contains(sign_in.name.key)) {
        if (!sign_in.is_invited) {
            return {sign_in.connection, Verdict::uninvited, sign_in.name};
        }
        if (sign_in.may_register) {
            account_of(sign_in.name).token = sign_in.token;
        }
        return {sign_in.connection, sign_in.may_register ? Verdict::registered : Verdict::unregistered,
                sign_in.name};
    }
    const Account& account = account_of(sign_in.name);
    if (account.token != sign_in.token) {
        return {sign_in.connection, Verdict::wrong_token, account.name};
    }
    const StoredMatch* match = live_match_of(account.name);
    const bool is_local = match != nullptr && !is_remote(match->setup.opponent);
    return {sign_in.connection, Verdict::known, account.name,
            is_local ? std::optional(*match) : std::nullopt};
}

MemoryStore::Account& MemoryStore::account_of(const Name& name) {
    return accounts_.try_emplace(name.key, Account{name, "", {name.text}}).first->second;
}

const StoredMatch* MemoryStore::live_match_of(const Name& name) const {
    for (const auto& [key, match] : matches_) {
        const auto& [one, two] = match.setup.players;
        if (!match.outcome &&
            (one.key == name.key || (is_remote(match.setup.opponent) && two.key == name.key))) {
            return &match;
        }
    }
    return nullptr;
}

}  // namespace ttt
