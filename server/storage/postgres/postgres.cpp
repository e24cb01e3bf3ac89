#include "server/storage/postgres/postgres.hpp"

#include "server/storage/postgres/lease.hpp"
#include "server/storage/postgres/schema.hpp"
#include "server/storage/sql/queries.hpp"
#include "server/storage/sql/sql_backend.hpp"
#include "server/storage/sqlite/sqlite.hpp"

namespace ttt::server::postgres {
namespace {

using Access = sql::Database::Access;

constexpr std::string_view new_season_state = "TT002";
constexpr std::string_view no_replica_identity_state = "55000";

// Each of a server's queries is a walk along an index, however small its table was when it was first planned.
constexpr const char* plain_plans = R"sql(
SET plan_cache_mode = force_generic_plan;
SET enable_seqscan = off;
SET enable_bitmapscan = off;
SET enable_hashjoin = off;
SET enable_mergejoin = off;
SET max_parallel_workers_per_gather = 0;
)sql";

constexpr const char* missing_rows = R"sql(
WITH players_named AS (SELECT 'matches' AS source, unnest(ARRAY[player1, player2]) AS id FROM matches
                       UNION ALL SELECT 'live_matches', local_player FROM live_matches WHERE local_player IS NOT NULL
                       UNION ALL SELECT 'rivalries', unnest(ARRAY[elder, younger]) FROM rivalries
                       UNION ALL SELECT 'ratings', player FROM ratings
                       UNION ALL SELECT 'revoked_tokens', player FROM revoked_tokens
                       UNION ALL SELECT 'former_names', player FROM former_names
                       UNION ALL SELECT 'searched_rounds', player FROM searched_rounds
                       UNION ALL SELECT 'own_puzzles', player FROM own_puzzles
                       UNION ALL SELECT 'puzzle_tries', player FROM puzzle_tries
                       UNION ALL SELECT 'puzzle_scores', player FROM puzzle_scores
                       UNION ALL SELECT 'victories', player FROM victories
                       UNION ALL SELECT 'tournaments', organiser FROM tournaments
                       UNION ALL SELECT 'entrants', player FROM entrants),
     matches_named AS (SELECT 'rounds' AS source, match_id AS id FROM rounds
                       UNION ALL SELECT 'live_matches', match_id FROM live_matches
                       UNION ALL SELECT 'rating_changes', match_id FROM rating_changes),
     tournaments_named AS (SELECT 'entrants' AS source, tournament AS id FROM entrants
                           UNION ALL SELECT 'pairings', tournament FROM pairings)
SELECT format('a row of %s refers to one that is missing from %s', source, parent)
FROM (SELECT source, 'players' AS parent FROM players_named LEFT JOIN players USING (id) WHERE players.id IS NULL
      UNION SELECT source, 'matches' FROM matches_named LEFT JOIN matches USING (id) WHERE matches.id IS NULL
      UNION SELECT 'ratings', 'leaderboards' FROM ratings LEFT JOIN leaderboards ON id = leaderboard WHERE id IS NULL
      UNION SELECT source, 'tournaments' FROM tournaments_named LEFT JOIN tournaments USING (id)
            WHERE tournaments.id IS NULL) AS missing
)sql";

// A server's back end has a lease, and an operator's command has none.
class PostgresBackend final : public sql::SqlBackend {
public:
    PostgresBackend(const Uri& uri, std::unique_ptr<Lease> lease, const Warn& warn)
        : lease_(std::move(lease)), warn_(warn), writer_(uri, warn) {
        // The timeout keeps a process that is frozen in mid-transaction from holding others up for long.
        writer_.run_script("SET idle_in_transaction_session_timeout = '4s'");
        if (lease_) {
            take_over();
        } else {
            require_todays_schema();
        }
    }

    void confirm_lead() override { lease_->confirm(); }
    void hand_over() override { lease_->release(); }
    std::chrono::seconds time_to_notice() const override { return lease_->time_to_notice(); }

    // The fence's lock is itself a write, which the commit must put on disk.
    void check_health() override {
        transact([] {});
    }

    Findings check() override {
        const sql::Scope snapshot(reader(), Access::read_only);
        return check_database(reader(), {missing_rows});
    }

    void back_up(const std::filesystem::path& copy) override { copy_to_file(reader(), copy); }

private:
    // Only the leader migrates, so an older leader is never disturbed by a newer standby.
    void take_over() {
        lease_->register_connection(writer_);
        lease_->raise_fence(writer_);
        upgrade();
        writer_.run_script(plain_plans);
        open_reader();
        if (writer_.value<std::string>("SHOW fsync") == "off") {
            writer_.warn("PostgreSQL runs with fsync off, so a crash of its machine can lose moves");
        }
        begin_serving();
    }

    // The lease's table is altered apart, since no renewal could pass while the migration had it locked.
    void upgrade() try {
        if (stored_version(writer_) < schema_version()) {
            set_replica_identity_for_takeover(writer_);
        }
        int found = 0;
        transact([&] { found = migrate(writer_); });
        if (found > 0 && found < schema_version()) {
            writer_.warn("upgraded from PostgreSQL schema " + std::to_string(found) +
                         ": older servers now refuse the database");
        }
    } catch (const Refused& error) {
        throw std::runtime_error(std::string(error.what()) + ". It can't be upgraded, and is left as it was");
    }

    void require_todays_schema() {
        if (const int version = stored_version(writer_); version < schema_version()) {
            throw std::runtime_error(writer_.uri().failure_text(
                version == 0 ? "no ttt-server has used it yet"
                             : "it is of an older version: use that one's ttt-server, or let a server of "
                               "this one lead first"));
        }
    }

    // A transaction that was refused certainly didn't happen, so only then is it made again.
    void transact(const std::function<void()>& work) override {
        try {
            transact_once(work);
        } catch (const Refused& error) {
            if (error.sql_state != new_season_state) {
                throw;
            }
            records_.forget();
            transact_once(work);
        }
    }

    void transact_once(const std::function<void()>& work) {
        sql::Scope transaction(writer_, Access::read_write);
        if (lease_) {
            writer_.run("SELECT pass_fence(?, ?)", lease_->epoch(), records_.remembered_season());
        } else {
            writer_.run("UPDATE fence SET orders = orders + 1");
        }
        work();
        transaction.commit();
    }

    std::int64_t host_changes_version() override {
        return writer_.value<std::int64_t>("SELECT orders FROM fence").value_or(0);
    }

    sql::RecordWriter& records() override { return records_; }

    // The reader is the one connection that is ever idle for long, so a proxy may have closed it. If no other
    // can be had, the lease tells whether the database has gone too.
    Connection& reader() override {
        if (!reader_ || reader_->is_lost()) {
            try {
                open_reader();
            } catch (const Unavailable&) {
                if (lease_) {
                    lease_->await_renewal();
                }
                throw;
            }
        }
        return *reader_;
    }

    void open_reader() {
        if (lease_) {
            lease_->confirm();
        }
        auto connection = std::make_unique<Connection>(writer_.uri(), warn_);
        if (lease_) {
            lease_->register_connection(*connection);
            connection->run_script(plain_plans);
        }
        reader_ = std::move(connection);
    }

    std::unique_ptr<Lease> lease_;  // declared first, since the connections use it
    Warn warn_;
    Connection writer_;
    std::unique_ptr<Connection> reader_;
    sql::RecordWriter records_{writer_};
};

class PostgresCandidate final : public Candidate {
public:
    PostgresCandidate(Uri uri, Warn warn) : uri_(std::move(uri)), warn_(std::move(warn)) {}

    // A refused login is a mistake in the settings only until the tables have been seen. Later it may be a
    // host that is being set up.
    std::unique_ptr<LeadingBackend> try_to_lead() override try {
        try {
            return try_once();
        } catch (const Refused& error) {
            if (error.sql_state != no_replica_identity_state) {
                throw;
            }
            set_replica_identity_for_takeover(connection());
            return try_once();
        }
    } catch (const Unavailable& trouble) {
        connection_.reset();
        if (!has_seen_tables_ && uri_.is_turned_away()) {
            throw std::runtime_error(trouble.what());
        }
        throw;
    }

private:
    Connection& connection() {
        if (!connection_) {
            connection_ = std::make_unique<Connection>(uri_, warn_);
            Lease::prepare(*connection_);
        }
        return *connection_;
    }

    std::unique_ptr<LeadingBackend> try_once() {
        const Uri host = connection().uri_of_host();
        require_tables();
        auto lease = Lease::try_to_take(connection_);
        return lease ? std::make_unique<PostgresBackend>(host, std::move(lease), warn_) : nullptr;
    }

    // If the tables vanish, somebody is about to restore them, and new ones would be in the way.
    void require_tables() {
        if (const int version = stored_version(*connection_); version > 0) {
            require_upgradable(*connection_, version);
        } else {
            if (has_seen_tables_) {
                throw Unavailable(uri_.failure_text(
                    "its tables are gone: restore them, or restart this server to begin afresh"));
            }
            sql::Scope transaction(*connection_, Access::read_write);
            migrate(*connection_);
            transaction.commit();
        }
        has_seen_tables_ = true;
    }

    Uri uri_;
    Warn warn_;
    std::unique_ptr<Connection> connection_;
    bool has_seen_tables_ = false;
};

}  // namespace

std::unique_ptr<Candidate> candidate_for(const std::string& uri, const Warn& warn) {
    return std::make_unique<PostgresCandidate>(Uri(uri), warn);
}

std::unique_ptr<Backend> open_for_command(const std::string& uri, const Warn& warn) {
    return std::make_unique<PostgresBackend>(Uri(uri), nullptr, warn);
}

void restore(const std::string& uri, sqlite::Connection& backup, const Warn& warn) {
    const Uri target(uri);
    target.create_database_if_absent();
    Connection database(target, warn);
    copy_from_file(database, backup, Existing::refused);
}

// The command takes the lead while it works, so that no server can.
void replace(const std::string& uri, sqlite::Connection& backup, const std::filesystem::path& saved,
             const Warn& warn) {
    const Uri target(uri);
    const auto lead = PostgresCandidate(target, warn).try_to_lead();
    if (!lead) {
        throw std::runtime_error(
            target.failure_text("a ttt-server is using it: stop that, and every standby"));
    }
    lead->back_up(saved);
    sql::carry_over(sqlite::OpenedBackup(saved).database(), backup);
    Connection database(target, warn);
    copy_from_file(database, backup, Existing::replaced);
}

std::string shown_name(const std::string& uri) {
    return Uri(uri).shown();
}

}  // namespace ttt::server::postgres
