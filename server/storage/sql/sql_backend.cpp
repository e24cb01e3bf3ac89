#include "server/storage/sql/sql_backend.hpp"

#include "server/storage/sql/learner_rows.hpp"
#include "server/storage/sql/match_rows.hpp"
#include "server/storage/sql/members.hpp"
#include "server/storage/sql/queries.hpp"
#include "server/storage/sql/sign_ins.hpp"
#include "server/storage/sql/tournament_rows.hpp"

namespace ttt::server::sql {

auto SqlBackend::writing(auto work, const auto&... arguments) {
    Database& database = records().database();
    decltype(work(database, arguments...)) result{};
    transact([&] { result = work(database, arguments...); });
    return result;
}

auto SqlBackend::reading(auto work, const auto&... arguments) {
    const Scope snapshot(reader(), Database::Access::read_only);
    return work(reader(), arguments...);
}

void SqlBackend::begin_serving() {
    seen_ = writing([](Database& database) {
        refresh_name_shapes(database);
        const ChangesSeen seen = latest_host_changes(database);
        forget_old_names(database, seen.name_change);
        return seen;
    });
}

// SQLite won't commit a transaction that has met a damaged page, so matches are read outside of any that
// writes.
Recovery SqlBackend::recover() {
    const Scope snapshot(records().database(), Database::Access::read_only);
    Recovery recovery = read_recovery(records().database());
    records().expect_matches(recovery.remote_matches);
    records().committed();
    return recovery;
}

std::vector<SignInResult> SqlBackend::commit(const Transaction& transaction) try {
    RecordWriter& writer = records();
    std::vector<SignInResult> results;
    std::vector<std::optional<Rows>> local_matches;
    transact([&] {
        MatchWriter matches(writer);
        const auto write_record = [&](const auto& typed) {
            if constexpr (requires { matches.write(typed); }) {
                matches.write(typed);
            } else {
                write(writer, typed);
            }
        };
        for (const Record& record : transaction.records) {
            std::visit(write_record, record);
        }
        matches.flush();
        writer.write_server_totals();
        results = check_sign_ins(writer, transaction.sign_ins);
        local_matches = ask_for_local_matches(writer.database(), results);
    });
    writer.committed();
    add_local_matches(writer.database(), std::move(local_matches), results);
    return results;
} catch (...) {
    records().forget();
    throw;
}

std::optional<HostChanges> SqlBackend::poll_host_changes() {
    const std::int64_t version = host_changes_version();
    if (std::exchange(polled_version_, version) == version) {
        return std::nullopt;
    }
    return read_host_changes(records().database(), seen_);
}

bool SqlBackend::has_player(const Name& name) {
    return reading(find_player, name).has_value();
}

std::optional<StoredMatch> SqlBackend::find_match(const std::string& id) {
    return reading(sql::find_match, id);
}

std::optional<std::string> SqlBackend::last_ended_match(const Name& player) {
    return reading(read_last_ended_match, player);
}

std::optional<Summary> SqlBackend::summary(const std::string& id) {
    return reading(read_summary, id);
}

std::optional<Stats> SqlBackend::stats(const request::Stats& request) {
    return reading(read_stats, request);
}

std::optional<History> SqlBackend::history(const request::History& request) {
    return reading([&](Database& database) { return read_history(database, request, damaged_); });
}

std::optional<Profile> SqlBackend::profile(const request::Profile& request, std::int64_t now) {
    return reading([&](Database& database) { return read_profile(database, request, now, damaged_); });
}

std::optional<Leaderboard> SqlBackend::leaderboard(const request::Leaderboard& request, std::int64_t now) {
    return reading(read_leaderboard, request, now);
}

Boards SqlBackend::boards() {
    return reading(read_boards);
}

std::optional<double> SqlBackend::rating(const Name& player, Category category) {
    return reading(read_rating, player, category);
}

std::optional<StoredTournament> SqlBackend::find_tournament(const std::string& code) {
    return reading(sql::find_tournament, code);
}

std::vector<TournamentHeading> SqlBackend::tournaments(const TournamentList& list) {
    return reading(read_tournament_list, list);
}

std::vector<StoredTournament> SqlBackend::series(const std::string& first) {
    return reading(read_series, first);
}

Learner SqlBackend::learner(const Name& player) {
    return reading(read_learner, player);
}

std::optional<RoundToSearch> SqlBackend::round_to_search(const Name& player) {
    return reading(read_round_to_search, player);
}

std::vector<Member> SqlBackend::members() {
    return writing(read_members);  // a write transaction migrates an older file
}

std::optional<std::string> SqlBackend::rename(const Name& player, const Name& new_name) {
    return writing(sql::rename, player, new_name);
}

std::optional<std::string> SqlBackend::erase(const Name& player) {
    return writing(sql::erase, player);
}

std::optional<std::string> SqlBackend::reset_token(const Name& player, const std::string& new_token) {
    return writing(sql::reset_token, player, new_token);
}

Ban SqlBackend::ban(const Name& player) {
    return writing(sql::ban, player);
}

std::optional<std::string> SqlBackend::unban(const Name& player) {
    return writing(sql::unban, player);
}

std::optional<std::string> SqlBackend::set_silenced(const Name& player, bool is_silenced) {
    return writing(sql::set_silenced, player, is_silenced);
}

std::vector<TournamentHeading> SqlBackend::every_tournament() {
    return writing(read_every_tournament);
}

std::optional<TournamentHeading> SqlBackend::end_tournament(const std::string& code) {
    return writing(sql::end_tournament, code);
}

std::optional<TournamentHeading> SqlBackend::transfer(const std::string& code, const Name& organiser) {
    return writing(sql::transfer, code, organiser);
}

void SqlBackend::announce(const std::string& text) {
    transact([&] { sql::announce(records().database(), text); });
}

int SqlBackend::begin_season(const std::string& title, std::int64_t now) {
    return writing(sql::begin_season, title, now);
}

}  // namespace ttt::server::sql
