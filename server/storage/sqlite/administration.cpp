#include "server/storage/sqlite/administration.hpp"

#include <stdexcept>

#include "common/name.hpp"
#include "server/storage/sqlite/database_file.hpp"

namespace ttt {
namespace {

namespace fs = std::filesystem;
using Access = sqlite::Database::Access;

Name persons_name(std::string_view text) {
    const auto name = parse_name(text);
    if (!name) {
        throw std::runtime_error("that is not a person's name. " + name.error().message);
    }
    return *name;
}

void mark_banned(sqlite::Database& database, const Name& name, bool is_banned) {
    const std::string guest_ending = guest_name({}, name).key;
    database.run(
        "UPDATE players SET banned = ?1, listed = symbol IS NOT NULL AND NOT ?1"
        " WHERE name_key = ?2 OR substr(name_key, -length(?3)) = ?3",
        is_banned, name.key, guest_ending);
    database.run("UPDATE ratings SET hidden = ? WHERE player = (SELECT id FROM players WHERE name_key = ?)",
                 is_banned, name.key);
    database.run(
        "UPDATE leaderboards AS board SET length ="
        " (SELECT count(*) FROM ratings WHERE size = board.size AND win = board.win AND hidden = 0)");
}

}  // namespace

std::string reset_token(const fs::path& path, std::string_view name) {
    const Name player = persons_name(name);
    DatabaseFile file(path, DatabaseFile::Role::visitor);
    sqlite::Scope transaction(file.database(), Access::read_write);
    const auto spelling = file.database().value<std::string>(
        "UPDATE players SET token_hash = NULL WHERE name_key = ? RETURNING name", player.key);
    if (!spelling) {
        throw std::runtime_error("there is no player named " + player.text + " in " + path.string());
    }
    transaction.commit();
    return *spelling;
}

Ban ban(const fs::path& path, std::string_view name) {
    const Name player = persons_name(name);
    DatabaseFile file(path, DatabaseFile::Role::visitor);
    sqlite::Database& database = file.current_database();
    sqlite::Scope transaction(database, Access::read_write);
    const auto spelling =
        database.value<std::string>("SELECT name FROM players WHERE name_key = ?", player.key);
    if (!spelling) {
        // The empty hash marks a row that is there only for the ban.
        database.run("INSERT INTO players (name, name_key, token_hash) VALUES (?, ?, '')", player.text,
                     player.key);
    }
    mark_banned(database, player, true);
    transaction.commit();
    return {spelling.value_or(player.text), !spelling};
}

std::string unban(const fs::path& path, std::string_view name) {
    const Name player = persons_name(name);
    DatabaseFile file(path, DatabaseFile::Role::visitor);
    sqlite::Database& database = file.current_database();
    sqlite::Scope transaction(database, Access::read_write);
    const auto spelling =
        database.value<std::string>("SELECT name FROM players WHERE name_key = ? AND banned", player.key);
    if (!spelling) {
        throw std::runtime_error(player.text + " is not banned in " + path.string());
    }
    mark_banned(database, player, false);
    database.run("DELETE FROM players WHERE name_key = ? AND token_hash = ''", player.key);
    transaction.commit();
    return *spelling;
}

}  // namespace ttt
