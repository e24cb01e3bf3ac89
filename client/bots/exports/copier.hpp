#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "client/bots/exports/quota.hpp"
#include "common/error.hpp"

namespace ttt::client {

struct SubmittedFile {
    std::filesystem::path source;  // a file or folder, which its links mustn't leave
    std::string name;              // the copy's name; empty to copy a folder's contents
};

// Copies as copy_submission does, and bounds the total of a class.
class SubmissionCopier {
public:
    explicit SubmissionCopier(FileBounds total = class_bounds) : total_(total) {}

    // Pass all of one student's files in a single call.
    MaybeError copy(const std::vector<SubmittedFile>& files, const std::filesystem::path& into);

private:
    bool has_used(std::uint64_t totals) const;

    FileBounds total_;
    std::uint64_t bytes_ = 0;
    std::uint64_t entries_ = 0;
};

}  // namespace ttt::client
