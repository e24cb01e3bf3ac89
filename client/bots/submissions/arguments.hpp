#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "client/bots/bot.hpp"
#include "client/bots/options.hpp"

// How the command line names bots.
namespace ttt::client {

struct Argument {
    std::string text;
    Language language = Language::ttt;
    std::optional<std::string> name;  // before an equals sign
    std::string target;               // a path, or after a name any command

    bool is_path() const;
};

// Throws unless the text is a path, NAME=COMMAND or computer:LEVEL.
Argument parse_argument(const std::string& text);

// `argument` is computer:LEVEL or computer:STRENGTH. Throws if there is no such level.
Bot computer_bot(const std::string& argument);

// The files and folders that the arguments name. Throws as `parse_argument` does.
std::set<std::filesystem::path> paths_among(const BotOptions& options);

}  // namespace ttt::client
