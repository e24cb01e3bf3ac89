#include "server/storage/sqlite/sqlite_store.hpp"

#include <utility>

#include "common/system/crypto.hpp"
#include "server/storage/sqlite/database_file.hpp"
#include "server/storage/sqlite/match_rows.hpp"
#include "server/storage/sqlite/standings.hpp"

namespace ttt {
namespace {

using Access = sqlite::Database::Access;
using Verdict = SignInResult::Verdict;

// With the name in it, two players who chose the same token don't have the same hash.
std::string token_hash(const SignIn& sign_in) {
    return sha256_hex(sign_in.name.key + '\n' + sign_in.token);
}

class SqliteStore final : public Store {
public:
    explicit SqliteStore(const std::filesystem::path& path)
        : file_(path, DatabaseFile::Role::server), database_(file_.database()) {}

    Recovery recover() override {
        const sqlite::Scope snapshot(database_, Access::read_only);
        Recovery recovery{database_.value<std::string>("SELECT id FROM server").value_or(""),
                          database_.value<MatchKey>("SELECT max(id) FROM matches").value_or(0)};
        auto live = database_.query("SELECT match_id FROM live_matches WHERE local_player IS NULL");
        for (MatchKey key = 0; live.next(key);) {
            recovery.remote_matches.push_back(read_match(database_, key));
        }
        return recovery;
    }

    std::vector<SignInResult> commit(const Transaction& transaction) override {
        sqlite::Scope scope(database_, Access::read_write);
        for (const Record& record : transaction.records) {
            write_record(database_, record);
        }
        std::vector<SignInResult> results;
        results.reserve(transaction.sign_ins.size());
        for (const SignIn& sign_in : transaction.sign_ins) {
            results.push_back(check(sign_in));
        }
        scope.commit();
        return results;
    }

    // Bans are written by an operator's command, and `data_version` moves when anyone else commits.
    std::vector<Name> poll_bans() override {
        const auto version = database_.value<std::int64_t>("PRAGMA data_version");
        std::vector<Name> names;
        if (std::exchange(polled_version_, version) != version) {
            auto rows = database_.query("SELECT name, name_key FROM players WHERE banned");
            for (Name name; rows.next(name.text, name.key);) {
                names.push_back(name);
            }
        }
        return names;
    }

    void check_health() override { file_.check_health(); }

private:
    SignInResult check(const SignIn& sign_in) {
        SignInResult result{sign_in.connection, Verdict::known, sign_in.name};
        const std::string hash = token_hash(sign_in);
        std::int64_t player = 0;
        std::optional<std::string> bound_hash;
        bool is_banned = false;
        const bool exists =
            database_
                .query("SELECT id, name, nullif(token_hash, ''), banned FROM players WHERE name_key = ?",
                       sign_in.name.key)
                .next(player, result.name.text, bound_hash, is_banned);
        if (bound_hash && !equal_in_constant_time(*bound_hash, hash)) {
            result.verdict = Verdict::wrong_token;
        } else if (is_banned) {
            result.verdict = Verdict::banned;
        } else if (!bound_hash && !sign_in.is_invited) {
            result.verdict = Verdict::uninvited;
        } else if (!exists && !sign_in.may_register) {
            result.verdict = Verdict::unregistered;
        } else if (!exists) {
            result.verdict = Verdict::registered;
            database_.run("INSERT INTO players (name, name_key, token_hash) VALUES (?, ?, ?)",
                          sign_in.name.text, sign_in.name.key, hash);
        } else {
            if (!bound_hash) {
                database_.run("UPDATE players SET token_hash = ? WHERE id = ?", hash, player);
            }
            result.local_match = local_match_of(player);
        }
        return result;
    }

    std::optional<StoredMatch> local_match_of(PlayerKey player) {
        const auto key =
            database_.value<MatchKey>("SELECT match_id FROM live_matches WHERE local_player = ?", player);
        return key ? std::optional(read_match(database_, *key)) : std::nullopt;
    }

    DatabaseFile file_;
    sqlite::Database& database_;
    std::optional<std::int64_t> polled_version_;
};

}  // namespace

std::unique_ptr<Store> open_sqlite_store(const std::filesystem::path& path) {
    return std::make_unique<SqliteStore>(path);
}

}  // namespace ttt
