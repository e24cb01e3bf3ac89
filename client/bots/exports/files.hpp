#pragma once

#include <filesystem>
#include <optional>

#include "common/error.hpp"

namespace ttt::client {

// Judges by the file's extension. A .jar counts as a program, not an archive.
bool is_archive(const std::filesystem::path& file);

// Unpacks a teacher's whole export into a new folder, without litter. Throws if it is past the bounds on
// size, entries or depth, damaged or encrypted.
void unpack_export(const std::filesystem::path& archive, const std::filesystem::path& into);

// Copies one student's folder or file into `into`, without litter and with its archives unpacked. A link is
// followed only if it stays inside `from`. A returned error is for the student's note, and says what was left
// out; the rest is still copied. Throws only if `into` can't be made or the disk is full, which is no
// student's fault.
MaybeError copy_submission(const std::filesystem::path& from, const std::filesystem::path& into);

}  // namespace ttt::client
