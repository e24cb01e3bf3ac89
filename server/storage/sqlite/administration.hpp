#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// What an operator does to a database. Each is safe beside a running server, and throws if it can't be done.
namespace ttt {

// Frees a person's name for its next `hello`, and gives its spelling.
std::string reset_token(const std::filesystem::path& path, std::string_view name);

struct Ban {
    std::string spelling;
    bool is_unused = false;  // nobody had taken the name
};

// Bars a name from signing in, and hides it and its guests from the lists.
Ban ban(const std::filesystem::path& path, std::string_view name);

// Gives the name's spelling.
std::string unban(const std::filesystem::path& path, std::string_view name);

// Writes the database as it is at one moment to a file that must not exist.
void back_up(const std::filesystem::path& path, const std::filesystem::path& copy);

}  // namespace ttt
