#include <cstdlib>
#include <stdexcept>
#include <system_error>

#include <fcntl.h>
#include <sys/file.h>

#include "common/system/data_directory.hpp"
#include "server/storage/sql/queries.hpp"
#include "server/storage/sqlite/sqlite.hpp"

namespace ttt::server::sqlite {

namespace fs = std::filesystem;

Draft::Draft(fs::path target)
    : target_(std::move(target)), path_(fs::absolute(target_).string() + ".part-XXXXXX") {
    if (fs::symlink_status(target_).type() != fs::file_type::not_found) {
        fail(EEXIST);
    }
    file_ = Descriptor(::mkstemp(path_.data()));
    if (!file_.is_open()) {
        fail(errno);
    }
}

Draft::~Draft() {
    ::unlink(path_.c_str());
    ::unlink((path_ + "-journal").c_str());
}

void Draft::publish() const {
    if (::fsync(file_.number()) != 0) {
        fail(errno);
    }
    // Neither call replaces a file. Some file systems have only one of them.
    if (::renameat2(AT_FDCWD, path_.c_str(), AT_FDCWD, target_.c_str(), RENAME_NOREPLACE) != 0 &&
        ::link(path_.c_str(), target_.c_str()) != 0) {
        fail(errno);
    }
    sync_directory(fs::path(path_).parent_path());
}

void Draft::fail(int error) const {
    throw std::system_error(error, std::generic_category(), "cannot write " + target_.string());
}

// One read transaction sees one moment, however many commits go by. SQLite's stepped backup would start
// again after each of them.
void back_up(Connection& database, const fs::path& copy) {
    const Draft draft(copy);
    try {
        database.run("VACUUM INTO ?", draft.path());
    } catch (const std::runtime_error& error) {
        throw std::runtime_error("cannot write " + copy.string() + " (" + error.what() + ")");
    }
    draft.publish();
}

// SQLite would leave files of its own beside the backup, so the backup is opened only if it has a write-ahead
// log, and is otherwise copied.
OpenedBackup::OpenedBackup(const fs::path& backup) {
    require_database(backup);
    const fs::path copy = folder_.path() / "copy.db";
    try {
        if (fs::exists(fs::canonical(backup).string() + "-wal")) {
            Connection original(backup, Connection::Access::read_only);
            back_up(original, copy);
        } else {
            fs::copy_file(backup, copy);
            fs::permissions(copy, fs::perms::owner_read | fs::perms::owner_write);
        }
        file_ = std::make_unique<DatabaseFile>(copy, Role::server, [](const std::string&) {});
        if (database().value<std::string>("PRAGMA quick_check(1)") != "ok") {
            throw DamagedRecord("some of its pages are damaged");
        }
    } catch (const std::runtime_error& error) {
        throw std::runtime_error("cannot restore " + backup.string() + " (" + error.what() + ")");
    }
}

void restore(const fs::path& path, OpenedBackup& backup) {
    for (const char* ending : {"", "-wal", "-journal"}) {
        if (const fs::path file = path.string() + ending; has_data(file)) {
            refuse(path, file.filename().string() + " is there already, and restore never overwrites: " +
                             (has_data(path) ? "give --replace, or move it away" : "move it away"));
        }
    }
    if (path.has_parent_path()) {
        make_private_directory(path.parent_path());
    }
    const Descriptor empty(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW));
    if (empty.is_open() && ::flock(empty.number(), LOCK_EX | LOCK_NB) == 0 && !has_data(path)) {
        fs::remove(path);
    }
    back_up(backup.database(), path);
}

// The present database is likely to be damaged, so it is saved byte for byte, and only its members need be
// readable. The file itself stays, with its owner.
void replace(const fs::path& path, OpenedBackup& backup, const fs::path& saved) {
    require_database(path);
    DatabaseFile present(path, Role::server, [](const std::string&) {});
    present.database().checkpoint();
    const Draft draft(saved);
    fs::copy_file(path, draft.path(), fs::copy_options::overwrite_existing);
    draft.publish();
    try {
        sql::carry_over(present.database(), backup.database());
    } catch (const DamagedRecord& damage) {
        refuse(path, std::string("its members can't be read (") + damage.what() +
                         "): move it away, and restore without --replace");
    }
    int page_size = 0;
    present.database().query("PRAGMA page_size").next(page_size);
    backup.database().run_script(
        "PRAGMA journal_mode = DELETE; PRAGMA page_size = " + std::to_string(page_size) + "; VACUUM");
    present.database().copy_from(backup.database());
}

}  // namespace ttt::server::sqlite
