#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "client/bots/exports/copier.hpp"

namespace ttt::client {

struct ExportEntry {
    std::filesystem::path path;
    std::string name;  // in UTF-8
    bool is_folder = false;
};

// Returns the files and folders, sorted, without litter or links that leave the folder.
std::vector<ExportEntry> export_entries(const std::filesystem::path& folder);

struct ListedStudent {
    std::string name;
    std::string id;
    std::vector<SubmittedFile> files;
    std::vector<std::string> notes;
};

struct ClassList {
    std::vector<ListedStudent> students;
    std::vector<ExportEntry> strays;
};

// Each function returns nothing if the entries aren't an export from its platform.
std::optional<ClassList> list_moodle(const std::vector<ExportEntry>& entries);
std::optional<ClassList> list_canvas(const std::vector<ExportEntry>& entries);
std::optional<ClassList> list_gradescope(const std::vector<ExportEntry>& entries);
std::optional<ClassList> list_github_classroom(const std::filesystem::path& folder,
                                               const std::vector<ExportEntry>& entries);

}  // namespace ttt::client
