#include "server/storage/sqlite_store.hpp"

#include <stdexcept>

#include "protocol/crypto.hpp"
#include "server/storage/database_file.hpp"
#include "server/storage/match_rows.hpp"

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

private:
    SignInResult check(const SignIn& sign_in) {
        SignInResult result{sign_in.connection, Verdict::known, sign_in.name};
        const std::string hash = token_hash(sign_in);
        std::int64_t player = 0;
        std::optional<std::string> bound_hash;
        if (!database_.query("SELECT id, name, token_hash FROM players WHERE name_key = ?", sign_in.name.key)
                 .next(player, result.name.text, bound_hash)) {
            result.verdict = sign_in.may_register ? Verdict::registered : Verdict::unregistered;
            if (sign_in.may_register) {
                database_.run("INSERT INTO players (name, name_key, token_hash) VALUES (?, ?, ?)",
                              sign_in.name.text, sign_in.name.key, hash);
            }
            return result;
        }
        if (!bound_hash) {
            database_.run("UPDATE players SET token_hash = ? WHERE id = ?", hash, player);
        } else if (!equal_in_constant_time(*bound_hash, hash)) {
            result.verdict = Verdict::wrong_token;
            return result;
        }
        if (const auto key = database_.value<MatchKey>(
                "SELECT match_id FROM live_matches WHERE local_player = ?", player)) {
            result.local_match = read_match(database_, *key);
        }
        return result;
    }

    DatabaseFile file_;
    sqlite::Database& database_;
};

}  // namespace

std::unique_ptr<Store> open_sqlite_store(const std::filesystem::path& path) {
    return std::make_unique<SqliteStore>(path);
}

std::string reset_token(const std::filesystem::path& path, std::string_view name) {
    const auto parsed = parse_name(name);
    if (!parsed) {
        throw std::runtime_error("that is not a person's name. " + parsed.error().message);
    }
    DatabaseFile file(path, DatabaseFile::Role::visitor);
    sqlite::Scope transaction(file.database(), Access::read_write);
    const auto spelling = file.database().value<std::string>(
        "UPDATE players SET token_hash = NULL WHERE name_key = ? RETURNING name", parsed->key);
    if (!spelling) {
        throw std::runtime_error("there is no player named " + parsed->text + " in " + path.string());
    }
    transaction.commit();
    return *spelling;
}

}  // namespace ttt
