#include "client/bots/exports/copier.hpp"

#include <algorithm>
#include <fstream>
#include <tuple>

#include <fmt/core.h>

#include "client/bots/exports/file_names.hpp"
#include "client/bots/exports/files.hpp"
#include "client/bots/exports/unpack.hpp"
#include "client/bots/paths.hpp"
#include "common/system/temporary_folder.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

constexpr int max_nested_archives = 3;
// These bounds apply once a class has used its total, so that one student's zip bomb can't shut out another's
// ordinary bot.
constexpr FileBounds reserve_bounds{.mib = 2, .entries = 200, .depth = student_bounds.depth};

struct FileToCopy {
    fs::path source;  // canonical
    fs::path root;    // links must not lead out of this folder
    std::string name;
    bool is_folder = false;
    std::uintmax_t size = 0;
};

bool is_virtual_environment(const fs::path& folder) {
    std::error_code ignored;
    return fs::exists(folder / "pyvenv.cfg", ignored) || fs::exists(folder / "conda-meta", ignored);
}

class StudentCopy {
public:
    explicit StudentCopy(FileBounds bounds) : kept_(bounds), unpacked_(bounds) {}

    void copy(const std::vector<SubmittedFile>& submitted, const fs::path& into) {
        std::vector<FileToCopy> files;
        for (const auto& [source, name] : submitted) {
            leaving_out_on_failure(source.filename(), [&] {
                std::error_code error;
                const fs::path root = fs::canonical(source, error);
                if (error) {
                    throw UnusableFile("can't be read");
                }
                if (name.empty()) {
                    add_contents(files, root, root);
                } else {
                    add(files, root, root, name);
                }
            });
        }
        copy_all(std::move(files), into, 0, 0);
    }

    std::uint64_t bytes() const { return std::max(kept_.bytes(), unpacked_.bytes()); }
    std::uint64_t entries() const { return std::max(kept_.entries(), unpacked_.entries()); }
    const MaybeError& first_problem() const { return error_; }

private:
    void leaving_out_on_failure(const std::string& name, const std::function<void()>& action) {
        try {
            action();
        } catch (const UnusableFile& error) {
            if (!error_) {
                error_ = Error{fmt::format("{} was left out: it {}", printable(name), error.what())};
            }
        }
    }

    void add(std::vector<FileToCopy>& files, const fs::path& path, const fs::path& root,
             const std::string& name) const {
        std::error_code error;
        const fs::path source = fs::canonical(path, error);
        if (is_junk_file(name) || !is_within(source, root)) {
            return;
        }
        // A link must not lead into litter either: a clone's .git can hold the teacher's token.
        const fs::path within = source.lexically_relative(root);
        if (std::any_of(within.begin(), within.end(),
                        [](const fs::path& part) { return is_junk_file(part.native()); })) {
            return;
        }
        if (fs::is_regular_file(source, error)) {
            files.push_back({source, root, name, false, fs::file_size(source, error)});
        } else if (fs::is_directory(source, error) && !is_virtual_environment(source) &&
                   !is_within(path.parent_path(), source) && std::ranges::count(open_folders_, source) == 0) {
            files.push_back({source, root, name, true});
        }
    }

    void add_contents(std::vector<FileToCopy>& files, const fs::path& folder, const fs::path& root) const {
        std::error_code error;
        for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
             entry.increment(error)) {
            add(files, entry->path(), root, entry->path().filename());
        }
        if (error) {
            throw UnusableFile("can't be read");
        }
    }

    void copy_all(std::vector<FileToCopy> files, const fs::path& into, std::size_t depth, int archives) {
        // Source code is small and near the top, so this order copies it before a bound is reached.
        std::ranges::sort(files, {}, [](const FileToCopy& file) {
            return std::tuple(!file.is_folder && is_archive(file.name), file.is_folder, file.size, file.name,
                              file.source);
        });
        for (const FileToCopy& file : files) {
            leaving_out_on_failure(file.name, [&] {
                kept_.take_entry();
                if (file.is_folder) {
                    copy_folder(file, into / file.name, depth + 1, archives);
                } else if (is_archive(file.name)) {
                    copy_archive(file, into, files.size() == 1, depth, archives + 1);
                } else {
                    copy_plain_file(file, into / file.name);
                }
            });
        }
    }

    void copy_folder(const FileToCopy& folder, const fs::path& copy, std::size_t depth, int archives) {
        kept_.require_depth(depth);
        std::vector<FileToCopy> files;
        add_contents(files, folder.source, folder.root);
        if (!make_subfolder(copy)) {
            throw UnusableFile("has a name that is taken or too long");
        }
        open_folders_.push_back(folder.source);
        copy_all(std::move(files), copy, depth, archives);
        open_folders_.pop_back();
    }

    // An archive with other files beside it is unpacked into its own folder, so that the files aren't mixed.
    void copy_archive(const FileToCopy& file, const fs::path& into, bool is_alone, std::size_t depth,
                      int archives) {
        if (archives > max_nested_archives) {
            throw UnusableFile(fmt::format("goes past the bound of {} archives deep", max_nested_archives));
        }
        const TemporaryFolder scratch;
        const fs::path root = fs::canonical(scratch.path());
        unpack_archive(file.source, root, unpacked_);
        if (is_alone) {
            std::vector<FileToCopy> files;
            add_contents(files, root, root);
            copy_all(std::move(files), into, depth, archives);
            return;
        }
        // The stem of "...zip" is "..", which exists and so is passed over.
        fs::path stem = fs::path(file.name).stem();
        stem = ascii_lower(stem.extension().native()) == ".tar" ? stem.stem() : stem;
        std::error_code ignored;
        const fs::path copy = into / (fs::exists(into / stem, ignored) ? file.name : stem.native());
        copy_folder({root, root, file.name, true}, copy, depth + 1, archives);
    }

    void copy_plain_file(const FileToCopy& file, const fs::path& copy) {
        kept_.require_room(file.size);
        std::ifstream input(file.source, std::ios::binary);
        const auto read = [&](std::span<char> buffer) -> std::size_t {
            if (!input.read(buffer.data(), std::ssize(buffer)) && !input.eof()) {
                throw UnusableFile("can't be read");
            }
            return input.gcount();
        };
        std::error_code ignored;
        const auto run_bits = fs::status(file.source, ignored).permissions() & fs::perms{0111};
        if (!write_new_file(copy, run_bits != fs::perms::none, kept_, read)) {
            throw UnusableFile("has a name that is taken or too long");
        }
    }

    Quota kept_;
    Quota unpacked_;  // a separate quota, so that a zip bomb leaves room for the files beside it
    std::vector<fs::path> open_folders_;
    MaybeError error_;
};

}  // namespace

bool SubmissionCopier::has_used(std::uint64_t totals) const {
    return bytes_ >= totals * (total_.mib << 20) || entries_ >= totals * total_.entries;
}

MaybeError SubmissionCopier::copy(const std::vector<SubmittedFile>& files, const fs::path& into) {
    make_private_folder(into);
    const auto excess = [&](std::uint64_t totals) {
        return fmt::format("the class's files are past the bound of {} MiB or {} files and folders",
                           totals * total_.mib, totals * total_.entries);
    };
    if (has_used(2)) {
        return Error{"everything was left out: " + excess(2)};
    }
    const bool is_on_reserve = has_used(1);
    StudentCopy student(is_on_reserve ? reserve_bounds : student_bounds);
    student.copy(files, into);
    bytes_ += student.bytes();
    entries_ += student.entries();
    MaybeError error = student.first_problem();
    if (error && is_on_reserve) {
        error->message += ", and " + excess(1);
    }
    return error;
}

}  // namespace ttt::client
