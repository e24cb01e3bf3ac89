#include "server/storage/sql/host_changes.hpp"

#include "common/text.hpp"

namespace ttt::server::sql {
namespace {

std::vector<Name> names_from(Database& database, const char* sql) {
    std::vector<Name> names;
    auto rows = database.query(sql);
    for (Name name; rows.next(name.text, name.key);) {
        names.push_back(name);
    }
    return names;
}

}  // namespace

ChangesSeen latest_host_changes(Database& database) {
    return {database.value<std::int64_t>("SELECT max(id) FROM announcements").value_or(0),
            database.value<std::int64_t>("SELECT max(id) FROM name_changes").value_or(0)};
}

HostChanges read_host_changes(Database& database, ChangesSeen& seen) {
    HostChanges changes{
        .bans = names_from(database, "SELECT name, name_key FROM players WHERE banned"),
        .silences = names_from(database, "SELECT name, name_key FROM players WHERE silenced")};
    auto renamed = database.query(
        "SELECT name_changes.id, old_digest, name, name_key FROM name_changes JOIN players ON players.id = "
        "player"
        " WHERE name_changes.id > ? ORDER BY name_changes.id",
        seen.name_change);
    for (HostChanges::NameChange change;
         renamed.next(change.number, change.old_digest, change.name.text, change.name.key);) {
        seen.name_change = change.number;
        changes.name_changes.push_back(change);
    }
    auto resets = database.query("SELECT name, name_key, token_resets FROM players WHERE token_resets > 0");
    for (HostChanges::TokenReset reset; resets.next(reset.player.text, reset.player.key, reset.count);) {
        changes.token_resets.push_back(reset);
    }
    auto tournaments = database.query(
        "SELECT code, name, name_key, ended_by_host FROM tournaments JOIN players ON players.id = organiser "
        "WHERE changed_by_host");
    for (HostChanges::TournamentChange change;
         tournaments.next(change.code, change.organiser.text, change.organiser.key, change.is_ended);) {
        changes.tournaments.push_back(change);
    }
    auto announcements =
        database.query("SELECT id, text FROM announcements WHERE id > ? ORDER BY id", seen.announcement);
    for (std::string text; announcements.next(seen.announcement, text);) {
        changes.announcements.push_back(printable(text));
    }
    return changes;
}

// A server looks every second, so only the latest few need be kept.
void announce(Database& database, const std::string& text) {
    database.run("INSERT INTO announcements SELECT coalesce(max(id), 0) + 1, ? FROM announcements", text);
    database.run("DELETE FROM announcements WHERE id <= (SELECT max(id) FROM announcements) - 100");
}

void forget_old_names(Database& database, std::int64_t last_change) {
    database.run("UPDATE name_changes SET old_digest = NULL WHERE old_digest IS NOT NULL AND id <= ?",
                 last_change);
}

void write(RecordWriter& records, const NamesChanged& heard) {
    forget_old_names(records.database(), heard.last_change);
    records.forget_keys();
}

}  // namespace ttt::server::sql
