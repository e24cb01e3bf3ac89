#include <algorithm>
#include <map>
#include <set>

#include "client/bots/exports/platforms.hpp"
#include "common/charset.hpp"
#include "common/system/start_of_file.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view roster_file_name = "classroom_roster.csv";

struct RosterLine {
    ListedStudent student;
    std::string username;  // in lower case, as is the group
    std::string group;
};

std::vector<std::vector<std::string>> roster_rows(std::string_view text) {
    // A spreadsheet in a language with a decimal comma saves with semicolons.
    const char separator = text.find(';') < std::min(text.find(','), text.find('\n')) ? ';' : ',';
    std::vector<std::vector<std::string>> rows{{""}};
    bool is_quoted = false;
    char previous = 0;
    for (const char letter : text) {
        if (letter == '"') {
            rows.back().back() += !is_quoted && previous == '"' ? "\"" : "";
            is_quoted = !is_quoted;
        } else if (letter == separator && !is_quoted) {
            rows.back().emplace_back();
        } else if (letter == '\n' && !is_quoted) {
            rows.emplace_back(1);
        } else {
            rows.back().back() += letter;
        }
        previous = letter;
    }
    return rows;
}

// Spells a group's name as it appears in the name of the group's repository.
std::string group_slug(std::string_view name) {
    std::string slug;
    for (const char letter : ascii_lower(name)) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '_') {
            slug += letter;
        } else if (!slug.empty() && !slug.ends_with('-')) {
            slug += '-';
        }
    }
    return slug.substr(0, slug.find_last_not_of('-') + 1);
}

// The identifier is the teacher's choice: a name, an address or a number. The name is from the student's
// profile.
ListedStudent roster_student(const std::string& identifier, const std::string& username,
                             const std::string& name) {
    const bool is_full_name = std::ranges::any_of(
        identifier, [](unsigned char letter) { return letter == ' ' || letter == ',' || letter >= 0x80; });
    if (identifier.empty()) {
        return {name, username};
    }
    return is_full_name || name.empty() ? ListedStudent{identifier, username}
                                        : ListedStudent{name, identifier};
}

std::vector<RosterLine> roster_in(const fs::path& folder) {
    constexpr std::size_t max_bytes = std::size_t{16} << 20;
    const fs::path file = folder / roster_file_name;
    if (std::error_code ignored; !fs::is_regular_file(file, ignored)) {
        return {};
    }
    const auto text = decode_text(start_of_file(file, max_bytes));
    const auto rows = roster_rows(text ? *text : "");
    std::vector<RosterLine> roster;
    for (std::size_t row = 1; row < rows.size(); ++row) {
        std::map<std::string, std::string> cells;
        for (std::size_t column = 0; column < std::min(rows[0].size(), rows[row].size()); ++column) {
            cells[rows[0][column]] = trimmed(rows[row][column]);
        }
        const std::string username = cells["github_username"];
        if (!username.empty() || !cells["identifier"].empty()) {
            roster.push_back({roster_student(cells["identifier"], username, cells["name"]),
                              ascii_lower(username), group_slug(cells["group_name"])});
        }
    }
    return roster;
}

// Returns "SLUG-" if the folder is SLUG-submissions and most entries have that prefix, as gh leaves them.
std::optional<std::string> prefix_from_folder_name(const fs::path& folder,
                                                   const std::vector<ExportEntry>& entries) {
    constexpr std::string_view ending = "submissions";
    const std::string name = ascii_lower(fs::canonical(folder).filename().native());
    if (!name.ends_with("-submissions")) {
        return std::nullopt;
    }
    const std::string prefix = name.substr(0, name.size() - ending.size());
    const auto repositories = std::ranges::count_if(entries, [&](const ExportEntry& entry) {
        return entry.is_folder && ascii_lower(entry.name).starts_with(prefix);
    });
    return 2 * repositories > std::ranges::count_if(entries, &ExportEntry::is_folder) ? std::optional(prefix)
                                                                                      : std::nullopt;
}

// What most often comes before a username or group of the roster: "SLUG-", or nothing from Classroom
// Assistant.
std::optional<std::string> prefix_from_roster(const std::vector<RosterLine>& roster,
                                              const std::vector<ExportEntry>& entries) {
    std::set<std::string> owners;
    for (const RosterLine& line : roster) {
        owners.insert({line.username, line.group});
    }
    std::map<std::string, int> votes;
    for (const ExportEntry& entry : entries) {
        const std::string name = ascii_lower(entry.name);
        for (std::size_t at = 0; entry.is_folder && at < name.size(); ++at) {
            if ((at == 0 || name[at - 1] == '-') && owners.contains(name.substr(at))) {
                ++votes[name.substr(0, at)];
            }
        }
    }
    const auto most = std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
    return most == votes.end() ? std::nullopt : std::optional(most->first);
}

ClassList list_repositories(const std::vector<ExportEntry>& entries, const std::string& prefix,
                            const std::vector<RosterLine>& roster) {
    ClassList list;
    std::map<std::string, const ExportEntry*> repositories;
    for (const ExportEntry& entry : entries) {
        const std::string name = ascii_lower(entry.name);
        const bool is_repository = entry.is_folder && name.starts_with(prefix) && name != prefix &&
                                   !name.starts_with('.') &&
                                   repositories.emplace(name.substr(prefix.size()), &entry).second;
        if (!is_repository && entry.name != roster_file_name) {
            list.strays.push_back(entry);
        }
    }
    auto unclaimed = repositories;
    for (const auto& [listed, username, group] : roster) {
        ListedStudent& student = list.students.emplace_back(listed);
        const auto found = repositories.find(repositories.contains(username) ? username : group);
        if (found == repositories.end()) {
            student.notes.emplace_back("no repository");
        } else {
            student.files.push_back({found->second->path, ""});
            unclaimed.erase(found->first);
        }
    }
    for (const auto& [owner, entry] : unclaimed) {
        const std::string username = entry->name.substr(prefix.size());
        list.students.push_back({username, username, {{entry->path, ""}}});
        if (!roster.empty()) {
            list.students.back().notes.emplace_back("not on the roster");
        }
    }
    return list;
}

}  // namespace

// A shared prefix is no evidence, since anna-lee and anna-smith have one.
std::optional<ClassList> list_github_classroom(const fs::path& folder,
                                               const std::vector<ExportEntry>& entries) {
    const std::vector<RosterLine> roster = roster_in(folder);
    if (const auto prefix = prefix_from_folder_name(folder, entries)) {
        return list_repositories(entries, *prefix, roster.empty() ? roster_in(folder / "..") : roster);
    }
    if (roster.empty()) {
        return std::nullopt;
    }
    if (const auto prefix = prefix_from_roster(roster, entries)) {
        return list_repositories(entries, *prefix, roster);
    }
    // The roster may lie beside the folder that has the repositories.
    if (std::ranges::count_if(entries, &ExportEntry::is_folder) != 1) {
        return std::nullopt;
    }
    const fs::path inner = std::ranges::find_if(entries, &ExportEntry::is_folder)->path;
    std::vector<ExportEntry> all = export_entries(inner);
    auto prefix = prefix_from_folder_name(inner, all);
    prefix = prefix ? prefix : prefix_from_roster(roster, all);
    std::ranges::copy_if(entries, std::back_inserter(all), std::not_fn(&ExportEntry::is_folder));
    return prefix ? std::optional(list_repositories(all, *prefix, roster)) : std::nullopt;
}

}  // namespace ttt::client
