#include "server/storage/sql/members.hpp"

#include <algorithm>

#include "server/storage/sql/learner_rows.hpp"
#include "server/storage/tokens.hpp"

namespace ttt::server::sql {
namespace {

struct Account {
    PlayerKey key = 0;
    Name name;
    Credentials credentials;
    bool is_only_for_ban = false;
};

std::optional<Account> account_of(Database& database, const Name& player) {
    Account account{.name = present_name(database, player)};
    std::optional<std::string> tokens;
    std::string password_hash;
    if (!database
             .query("SELECT id, name, token_hash, password_hash FROM players WHERE name_key = ?",
                    account.name.key)
             .next(account.key, account.name.text, tokens, password_hash)) {
        return std::nullopt;
    }
    account.credentials = Credentials(tokens.value_or(""), password_hash);
    account.is_only_for_ban = tokens == "" && password_hash.empty();
    return account;
}

std::vector<PlayerKey> guests_of(Database& database, const Name& host) {
    return database
        .query("SELECT id FROM players WHERE substr(name_key, length(name_key) - length(?1) + 1) = ?1",
               guest_name({}, host).key)
        .all<PlayerKey>();
}

void set_name(Database& database, PlayerKey key, const Name& name) {
    database.run("DELETE FROM name_shapes WHERE name_key = (SELECT name_key FROM players WHERE id = ?)", key);
    database.run("UPDATE tournaments SET title = ?1 WHERE organiser = ?2 AND title = ?3", title_after(name),
                 key, title_after(read_name(database, key)));
    database.run("UPDATE players SET name = ?, name_key = ? WHERE id = ?", name.text, name.key, key);
    if (name.text != deleted_name) {
        add_shapes(database, name);
    }
}

void note_change(Database& database, const Account& before) {
    database.run("INSERT INTO name_changes SELECT coalesce(max(id), 0) + 1, ?, ? FROM name_changes",
                 before.key, name_digest(before.name.key));
}

}  // namespace

Name present_name(Database& database, const Name& name) {
    const auto renamed =
        database.value<PlayerKey>("SELECT player FROM former_names WHERE name_key = ?", name.key);
    return renamed ? read_name(database, *renamed) : name;
}

// Only a person's name has no parenthesis. A member who stays connected counts as seen when their last match
// ended.
std::vector<Member> read_members(Database& database) {
    auto rows = database.query(
        "SELECT name, wins, losses, ties, banned, silenced, last_seen,"
        " (SELECT ended_at FROM matches WHERE player1 = players.id AND reason IS NOT NULL ORDER BY id DESC "
        "LIMIT 1),"
        " (SELECT ended_at FROM matches WHERE player2 = players.id AND reason IS NOT NULL ORDER BY id DESC "
        "LIMIT 1)"
        " FROM players WHERE name NOT LIKE '%(%' ORDER BY name_key");
    std::vector<Member> members;
    Tally tally;
    std::array<std::optional<std::int64_t>, 3> seen;
    for (Member member; rows.next(member.name, tally.wins, tally.losses, tally.ties, member.is_banned,
                                  member.is_silenced, seen[0], seen[1], seen[2]);) {
        member.games = tally.wins + tally.losses + tally.ties;
        member.last_seen = std::ranges::max(seen);
        members.push_back(member);
    }
    return members;
}

std::optional<std::string> reset_token(Database& database, const Name& player, const std::string& new_token) {
    const auto account = account_of(database, player);
    if (!account) {
        return std::nullopt;
    }
    revoke(database, account->key, account->credentials.token_hashes());
    database.run(
        "UPDATE players SET token_hash = ?, password_hash = NULL, token_resets = plus(token_resets, 1) WHERE "
        "id = ?",
        token_hash(account->name.key, new_token), account->key);
    return account->name.text;
}

std::optional<std::string> rename(Database& database, const Name& player, const Name& new_name) {
    const auto account = account_of(database, player);
    if (!account || account->is_only_for_ban) {
        return std::nullopt;
    }
    if (const auto holder = account_of(database, new_name); holder && holder->key != account->key) {
        throw std::runtime_error(holder->name.key == new_name.key
                                     ? "the name " + holder->name.text + " is taken"
                                     : new_name.text + " is reserved for " + holder->name.text +
                                           ", who had it");
    }
    for (const PlayerKey guest : guests_of(database, account->name)) {
        set_name(database, guest, guest_name({guests_own_name(read_name(database, guest).text)}, new_name));
    }
    set_name(database, account->key, new_name);
    database.run("INSERT INTO former_names VALUES (?, ?)", account->name.key, account->key);
    database.run("DELETE FROM former_names WHERE name_key = ?", new_name.key);
    note_change(database, *account);
    return account->name.text;
}

std::optional<std::string> erase(Database& database, const Name& player) {
    const auto account = account_of(database, player);
    if (!account) {
        return std::nullopt;
    }
    if (account->name.key != player.key) {
        throw std::runtime_error(player.text + " is now called " + account->name.text +
                                 ". To erase them, give that name");
    }
    mark_banned(database, account->name, true);
    for (const PlayerKey guest : guests_of(database, account->name)) {
        set_name(database, guest, {deleted_name, deleted_key(guest)});
    }
    set_name(database, account->key, {deleted_name, deleted_key(account->key)});
    revoke(database, account->key, account->credentials.token_hashes());
    database.run(
        "UPDATE players SET token_hash = NULL, password_hash = NULL, token_resets = 0, last_seen = NULL, "
        "remembered = NULL, "
        "silenced = FALSE WHERE id = ?",
        account->key);
    database.run("DELETE FROM former_names WHERE player = ?", account->key);
    erase_learner(database, account->key);
    note_change(database, *account);
    return account->name.text;
}

Ban ban(Database& database, const Name& player) {
    const auto account = account_of(database, player);
    if (!account) {
        add_player(database, player, {.tokens = ""});
    }
    mark_banned(database, account ? account->name : player, true);
    return {account ? account->name.text : player.text, !account};
}

std::optional<std::string> unban(Database& database, const Name& player) {
    const auto account = account_of(database, player);
    if (!account ||
        !database.value<PlayerKey>("SELECT id FROM players WHERE id = ? AND banned", account->key)) {
        return std::nullopt;
    }
    mark_banned(database, account->name, false);
    if (account->is_only_for_ban) {
        database.run("DELETE FROM players WHERE id = ?", account->key);
    }
    return account->name.text;
}

std::optional<std::string> set_silenced(Database& database, const Name& player, bool is_silenced) {
    return database.value<std::string>("UPDATE players SET silenced = ? WHERE name_key = ? RETURNING name",
                                       is_silenced, present_name(database, player).key);
}

void mark_banned(Database& database, const Name& name, bool is_banned) {
    const std::string guest_ending = guest_name({}, name).key;
    database.run(
        "UPDATE players SET banned = ?1, listed = symbol IS NOT NULL AND NOT ?1"
        " WHERE name_key = ?2 OR substr(name_key, length(name_key) - length(?3) + 1) = ?3",
        is_banned, name.key, guest_ending);
    database.run("UPDATE ratings SET hidden = ? WHERE player = (SELECT id FROM players WHERE name_key = ?)",
                 is_banned, name.key);
    database.run(
        "UPDATE leaderboards"
        " SET length = (SELECT count(*) FROM ratings WHERE leaderboard = id AND NOT hidden)");
}

std::string deleted_key(PlayerKey key) {
    return "(deleted " + std::to_string(key) + ")";
}

}  // namespace ttt::server::sql
