// The part of `MemoryBackend` for names, what proves them, and what the host does to them.
#include <algorithm>

#include "tests/support/memory_backend.hpp"
#include "tests/support/require.hpp"

namespace ttt::server {

MemoryBackend::Account* MemoryBackend::member_called(const Name& name) {
    const auto found = std::ranges::find_if(accounts_, [&](const auto& entry) {
        return entry.first == name.key || std::ranges::count(entry.second.former_keys, name.key) > 0;
    });
    return found == accounts_.end() ? nullptr : &found->second;
}

Name MemoryBackend::name_by_seniority(std::size_t seniority) const {
    return std::ranges::find(accounts_, seniority, [](const auto& entry) { return entry.second.seniority; })
        ->second.name;
}

Name MemoryBackend::as_called_now(const Name& name) const {
    const auto change = std::ranges::find(name_changes_.begin() + changes_heard_, name_changes_.end(),
                                          name.key, &decltype(name_changes_)::value_type::first);
    if (change == name_changes_.end()) {
        return accounts_.contains(name.key) ? accounts_.at(name.key).name : name;
    }
    return name_by_seniority(change->second);
}

SignInResult MemoryBackend::judge(const SignIn& sign_in) {
    SignInResult result{.connection = sign_in.connection, .verdict = Verdict::too_soon, .name = sign_in.name};
    if (changes_heard_ < std::ssize(name_changes_)) {
        return result;
    }
    NameFacts facts{.token = revoked_hashes_.contains(token_hash(sign_in.name.key, sign_in.token))
                                 ? NameFacts::Token::revoked
                                 : NameFacts::Token::wrong};
    std::vector<std::string> keys{sign_in.name.key};
    if (const Account* account = member_called(sign_in.name)) {
        keys = account->former_keys;
        keys.insert(keys.begin(), account->name.key);
        facts.exists = true;
        facts.is_banned = account->is_banned;
        account->credentials.add_to(facts, sign_in, keys);
        result.token_resets = account->token_resets;
        result.password_hash = account->credentials.password_hash();
        result.name = account->name;
    } else {
        facts.looks_like_another =
            std::ranges::any_of(accounts_, [shapes = shapes_of(sign_in.name)](const auto& other) {
                return std::ranges::find_first_of(shapes, other.second.shapes) != shapes.end();
            });
    }
    result.verdict = verdict_on(sign_in, facts);
    if (is_admitted(result.verdict)) {
        Credentials& credentials = account_of(result.name).credentials;
        credentials.keep(sign_in, keys);
        result.password_hash = credentials.password_hash();
        if (const StoredMatch* match = live_match_of(result.name);
            match != nullptr && match->setup.terms.is_local()) {
            result.local_match = *match;
        }
        result.paused_matches = paused_matches_of(result.name);
        result.remembered = account_of(result.name).remembered;
    }
    return result;
}

void MemoryBackend::apply(const PasswordSet& change) {
    if (Account& account = account_of(as_called_now(change.player));
        account.token_resets == change.token_resets && !account.is_banned) {
        std::ranges::copy(account.credentials.apply(change),
                          std::inserter(revoked_hashes_, revoked_hashes_.end()));
    }
}

std::optional<HostChanges> MemoryBackend::poll_host_changes() {
    HostChanges changes{.announcements = std::exchange(announcements_, {})};
    for (; changes_polled_ < name_changes_.size(); ++changes_polled_) {
        const auto& [old_key, seniority] = name_changes_[changes_polled_];
        changes.name_changes.push_back({name_digest(old_key), name_by_seniority(seniority),
                                        static_cast<std::int64_t>(changes_polled_) + 1});
    }
    for (const auto& [code, is_ended] : changed_by_host_) {
        changes.tournaments.push_back({code, tournament_with(code).setup.organiser, is_ended});
    }
    for (const auto& [key, account] : accounts_) {
        if (is_hidden(account)) {
            changes.bans.push_back(account.name);
        }
        if (account.is_silenced) {
            changes.silences.push_back(account.name);
        }
        if (account.token_resets > 0) {
            changes.token_resets.push_back({account.name, account.token_resets});
        }
    }
    return changes;
}

std::vector<Member> MemoryBackend::members() {
    std::vector<Member> people;
    for (const auto& [key, account] : accounts_) {
        if (const Tally& tally = account.totals.tally; key.find('(') == std::string::npos) {
            people.push_back({account.name.text, tally.wins + tally.losses + tally.ties, std::nullopt,
                              account.is_banned, account.is_silenced});
        }
    }
    return people;
}

std::optional<std::string> MemoryBackend::reset_token(const Name& player, const std::string& new_token) {
    Account* account = member_called(player);
    if (account == nullptr) {
        return std::nullopt;
    }
    std::ranges::copy(account->credentials.token_hashes(),
                      std::inserter(revoked_hashes_, revoked_hashes_.end()));
    account->credentials = Credentials(token_hash(account->name.key, new_token), "");
    ++account->token_resets;
    account->is_only_for_ban = false;
    return account->name.text;
}

void MemoryBackend::set_name(const Name& old_name, const Name& new_name) {
    auto entry = accounts_.extract(old_name.key);
    entry.key() = new_name.key;
    entry.mapped().name = new_name;
    entry.mapped().shapes = shapes_of(new_name);
    accounts_.insert(std::move(entry));
    const auto update = [&](Name& name) { name = name.key == old_name.key ? new_name : name; };
    for (auto& [key, match] : matches_) {
        std::ranges::for_each(match.setup.players, update);
    }
    for (StoredTournament& tournament : tournaments_) {
        update(tournament.setup.organiser);
        std::ranges::for_each(tournament.entrants, update, &Entrant::name);
    }
}

void MemoryBackend::change_name(const Name& old_name, const std::function<Name(const Name&)>& for_guest,
                                const Name& new_name) {
    for (const auto& [key, account] : std::map(accounts_)) {
        if (account.host_key == old_name.key) {
            accounts_.at(key).host_key = new_name.key;
            set_name(account.name, for_guest(account.name));
        }
    }
    name_changes_.emplace_back(old_name.key, accounts_.at(old_name.key).seniority);
    set_name(old_name, new_name);
}

std::optional<std::string> MemoryBackend::rename(const Name& player, const Name& new_name) {
    Account* account = member_called(player);
    if (account == nullptr || account->is_only_for_ban) {
        return std::nullopt;
    }
    if (const Account* holder = member_called(new_name); holder != nullptr && holder != account) {
        throw std::runtime_error("that name is taken");
    }
    const Name old_name = account->name;
    account->former_keys.push_back(old_name.key);
    std::erase(account->former_keys, new_name.key);
    change_name(
        old_name, [&](const Name& guest) { return guest_name({guests_own_name(guest.text)}, new_name); },
        new_name);
    return old_name.text;
}

std::optional<std::string> MemoryBackend::erase(const Name& player) {
    Account* account = member_called(player);
    if (account == nullptr) {
        return std::nullopt;
    }
    require(account->name.key == player.key, "a former name was given for deletion");
    const Name old_name = account->name;
    account->remembered.reset();
    account->learning = {};
    std::ranges::copy(std::exchange(account->credentials, {}).token_hashes(),
                      std::inserter(revoked_hashes_, revoked_hashes_.end()));
    account->former_keys.clear();
    account->token_resets = 0;
    account->is_banned = true;
    account->is_silenced = false;
    const auto as_deleted = [this](const Name& name) {
        return Name{deleted_name, "(deleted " + std::to_string(accounts_.at(name.key).seniority) + ")"};
    };
    change_name(old_name, as_deleted, as_deleted(old_name));
    return old_name.text;
}

Ban MemoryBackend::ban(const Name& player) {
    const bool is_unused = member_called(player) == nullptr;
    Account& account = is_unused ? account_of(player) : *member_called(player);
    account.is_banned = true;
    account.is_only_for_ban = account.is_only_for_ban || is_unused;
    return {account.name.text, is_unused};
}

std::optional<std::string> MemoryBackend::unban(const Name& player) {
    Account* account = member_called(player);
    if (account == nullptr || !std::exchange(account->is_banned, false)) {
        return std::nullopt;
    }
    const Name name = account->name;
    if (account->is_only_for_ban) {
        accounts_.erase(name.key);
    }
    return name.text;
}

std::optional<std::string> MemoryBackend::set_silenced(const Name& player, bool is_silenced) {
    Account* account = member_called(player);
    if (account == nullptr) {
        return std::nullopt;
    }
    account->is_silenced = is_silenced;
    return account->name.text;
}

}  // namespace ttt::server
