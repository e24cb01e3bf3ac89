#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/error.hpp"

namespace ttt::client {

struct Student {
    std::string name;                // in full, as the export gives it; printable UTF-8 in NFC
    std::string id;                  // may be empty
    std::filesystem::path folder;    // their files under their own names; exists, may be empty
    std::vector<std::string> notes;  // such as "late"
    MaybeError error;                // set if copying the files failed
};

// Returns nothing if the folder isn't an unpacked export from Moodle, Canvas, Gradescope or GitHub Classroom.
// Each student's folder is a new subfolder of `workspace`. Students are sorted by name, then id. `skipped` is
// called for each entry that belongs to no student. Throws if the export's list of students is damaged.
std::optional<std::vector<Student>> read_export(
    const std::filesystem::path& folder, const std::filesystem::path& workspace,
    const std::function<void(const std::string& notice)>& skipped);

}  // namespace ttt::client
