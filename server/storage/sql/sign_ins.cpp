#include "server/storage/sql/sign_ins.hpp"

#include <set>

#include "common/text.hpp"
#include "server/storage/name_shapes.hpp"
#include "server/storage/tokens.hpp"

namespace ttt::server::sql {
namespace {

struct Inquiry {
    NameShapes shapes;
    Rows player;
    Rows revoked;
    Rows lookalikes;
};

// A shape may outlast its player's row, if that row was there only for a ban.
Inquiry inquire_about(Database& database, const SignIn& sign_in) {
    const NameShapes shapes = shapes_of(sign_in.name);
    return {
        shapes,
        database.query(
            "SELECT id, name, name_key, token_hash, password_hash, banned, token_resets, last_seen, "
            "remembered,"
            " EXISTS (SELECT * FROM former_names WHERE player = id) FROM players"
            " WHERE name_key = coalesce((SELECT players.name_key FROM former_names JOIN players ON id = "
            "player"
            " WHERE former_names.name_key = ?1), ?1)",
            sign_in.name.key),
        database.query("SELECT player FROM revoked_tokens WHERE token_hash = ?",
                       token_hash(sign_in.name.key, sign_in.token)),
        database.query("SELECT name FROM name_shapes JOIN players USING (name_key) WHERE shape IN (?, ?, ?)",
                       shapes[0], shapes[1], shapes[2])};
}

// A row whose key is damaged may be this very name's.
bool has_another(Rows lookalikes, const Name& name) {
    return std::ranges::any_of(lookalikes.all<std::string>(),
                               [&](const std::string& other) { return name_key(other) != name.key; });
}

void store(Database& database, const std::string& name_key, const Credentials& credentials) {
    database.run(
        "UPDATE players SET token_hash = nullif(?, ''), password_hash = nullif(?, '') WHERE name_key = ?",
        credentials.tokens_text(), credentials.password_hash(), name_key);
}

struct Checked {
    SignInResult result;
    bool has_changed_credentials = false;
};

Checked check(RecordWriter& records, const SignIn& sign_in, Inquiry inquiry) {
    constexpr int seconds_worth_a_write = 60;
    Database& database = records.database();
    SignInResult result{.connection = sign_in.connection, .name = sign_in.name};
    std::optional<PlayerKey> player;
    std::string tokens;
    std::int64_t last_seen = 0;
    bool was_renamed = false;
    NameFacts facts;
    facts.exists =
        inquiry.player.next(player, result.name.text, result.name.key, tokens, result.password_hash,
                            facts.is_banned, result.token_resets, last_seen, result.remembered, was_renamed);
    // A stored name that doesn't fit its key, or isn't printable, is damaged.
    if (name_key(result.name.text) != result.name.key || !is_printable(result.name.text)) {
        result.name.text =
            result.name.key == sign_in.name.key ? sign_in.name.text : printable(result.name.key);
    }
    std::vector<std::string> keys =
        was_renamed ? former_keys(database, player.value_or(0)) : std::vector<std::string>();
    keys.insert(keys.begin(), result.name.key);
    const Credentials before(tokens, result.password_hash);
    facts.token = inquiry.revoked.step() ? NameFacts::Token::revoked : NameFacts::Token::wrong;
    before.add_to(facts, sign_in, keys);
    facts.looks_like_another = !facts.exists && has_another(std::move(inquiry.lookalikes), sign_in.name);

    if (!is_printable(result.remembered.value_or(""))) {
        result.remembered.reset();
    }
    result.verdict = verdict_on(sign_in, facts);
    if (!is_admitted(result.verdict)) {
        return {result};
    }
    Credentials after = before;
    after.keep(sign_in, keys);
    result.password_hash = after.password_hash();
    if (result.verdict == Verdict::registered) {
        add_player(database, sign_in.name,
                   {.tokens = after.tokens_text(),
                    .password_hash = after.password_hash(),
                    .last_seen = sign_in.now});
    } else if (after != before) {
        store(database, result.name.key, after);
    }
    if (player && std::abs(sign_in.now - last_seen) >= seconds_worth_a_write) {
        database.run("UPDATE players SET last_seen = ? WHERE id = ?", sign_in.now, player);
    }
    records.expect_player(result.name, player);
    return {result, after != before};
}

}  // namespace

// Many sign-ins are looked up at once. So a name is looked up again if an earlier sign-in of the batch may
// have bound it, or a look-alike of it.
std::vector<SignInResult> check_sign_ins(RecordWriter& records, const std::vector<SignIn>& sign_ins) {
    std::vector<SignInResult> results;
    if (sign_ins.empty()) {
        return results;
    }
    std::optional<Rows> unheard_changes =
        records.database().query("SELECT id FROM name_changes WHERE old_digest IS NOT NULL LIMIT 1");
    bool is_too_soon = false;
    std::set<std::string> bound_shapes;
    const auto is_bound = [&](const std::string& shape) { return bound_shapes.contains(shape); };
    const auto ask = [&](const SignIn& sign_in) { return inquire_about(records.database(), sign_in); };
    read_each(sign_ins, ask, [&](const SignIn& sign_in, Inquiry inquiry) {
        if (auto rows = std::exchange(unheard_changes, std::nullopt)) {
            is_too_soon = rows->step();
        }
        const NameShapes shapes = inquiry.shapes;
        const Checked checked =
            is_too_soon ? Checked{{sign_in.connection, Verdict::too_soon, sign_in.name}}
                        : check(records, sign_in,
                                std::ranges::any_of(shapes, is_bound) ? ask(sign_in) : std::move(inquiry));
        results.push_back(checked.result);
        if (checked.has_changed_credentials) {
            bound_shapes.insert(shapes.begin(), shapes.end());
        }
    });
    return results;
}

void write(RecordWriter& records, const PasswordSet& change) {
    Database& database = records.database();
    const PlayerKey player = records.player_key(change.player);
    std::string name_key;
    std::string tokens;
    std::string password_hash;
    if (database
            .query("SELECT name_key, token_hash, password_hash FROM players WHERE id = ? AND token_resets = "
                   "? AND NOT banned",
                   player, change.token_resets)
            .next(name_key, tokens, password_hash)) {
        Credentials credentials(tokens, password_hash);
        revoke(database, player, credentials.apply(change));
        store(database, name_key, credentials);
    }
}

void write(RecordWriter& records, const TextRemembered& change) {
    records.database().run("UPDATE players SET remembered = ? WHERE id = ? AND NOT banned", change.text,
                           records.player_key(change.player));
}

void write(RecordWriter& records, const InviteChanged& change) {
    records.database().run("UPDATE server SET invite = ?", change.phrase);
}

void write(RecordWriter& records, const KeyMade& made) {
    records.database().run("UPDATE server SET tls_key = ?", made.pem);
}

}  // namespace ttt::server::sql
