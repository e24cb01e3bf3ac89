#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <stdexcept>

namespace ttt::client {

struct FileBounds {
    std::uint64_t mib = 0;
    std::uint64_t entries = 0;  // files, folders and links
    std::size_t depth = 0;      // folders within folders
};

constexpr FileBounds class_bounds{.mib = 2048, .entries = 200'000, .depth = 64};
constexpr FileBounds student_bounds{.mib = 128, .entries = 5000, .depth = 32};

// The message follows the file's name, as "is encrypted" does.
struct UnusableFile : std::runtime_error {
    using runtime_error::runtime_error;
};

// Counts what is written. Each check throws an UnusableFile that names the bound.
class Quota {
public:
    explicit Quota(FileBounds bounds) : bounds_(bounds) {}

    void require_room(std::uint64_t bytes) const;
    void require_depth(std::size_t depth) const;
    void take_bytes(std::uint64_t bytes);
    void take_entry();

    std::uint64_t bytes() const { return bytes_; }
    std::uint64_t entries() const { return entries_; }

private:
    FileBounds bounds_;
    std::uint64_t bytes_ = 0;
    std::uint64_t entries_ = 0;
};

// Makes the parent folders too. An existing folder is left as it is.
void make_private_folder(const std::filesystem::path& folder);

// Returns false if the name is taken by a file, or too long. Throws if the disk is full.
bool make_subfolder(const std::filesystem::path& folder);

// Writes an owner-only file from `read`, until `read` returns 0. Fails as `make_subfolder` does.
bool write_new_file(const std::filesystem::path& file, bool is_executable, Quota& quota,
                    const std::function<std::size_t(std::span<char>)>& read);

}  // namespace ttt::client
