#pragma once

#include <filesystem>
#include <optional>

#include "common/error.hpp"

namespace ttt::client {

// By its ending. A .jar is a program, and so isn't one.
bool is_archive(const std::filesystem::path& file);

// Unpacks a teacher's whole export into a new folder, without litter. Throws if it is past the bounds on
// size, entries or depth, damaged or encrypted.
void unpack_export(const std::filesystem::path& archive, const std::filesystem::path& into);

// Copies one student's folder or file into `into`, without litter and with its archives unpacked. A link is
// followed only if it stays inside `from`. A problem is for the student's note, and says what was left out;
// the rest is still copied. It throws only if `into` can't be made or the disk is full, which is no student's
// fault.
MaybeError copy_submission(const std::filesystem::path& from, const std::filesystem::path& into);

}  // namespace ttt::client
