#include "client/bots/exports/exports.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <tuple>

#include <fmt/core.h>
#include <utf8proc.h>

#include "client/bots/exports/file_names.hpp"
#include "client/bots/exports/platforms.hpp"
#include "client/bots/paths.hpp"
#include "common/charset.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

// macOS stores file names with their accents decomposed.
std::string composed_name(std::string_view name) {
    const std::string text = printable(trimmed(name));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> composed(
        utf8proc_NFC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
    return composed ? reinterpret_cast<const char*>(composed.get()) : text;
}

// The platforms with the surest evidence are tried first.
std::optional<ClassList> list_any_platform(const fs::path& folder) {
    const std::vector<ExportEntry> entries = export_entries(folder);
    if (auto list = list_gradescope(entries)) {
        return list;
    }
    if (auto list = list_moodle(entries)) {
        return list;
    }
    if (auto list = list_github_classroom(folder, entries)) {
        return list;
    }
    return list_canvas(entries);
}

}  // namespace

std::vector<ExportEntry> export_entries(const fs::path& folder) {
    const fs::path root = fs::canonical(folder);
    std::vector<ExportEntry> entries;
    for (const auto& entry : fs::directory_iterator(folder)) {
        const std::string name = entry.path().filename();
        std::error_code ignored;
        const bool is_folder = entry.is_directory(ignored);
        if (!is_junk_file(name) && (is_folder || entry.is_regular_file(ignored)) &&
            is_within(fs::canonical(entry, ignored), root)) {
            const auto text = decode_utf8(name) ? name : decode_text(name);
            entries.push_back({entry.path(), text ? *text : printable(name), is_folder});
        }
    }
    std::ranges::sort(entries, {}, &ExportEntry::path);
    return entries;
}

std::optional<std::vector<Student>> read_export(
    const fs::path& folder, const fs::path& workspace,
    const std::function<void(const std::string& notice)>& skipped) {
    std::optional<ClassList> list = list_any_platform(folder);
    if (!list) {
        return std::nullopt;
    }
    for (const ExportEntry& stray : list->strays) {
        skipped(fmt::format("Skipped {}, which belongs to no student.", printable(stray.name)));
    }
    for (ListedStudent& student : list->students) {
        student.id = composed_name(student.id);
        student.name = composed_name(trimmed(student.name).empty() ? student.id : student.name);
    }
    std::ranges::stable_sort(list->students, {},
                             [](const ListedStudent& student) { return std::tie(student.name, student.id); });
    make_private_folder(workspace);
    SubmissionCopier copier;
    std::vector<Student> students;
    for (const auto& [name, id, files, notes] : list->students) {
        const fs::path own = workspace / std::to_string(students.size() + 1);
        students.push_back({name, id, own, notes, copier.copy(files, own)});
    }
    return students;
}

}  // namespace ttt::client
