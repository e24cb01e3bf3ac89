#include "client/bots/exports/files.hpp"

#include <algorithm>
#include <array>

#include "client/bots/exports/copier.hpp"
#include "client/bots/exports/unpack.hpp"
#include "common/text.hpp"

namespace ttt::client {

bool is_archive(const std::filesystem::path& file) {
    constexpr std::array endings{".zip",     ".7z",   ".tar",    ".tar.gz", ".tgz",
                                 ".tar.bz2", ".tbz2", ".tar.xz", ".txz"};
    const std::string name = ascii_lower(file.filename().string());
    return std::ranges::any_of(endings, [&](const char* ending) { return name.ends_with(ending); });
}

void unpack_export(const std::filesystem::path& archive, const std::filesystem::path& into) {
    make_private_folder(into);
    try {
        Quota quota(class_bounds);
        unpack_archive(archive, into, quota);
    } catch (const UnusableFile& error) {
        throw std::runtime_error(printable(archive.string()) + " " + error.what());
    }
}

MaybeError copy_submission(const std::filesystem::path& from, const std::filesystem::path& into) {
    std::error_code ignored;
    const bool is_folder = std::filesystem::is_directory(from, ignored);
    return SubmissionCopier().copy({{from, is_folder ? "" : from.filename().string()}}, into);
}

}  // namespace ttt::client
