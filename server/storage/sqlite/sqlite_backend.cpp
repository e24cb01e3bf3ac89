#include "server/storage/sqlite/sqlite_backend.hpp"

#include <utility>

#include "common/system/temporary_folder.hpp"
#include "server/storage/sqlite/backup.hpp"
#include "server/storage/sqlite/check.hpp"
#include "server/storage/sqlite/database_file.hpp"
#include "server/storage/sqlite/lists.hpp"
#include "server/storage/sqlite/match_rows.hpp"
#include "server/storage/sqlite/orders.hpp"
#include "server/storage/sqlite/player_rows.hpp"
#include "server/storage/sqlite/rating_rows.hpp"
#include "server/storage/sqlite/results.hpp"
#include "server/storage/sqlite/tournament_rows.hpp"

namespace ttt::sqlite {
namespace {

using Access = Database::Access;

// Gives each call its connection and its transaction. The SQL is in the files beside this one.
class SqliteBackend final : public Backend {
public:
    SqliteBackend(const std::filesystem::path& path, Role role, const Warn& warn)
        : file_(path, role, warn), reader_(path, Access::read_only, warn) {
        // The first read opens the write-ahead log. Later there may be no descriptor to spare.
        reader_.run("SELECT id FROM server");
        if (role == Role::server) {
            Scope transaction(file_.database(), Access::read_write);
            refresh_name_shapes(file_.database());
            last_announced_ = last_announcement(file_.database());
            transaction.commit();
        }
    }

    // SQLite won't commit a transaction that has met a damaged page, so matches are read outside of any that
    // writes.
    Recovery recover() override {
        const Scope snapshot(file_.database(), Access::read_only);
        return read_recovery(file_.database());
    }

    std::vector<SignInResult> commit(const Transaction& transaction) override {
        auto results = writing([&](Database& database) {
            for (const Record& record : transaction.records) {
                std::visit([&](const auto& typed) { write(database, typed); }, record);
            }
            std::vector<SignInResult> checked;
            checked.reserve(transaction.sign_ins.size());
            for (const SignIn& sign_in : transaction.sign_ins) {
                checked.push_back(check_sign_in(database, sign_in));
            }
            return checked;
        });
        for (SignInResult& result : results) {
            if (is_admitted(result.verdict) && result.verdict != Verdict::registered) {
                result.local_match = read_local_match(file_.database(), result.name, false);
                result.paused_match = read_local_match(file_.database(), result.name, true);
            }
        }
        return results;
    }

    // Orders are written by an operator's command, and `data_version` moves when anyone else commits.
    std::optional<Orders> poll_orders() override {
        const auto version = file_.database().value<std::int64_t>("PRAGMA data_version");
        return std::exchange(polled_version_, version) == version
                   ? std::nullopt
                   : std::optional(read_orders(file_.database(), last_announced_));
    }

    void check_health() override { file_.check_health(); }

    bool has_player(const Name& name) override { return reading(find_player, name).has_value(); }
    std::optional<StoredMatch> find_match(const std::string& id) override {
        return reading(sqlite::find_match, id);
    }
    std::optional<std::string> last_ended_match(const Name& player) override {
        return reading(read_last_ended_match, player);
    }
    std::optional<Summary> summary(const std::string& id) override { return reading(read_summary, id); }
    std::optional<Stats> stats(const request::Stats& request) override {
        return reading(read_stats, request);
    }
    std::optional<History> history(const request::History& request) override {
        return reading([&](Database& database) { return read_history(database, request, damaged_); });
    }
    std::optional<Profile> profile(const request::Profile& request, std::int64_t now) override {
        return reading([&](Database& database) { return read_profile(database, request, now, damaged_); });
    }
    std::optional<double> rating(const Name& player, Category category) override {
        return reading(read_rating, player, category);
    }

    std::optional<StoredTournament> find_tournament(const std::string& code) override {
        return reading(sqlite::find_tournament, code);
    }

    std::vector<TournamentHeading> tournaments(const TournamentList& list) override {
        return reading(read_tournament_list, list);
    }

    std::optional<Leaderboard> leaderboard(const request::Leaderboard& request, std::int64_t now) override {
        return reading(read_leaderboard, request, now);
    }

    std::optional<std::string> reset_token(const Name& player,
                                           const std::optional<std::string>& new_token) override {
        return writing(sqlite::reset_token, player, new_token);
    }
    Ban ban(const Name& player) override { return writing(sqlite::ban, player); }
    std::optional<std::string> unban(const Name& player) override { return writing(sqlite::unban, player); }
    std::optional<std::string> set_silenced(const Name& player, bool is_silenced) override {
        return writing(sqlite::set_silenced, player, is_silenced);
    }

    void announce(const std::string& text) override {
        writing([&](Database& database) {
            sqlite::announce(database, text);
            return true;
        });
    }

    int begin_season(const std::string& title, std::int64_t now) override {
        return writing(sqlite::begin_season, title, now);
    }

    void back_up(const std::filesystem::path& copy) override { sqlite::back_up(file_.database(), copy); }

    // An older file is left as it is, and a copy of it migrated.
    Findings check() override {
        if (file_.is_up_to_date()) {
            return reading(check_database);
        }
        const TemporaryFolder folder;
        back_up(folder.path() / "copy.db");
        return sqlite::open_backend(folder.path() / "copy.db", Role::server, [](const std::string&) {})
            ->check();
    }

private:
    template <class Work, class... Arguments>
    std::invoke_result_t<Work, Database&, const Arguments&...> writing(Work work,
                                                                       const Arguments&... arguments) {
        file_.bring_up_to_date();
        Scope transaction(file_.database(), Access::read_write);
        auto result = work(file_.database(), arguments...);
        transaction.commit();
        file_.checkpoint_if_due();
        return result;
    }

    template <class Work, class... Arguments>
    std::invoke_result_t<Work, Database&, const Arguments&...> reading(Work work,
                                                                       const Arguments&... arguments) {
        const Scope snapshot(reader_, Access::read_only);
        return work(reader_, arguments...);
    }

    DatabaseFile file_;
    Database reader_;         // after the file, so that it is closed first
    DamagedMatches damaged_;  // the reader's
    std::optional<std::int64_t> polled_version_;
    std::int64_t last_announced_ = 0;
};

}  // namespace

std::unique_ptr<Backend> open_backend(const std::filesystem::path& file, Role role, const Warn& warn) {
    return std::make_unique<SqliteBackend>(file, role, warn);
}

}  // namespace ttt::sqlite
