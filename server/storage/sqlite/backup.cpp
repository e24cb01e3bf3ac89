#include "server/storage/sqlite/backup.hpp"

#include <cstdlib>
#include <stdexcept>
#include <system_error>

#include <fcntl.h>

#include "common/system/data_directory.hpp"
#include "common/system/descriptor.hpp"

namespace ttt::sqlite {
namespace {

namespace fs = std::filesystem;

// A copy takes its name only once it is whole and on disk. Until then it is this.
class Draft {
public:
    explicit Draft(fs::path target)
        : target_(std::move(target)), path_(fs::absolute(target_).string() + ".part-XXXXXX") {
        if (fs::symlink_status(target_).type() != fs::file_type::not_found) {
            fail(EEXIST);
        }
        file_ = Descriptor(::mkstemp(path_.data()));
        if (!file_.is_open()) {
            fail(errno);
        }
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        ::unlink(path_.c_str());
        ::unlink((path_ + "-journal").c_str());
    }

    const std::string& path() const { return path_; }

    void publish() const {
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

private:
    [[noreturn]] void fail(int error) const {
        throw std::system_error(error, std::generic_category(),
                                "cannot write the backup " + target_.string());
    }

    fs::path target_;
    std::string path_;
    Descriptor file_;
};

}  // namespace

// One read transaction sees one moment, however many commits go by. SQLite's stepped backup would start
// again after each of them.
void back_up(Database& database, const fs::path& copy) {
    const Draft draft(copy);
    try {
        database.run("VACUUM INTO ?", draft.path());
    } catch (const std::runtime_error& error) {
        throw std::runtime_error("cannot write the backup " + copy.string() + " (" + error.what() + ")");
    }
    draft.publish();
}

}  // namespace ttt::sqlite
