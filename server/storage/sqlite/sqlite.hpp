#pragma once

#include <filesystem>

#include "common/system/temporary_folder.hpp"
#include "server/storage/access.hpp"
#include "server/storage/sqlite/database_file.hpp"

namespace ttt::server::sqlite {

// The temporary file in which a new file is written. It takes the target's name only once it is whole and on
// disk.
class Draft {
public:
    // Throws if the target exists.
    explicit Draft(std::filesystem::path target);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    const std::string& path() const { return path_; }
    void publish() const;

private:
    [[noreturn]] void fail(int error) const;

    std::filesystem::path target_;
    std::string path_;
    Descriptor file_;
};

void back_up(Connection& database, const std::filesystem::path& copy);

// A temporary copy of a backup, in today's schema. The backup itself is only read.
class OpenedBackup {
public:
    explicit OpenedBackup(const std::filesystem::path& backup);

    Connection& database() { return file_->database(); }

private:
    TemporaryFolder folder_;
    std::unique_ptr<DatabaseFile> file_;
};

// The file must be absent, or empty.
void restore(const std::filesystem::path& path, OpenedBackup& backup);

// Restores over a database that no server is using, which is first saved. See `carry_over`.
void replace(const std::filesystem::path& path, OpenedBackup& backup, const std::filesystem::path& saved);

std::unique_ptr<LeadingBackend> open_backend(const std::filesystem::path& file, Role role, const Warn& warn);

}  // namespace ttt::server::sqlite
