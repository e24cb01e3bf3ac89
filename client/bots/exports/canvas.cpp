#include <algorithm>
#include <map>
#include <span>

#include <fmt/core.h>

#include "client/bots/exports/file_names.hpp"
#include "client/bots/exports/platforms.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

struct CanvasFile {
    std::filesystem::path path;
    std::string student;
    std::string user_id;
    std::string file_id;  // empty for a text or a link
    std::string name;
    bool is_late = false;
};

std::string joined_by_underscores(std::span<const std::string> words) {
    std::string text;
    for (const std::string& word : words) {
        text += word + "_";
    }
    return text.substr(0, text.size() - 1);
}

// NAME_[LATE_]USERID_FILEID_FILENAME, or NAME_[LATE_]USERID_ and then text.html or link.html. With anonymous
// grading there is no NAME, and USERID is anon_CODE.
std::optional<CanvasFile> parse_canvas_name(const ExportEntry& entry) {
    const std::vector<std::string> all_words = split_at(entry.name, '_');
    const std::span words(all_words);
    const auto is_long_number = [&](std::size_t at) { return is_digits(words[at]) && words[at].size() >= 3; };
    for (std::size_t at = 1; at + 1 < words.size(); ++at) {
        const bool is_anonymous = words[at - 1] == "anon" && (at == 1 || (at == 2 && words[0] == "LATE"));
        const bool is_page =
            at + 2 == words.size() && (words.back() == "text.html" || words.back() == "link.html");
        const bool is_upload = at + 2 < words.size() && is_digits(words[at + 1]);
        // A group's number is not a user ID, as in team_1_4711_90210_bot.py.
        const bool is_group_number =
            words[at].size() < 3 && at + 3 < words.size() && is_long_number(at + 1) && is_long_number(at + 2);
        if (!(is_anonymous || is_digits(words[at])) || !(is_page || is_upload) || is_group_number) {
            continue;
        }
        CanvasFile file{.path = entry.path,
                        .user_id = words[at],
                        .file_id = is_page ? "" : words[at + 1],
                        .name = joined_by_underscores(words.subspan(at + (is_page ? 1 : 2))),
                        .is_late = at > 1 && (is_anonymous || ascii_lower(words[at - 1]) == "late")};
        file.student = is_anonymous ? "anon_" + words[at]
                                    : joined_by_underscores(words.first(file.is_late ? at - 1 : at));
        if (file.name.find_first_not_of('.') == std::string::npos) {
            file.name = entry.name;
        }
        return file;
    }
    return std::nullopt;
}

// Canvas marks a resubmitted file with -1, -2 and so on, and from the eighth with a UUID.
std::size_t version_suffix_size(std::string_view stem) {
    for (const std::string_view shape : {"-xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx", "-19", "-1"}) {
        const auto fits = [](char wanted, char letter) {
            const std::string_view letters = wanted == 'x'   ? "0123456789abcdef"
                                             : wanted == '9' ? "0123456789"
                                             : wanted == '1' ? "123456789"
                                                             : "-";
            return letters.find(letter) != std::string_view::npos;
        };
        if (stem.size() > shape.size() &&
            std::ranges::equal(shape, stem.substr(stem.size() - shape.size()), fits)) {
            return shape.size();
        }
    }
    return 0;
}

// The suffix comes before the ending, which may be double, as .tar.gz is. A file can be renamed twice.
std::string without_version_suffix(std::string name) {
    std::size_t ending = std::min(name.rfind('.'), name.size());
    if (name.substr(0, ending).ends_with(".tar")) {
        ending -= 4;
    }
    const std::size_t first_letter = std::min(name.find_first_not_of('.'), ending);
    while (const std::size_t size = version_suffix_size(name.substr(first_letter, ending - first_letter))) {
        ending -= size;
        name.erase(ending, size);
    }
    return name;
}

ListedStudent canvas_student(std::vector<CanvasFile> files) {
    // The newest file comes first: Canvas gives out IDs in order.
    std::ranges::stable_sort(files, std::greater(), [](const CanvasFile& file) {
        return std::pair(file.file_id.size(), file.file_id);
    });
    ListedStudent student{.name = files.front().student, .id = files.front().user_id};
    if (std::ranges::any_of(files, &CanvasFile::is_late)) {
        student.notes.emplace_back("late");
    }
    std::map<std::string, std::string> newest;
    for (const CanvasFile& file : files) {
        const auto [kept, is_newest] = newest.emplace(without_version_suffix(file.name), file.name);
        if (is_newest) {
            student.files.push_back({file.path, kept->first});
        } else {
            student.notes.push_back(
                printable(fmt::format("{} replaced the older {}", kept->second, file.name)));
        }
    }
    return student;
}

}  // namespace

std::optional<ClassList> list_canvas(const std::vector<ExportEntry>& entries) {
    ClassList list;
    std::map<std::pair<std::string, std::string>, std::vector<CanvasFile>> files_by_student;
    std::size_t convincing = 0;
    for (const ExportEntry& entry : entries) {
        if (const auto file = parse_canvas_name(entry)) {
            convincing += file->file_id.empty() || file->file_id.size() >= 3 ? 1 : 0;
            files_by_student[{file->student, file->user_id}].push_back(*file);
        } else {
            list.strays.push_back(entry);
        }
    }
    // A loose bot can have two numbers in its name, as ada_2025_10_final.py has.
    if (convincing == 0 || list.strays.size() > entries.size() / 2) {
        return std::nullopt;
    }
    for (auto& [student, files] : files_by_student) {
        list.students.push_back(canvas_student(std::move(files)));
    }
    return list;
}

}  // namespace ttt::client
