#include "client/bots/exports/unpack.hpp"

#include <algorithm>
#include <array>
#include <clocale>
#include <map>
#include <memory>

#include <archive.h>
#include <archive_entry.h>

#include "client/bots/exports/file_names.hpp"
#include "client/bots/paths.hpp"
#include "common/charset.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_file_name_bytes = 255;
// Leaves room within PATH_MAX for the folders that the file is later copied to.
constexpr std::size_t max_entry_path_bytes = 2048;
// This limit counts litter too, which takes time to read though it is never written.
constexpr std::size_t max_headers = 1'000'000;

// libarchive gives names in the thread's charset, and loses those that don't fit it.
class Utf8Locale {
public:
    Utf8Locale() = default;
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() {
        ::uselocale(previous_);
        if (utf8_ != nullptr) {
            ::freelocale(utf8_);
        }
    }

private:
    locale_t utf8_ = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    locale_t previous_ = ::uselocale(utf8_);
};

class ArchiveReader {
public:
    explicit ArchiveReader(const fs::path& file) {
        // Only a zip's central directory has the modes and links, and a zip without one is truncated.
        archive_read_support_format_zip_seekable(archive_.get());
        archive_read_support_format_7zip(archive_.get());
        archive_read_support_format_tar(archive_.get());
        archive_read_support_filter_gzip(archive_.get());
        archive_read_support_filter_bzip2(archive_.get());
        archive_read_support_filter_xz(archive_.get());
        is_open_ = archive_read_open_filename(archive_.get(), file.c_str(), 65536) == ARCHIVE_OK;
        if (!is_open_) {
            fail();
        }
    }

    // Returns null after the last entry.
    archive_entry* next() {
        archive_entry* entry = nullptr;
        const int status = archive_read_next_header(archive_.get(), &entry);
        if (status == ARCHIVE_EOF) {
            return nullptr;
        }
        if (status < ARCHIVE_WARN || status == ARCHIVE_RETRY || archive_entry_is_encrypted(entry) != 0) {
            fail();
        }
        if (++headers_ > max_headers) {
            throw UnusableFile("goes past the bound of " + std::to_string(max_headers) + " entries");
        }
        return entry;
    }

    std::size_t read(std::span<char> buffer) {
        const la_ssize_t size = archive_read_data(archive_.get(), buffer.data(), buffer.size());
        if (size < 0) {
            fail();
        }
        return size;
    }

    bool is_zip() const {
        return (archive_format(archive_.get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP;
    }

private:
    [[noreturn]] void fail() const {
        // libarchive crashes if it is asked about encryption after failing to open the file.
        if (is_open_ && archive_read_has_encrypted_entries(archive_.get()) > 0) {
            throw UnusableFile("is encrypted");
        }
        const char* reason = archive_error_string(archive_.get());
        throw UnusableFile("is damaged or unreadable" +
                           (reason != nullptr ? " (" + printable(trimmed(reason)) + ")" : ""));
    }

    Utf8Locale locale_;
    std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
    bool is_open_ = false;
    std::size_t headers_ = 0;
};

// Maps a zip's non-UTF-8 names to UTF-8. They are decoded together, since a single name is too short to
// reveal a charset.
std::map<std::string, std::string> legacy_zip_names(const fs::path& zip) {
    constexpr std::size_t max_bytes = std::size_t{16} << 20;
    std::string bytes;
    ArchiveReader reader(zip);
    while (archive_entry* entry = reader.next()) {
        const char* name = archive_entry_pathname(entry);
        if (name != nullptr && !decode_utf8(name) && bytes.size() < max_bytes &&
            std::string_view(name).find_first_of("\r\n") == std::string_view::npos) {
            bytes.append(name).append("\n");
        }
    }
    const auto detected = decode_text(bytes);
    const auto western = decode_text(bytes, "WINDOWS-1252");
    // Where a text file would use Windows's Western charset, a zip's names use DOS's CP850.
    const auto text = detected && western && *detected != *western ? detected : decode_text(bytes, "CP850");
    const auto before = split_at(bytes, '\n');
    const auto after = split_at(text ? *text : "", '\n');
    std::map<std::string, std::string> names;
    for (std::size_t index = 0; before.size() == after.size() && index < before.size(); ++index) {
        names[before[index]] = after[index];
    }
    return names;
}

// Shortening keeps the extension, which identifies the language.
std::string fitting_file_name(const std::string& name) {
    if (name.size() <= max_file_name_bytes) {
        return name;
    }
    constexpr std::size_t ending_bytes = 32;
    const auto start_of_letter = [&](std::size_t at) {
        while (at > 0 && (name[at] & 0xC0) == 0x80) {
            --at;
        }
        return at;
    };
    return name.substr(0, start_of_letter(max_file_name_bytes - ending_bytes - 3)) +
           name.substr(start_of_letter(name.size() - ending_bytes));
}

class Unpacker {
public:
    Unpacker(const fs::path& file, const fs::path& into, Quota& quota)
        : file_(file), into_(fs::canonical(into)), quota_(quota), reader_(file) {}

    void unpack() {
        while (archive_entry* entry = reader_.next()) {
            unpack_entry(entry);
            // Except in a zip, passing over data takes as long as unpacking it.
            if (!reader_.is_zip()) {
                discard_data();
            }
        }
        make_links();
    }

private:
    std::string decoded(const char* name) {
        if (name == nullptr) {
            return {};
        }
        std::string text = name;
        if (!decode_utf8(text)) {
            if (!legacy_names_ && reader_.is_zip()) {
                legacy_names_ = legacy_zip_names(file_);
            }
            if (legacy_names_ && legacy_names_->contains(text)) {
                text = legacy_names_->at(text);
            } else {
                const auto alone = decode_text(text);
                text = alone ? *alone : printable(text);
            }
        }
        // Backslashes are replaced after decoding, since their byte can be half of a Japanese character.
        std::ranges::replace(text, '\\', '/');
        return text;
    }

    // ".." is dropped, so a path that begins in one student's folder stays there.
    std::vector<std::string> parts_of(const char* name) {
        std::vector<std::string> parts;
        for (const std::string& part : split_at(decoded(name), '/')) {
            const bool is_drive = parts.empty() && part.size() == 2 && part[1] == ':';
            if (!part.empty() && part != "." && part != ".." && !is_drive) {
                parts.push_back(fitting_file_name(part));
            }
        }
        return parts;
    }

    fs::path path_of(std::span<const std::string> parts) const {
        fs::path path = into_;
        for (const std::string& part : parts) {
            path /= part;
        }
        return path;
    }

    bool make_folders(std::span<const std::string> parts) {
        try {
            quota_.require_depth(parts.size());
        } catch (const UnusableFile& error) {
            throw UnusableFile(error.what() + (", in " + excerpt(parts[0] + "/" + parts[1])));
        }
        fs::path folder = into_;
        for (const std::string& part : parts) {
            folder /= part;
            if (std::error_code ignored; !fs::is_directory(folder, ignored)) {
                quota_.take_entry();
                if (!make_subfolder(folder)) {
                    return false;
                }
            }
        }
        return true;
    }

    void unpack_entry(archive_entry* entry) {
        const std::vector<std::string> names = parts_of(archive_entry_pathname(entry));
        const std::span parts(names);
        if (parts.empty()) {
            return;
        }
        // A skipped entry's parent folders are still made, so that no student vanishes.
        const fs::path path = path_of(parts);
        if (path.native().size() - into_.native().size() > max_entry_path_bytes) {
            make_folders(parts.first(is_junk_file(parts[0]) ? 0 : 1));
            return;
        }
        const auto litter = std::ranges::find_if(parts, is_junk_file);
        if (litter != parts.end() || archive_entry_filetype(entry) == AE_IFDIR) {
            make_folders({parts.begin(), litter});
            return;
        }
        if (!make_folders(parts.first(parts.size() - 1))) {
            return;
        }
        quota_.take_entry();
        std::error_code ignored;
        if (fs::is_regular_file(path, ignored)) {
            fs::remove(path, ignored);
        }
        if (const char* original = archive_entry_hardlink(entry)) {
            fs::create_hard_link(path_of(parts_of(original)), path, ignored);
        } else if (archive_entry_filetype(entry) == AE_IFLNK) {
            const std::string target = decoded(archive_entry_symlink(entry));
            if (!target.starts_with('/') && target.size() <= max_entry_path_bytes) {
                links_[path] = target;
            }
        } else if (archive_entry_filetype(entry) == AE_IFREG) {
            write_new_file(path, (archive_entry_perm(entry) & 0111) != 0, quota_,
                           [&](std::span<char> buffer) { return reader_.read(buffer); });
        }
    }

    void discard_data() {
        std::array<char, 16384> buffer{};
        while (const std::size_t size = reader_.read(buffer)) {
            quota_.take_bytes(size);
        }
    }

    // Links are made last, so that nothing is written through a link. Their targets can be checked only once
    // all the links exist.
    void make_links() {
        std::error_code error;
        for (const auto& [link, target] : links_) {
            fs::create_symlink(target, link, error);
        }
        for (const auto& [link, target] : links_) {
            if (fs::is_symlink(link, error) && !is_within(fs::canonical(link, error), into_)) {
                fs::remove(link);
            }
        }
    }

    fs::path file_;
    fs::path into_;
    Quota& quota_;
    ArchiveReader reader_;
    std::optional<std::map<std::string, std::string>> legacy_names_;
    std::map<fs::path, std::string> links_;
};

}  // namespace

void unpack_archive(const fs::path& file, const fs::path& into, Quota& quota) {
    Unpacker(file, into, quota).unpack();
}

}  // namespace ttt::client
