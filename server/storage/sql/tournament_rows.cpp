#include "server/storage/sql/tournament_rows.hpp"

#include "server/storage/packed_moves.hpp"
#include "server/storage/sql/columns.hpp"
#include "server/storage/sql/members.hpp"
#include "server/storage/sql/player_rows.hpp"

namespace ttt::server::sql {
namespace {

void throw_if(const MaybeError& error) {
    if (error) {
        throw DamagedRecord(error->message);
    }
}

// Names the tournament in whatever damage `read` meets.
auto reading_tournament(Database& database, std::int64_t key, auto read) try {
    return read();
} catch (const DamagedRecord& damage) {
    const auto code = database.value<std::string>("SELECT code FROM tournaments WHERE id = ?", key);
    throw DamagedRecord("tournament " + code.value_or("") + " (row " + std::to_string(key) +
                        ") is damaged: " + damage.what());
}

// The columns of `tournaments` that hold a member as it is, but for `listed`, which `players` has too.
void tournament_columns(auto column, auto& setup, auto& progress) {
    column("code", setup.code);
    column("title", setup.title);
    column("format", setup.options.format);
    column("stages_asked", setup.options.stages);
    column("minutes", setup.options.minutes);
    column("scoring", setup.options.scoring);
    column("wait_seconds", setup.options.wait_seconds);
    column("pause_seconds", setup.options.pause_seconds);
    column("rated", setup.options.rated);
    column("counted", setup.options.counted);
    column("bye_tie_breaks", setup.has_bye_tie_breaks);
    column("status", progress.status);
    column("stage", progress.stage);
    column("stages", progress.stages);
    column("ends_at", progress.ends_at);
    column("arena_ms_left", progress.arena_ms_left);
    column("seconds_held", progress.seconds_held);
    column("organisers_hold", progress.is_held_by_organiser);
    column("started_at", progress.started_at);
    column("series", setup.series);
    settings_columns(column, setup.settings);
}

struct HeadingRow {
    TournamentHeading heading;
    Blob openings;

    auto columns() {
        return [this](auto column) {
            tournament_columns(column, heading.setup, heading.progress);
            column("tournaments.listed", heading.setup.options.listed);
            column("openings", openings);
            column("name", heading.setup.organiser.text);
            column("name_key", heading.setup.organiser.key);
            column(
                "(SELECT count(*) FROM entrants WHERE tournament = ?1 AND (attendance = 'playing' OR seed > "
                "0))",
                heading.entrant_count);
        };
    }
};

Rows ask_for_heading(Database& database, std::int64_t key) {
    static const std::string sql =
        "SELECT " + names_of(HeadingRow().columns()) +
        " FROM tournaments JOIN players ON players.id = organiser WHERE tournaments.id = ?1";
    return database.query(sql.c_str(), key);
}

TournamentHeading read_tournament_heading(Rows asked) {
    HeadingRow row;
    read_row(asked, row.columns());
    row.heading.setup.openings = unpacked_openings(row.openings);
    throw_if(validate(row.heading.setup, row.heading.progress));
    return row.heading;
}

std::vector<Entrant> read_entrants(Database& database, std::int64_t key) {
    auto rows = database.query(
        "SELECT number, name, name_key, attendance, seed, forfeits_running"
        " FROM entrants LEFT JOIN players ON id = player WHERE tournament = ? ORDER BY number",
        key);
    std::vector<Entrant> entrants;
    int number = 0;
    for (Entrant one;
         rows.next(number, one.name.text, one.name.key, one.attendance, one.seed, one.forfeits_running);) {
        if (number != std::ssize(entrants)) {
            throw DamagedRecord("an entrant is missing");
        }
        one.skill = stored_skill(one.name);
        entrants.push_back(one);
    }
    return entrants;
}

std::vector<Pairing> read_pairings(Database& database, std::int64_t key) {
    auto rows = database.query(
        "SELECT number, stage, entrant1, coalesce(entrant2, ?2), match, halves1, halves2, forfeit, judged,"
        " quitter FROM pairings WHERE tournament = ?1 ORDER BY number",
        key, nobody);
    std::vector<Pairing> pairings;
    int number = 0;
    std::optional<int> first;
    std::optional<int> second;
    for (Pairing one; rows.next(number, one.stage, one.entrants[0], one.entrants[1], one.match, first, second,
                                one.is_forfeit, one.is_judged, one.quitter);) {
        if (number != std::ssize(pairings) || first.has_value() != second.has_value()) {
            throw DamagedRecord("a pairing, or half of its result, is missing");
        }
        one.half_points = first && second ? std::optional(HalfPoints{*first, *second}) : std::nullopt;
        pairings.push_back(one);
    }
    return pairings;
}

std::optional<std::int64_t> key_of_tournament(Database& database, const std::string& code) {
    return database.value<std::int64_t>("SELECT id FROM tournaments WHERE code = ?", code);
}

TournamentHeading heading_for_the_host(Database& database, std::int64_t key) {
    TournamentHeading heading = reading_tournament(
        database, key, [&] { return read_tournament_heading(ask_for_heading(database, key)); });
    if (database.value<std::int64_t>("SELECT id FROM tournaments WHERE id = ? AND ended_by_host", key)) {
        heading.progress.status = TournamentStatus::ended;
    }
    return heading;
}

}  // namespace

void write(RecordWriter& records, const TournamentMade& made) {
    const PlayerKey organiser = records.player_key(made.setup.organiser);
    insert(records.database(), "tournaments", [&](auto column) {
        tournament_columns(column, made.setup, made.progress);
        column("listed", made.setup.options.listed);
        column("openings", packed(made.setup.openings));
        column("organiser", organiser);
    });
}

void write(RecordWriter& records, const ProgressChanged& changed) {
    const auto& [status, stage, stages, ends_at, arena_ms_left, seconds_held, is_held_by_organiser,
                 started_at] = changed.progress;
    records.database().run(
        "UPDATE tournaments SET status = ?, stage = ?, stages = ?, ends_at = ?, arena_ms_left = ?,"
        " seconds_held = ?, organisers_hold = ?, started_at = ? WHERE code = ?",
        status, stage, stages, ends_at, arena_ms_left, seconds_held, is_held_by_organiser, started_at,
        changed.tournament);
}

void write(RecordWriter& records, const EntrantChanged& changed) {
    const Entrant& entrant = changed.entrant;
    records.database().run(
        "INSERT INTO entrants SELECT id, ?1, ?2, ?3, ?4, ?5 FROM tournaments WHERE code = ?6"
        " ON CONFLICT (tournament, number) DO UPDATE"
        " SET player = ?2, attendance = ?3, seed = ?4, forfeits_running = ?5",
        changed.number, records.player_key(entrant.name), entrant.attendance, entrant.seed,
        entrant.forfeits_running, changed.tournament);
}

void write(RecordWriter& records, const PairingChanged& changed) {
    const Pairing& pairing = changed.pairing;
    const auto half_points_of = [&](int side) {
        return pairing.half_points ? std::optional((*pairing.half_points)[side]) : std::nullopt;
    };
    records.database().run(
        "INSERT INTO pairings SELECT id, ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10 FROM tournaments"
        " WHERE code = ?11 ON CONFLICT (tournament, number) DO UPDATE SET stage = ?2, entrant1 = ?3,"
        " entrant2 = ?4, match = ?5, halves1 = ?6, halves2 = ?7, forfeit = ?8, judged = ?9, quitter = ?10",
        changed.number, pairing.stage, pairing.entrants[0],
        pairing.is_bye() ? std::nullopt : std::optional(pairing.entrants[1]), pairing.match,
        half_points_of(0), half_points_of(1), pairing.is_forfeit, pairing.is_judged, pairing.quitter,
        changed.tournament);
}

StoredTournament read_tournament(Database& database, std::int64_t key) {
    return reading_tournament(database, key, [&] {
        TournamentHeading heading = read_tournament_heading(ask_for_heading(database, key));
        StoredTournament tournament{std::move(heading.setup), heading.progress, read_entrants(database, key),
                                    read_pairings(database, key)};
        throw_if(validate(tournament));
        return tournament;
    });
}

std::optional<StoredTournament> find_tournament(Database& database, const std::string& code) {
    const auto key = key_of_tournament(database, code);
    return key ? std::optional(read_tournament(database, *key)) : std::nullopt;
}

std::vector<StoredTournament> read_unfinished_tournaments(Database& database) {
    std::vector<StoredTournament> tournaments;
    database.unless_damaged([&] {
        auto keys = database.query("SELECT id FROM tournaments WHERE status != 'ended' ORDER BY id");
        for (std::int64_t key = 0; keys.next(key);) {
            if (auto tournament = database.unless_damaged([&] { return read_tournament(database, key); })) {
                tournaments.push_back(std::move(*tournament));
            }
        }
        return true;
    });
    return tournaments;
}

std::vector<TournamentHeading> read_tournament_list(Database& database, const TournamentList& list) {
    const auto asker = list.asker ? find_player_as_heard(database, *list.asker) : std::nullopt;
    std::vector<TournamentHeading> headings;
    for (std::int64_t offset = list.page.offset; std::ssize(headings) < list.page.limit;) {
        const std::int64_t wanted = list.page.limit - std::ssize(headings);
        const auto keys = database
                              .query(R"sql(
SELECT id FROM tournaments WHERE listed AND organiser NOT IN (SELECT id FROM players WHERE banned)
UNION SELECT id FROM tournaments WHERE organiser = ?1
UNION SELECT tournament FROM entrants WHERE player = ?1 AND (attendance = 'playing' OR seed > 0)
ORDER BY 1 DESC LIMIT ?2 OFFSET ?3
)sql",
                                     asker, wanted, offset)
                              .all<std::int64_t>();
        const auto ask = [&](std::int64_t key) { return ask_for_heading(database, key); };
        read_each(keys, ask, [&](std::int64_t key, Rows asked) {
            const auto read = [&] {
                return reading_tournament(database, key,
                                          [&] { return read_tournament_heading(std::move(asked)); });
            };
            if (auto heading = database.unless_damaged(read)) {
                headings.push_back(std::move(*heading));
            }
        });
        if (std::ssize(keys) < wanted) {
            break;
        }
        offset += wanted;
    }
    return headings;
}

std::vector<StoredTournament> read_series(Database& database, const std::string& first) {
    std::vector<StoredTournament> tournaments;
    for (const std::int64_t key : database
                                      .query("SELECT id FROM tournaments WHERE code = ?1 UNION SELECT id "
                                             "FROM tournaments WHERE series = ?1 AND series != '' ORDER BY 1",
                                             first)
                                      .all<std::int64_t>()) {
        tournaments.push_back(read_tournament(database, key));
    }
    return tournaments;
}

std::vector<TournamentHeading> read_every_tournament(Database& database) {
    std::vector<TournamentHeading> headings;
    for (const std::int64_t key :
         database.query("SELECT id FROM tournaments ORDER BY id DESC").all<std::int64_t>()) {
        if (auto heading = database.unless_damaged([&] { return heading_for_the_host(database, key); })) {
            headings.push_back(std::move(*heading));
        }
    }
    return headings;
}

std::optional<TournamentHeading> end_tournament(Database& database, const std::string& code) {
    const auto key = key_of_tournament(database, code);
    if (!key) {
        return std::nullopt;
    }
    TournamentHeading before = heading_for_the_host(database, *key);
    database.run(
        "UPDATE tournaments SET changed_by_host = TRUE, ended_by_host = TRUE WHERE id = ? AND status != "
        "'ended'",
        *key);
    return before;
}

std::optional<TournamentHeading> transfer(Database& database, const std::string& code,
                                          const Name& organiser) {
    const auto key = key_of_tournament(database, code);
    if (!key) {
        return std::nullopt;
    }
    const auto player = database.value<PlayerKey>("SELECT id FROM players WHERE name_key = ? AND NOT banned",
                                                  present_name(database, organiser).key);
    if (!player) {
        throw std::runtime_error("there is no member named " + organiser.text + ", or they are banned");
    }
    TournamentHeading before = heading_for_the_host(database, *key);
    TournamentSetup after = before.setup;
    after.set_organiser(read_name(database, *player));
    database.run("UPDATE tournaments SET changed_by_host = TRUE, organiser = ?, title = ? WHERE id = ?",
                 *player, after.title, *key);
    return before;
}

}  // namespace ttt::server::sql
