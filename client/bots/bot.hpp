#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "client/bots/bot_protocol.hpp"
#include "common/game/settings.hpp"
#include "common/system/temporary_folder.hpp"

namespace ttt::client {

enum class BotStatus : std::uint8_t { ready, no_bot, did_not_build };

// One entrant or student, with the program or computer level that plays for them.
struct Bot {
    std::string full_name;
    std::string id;                               // a student's, if an export gives one
    bool is_on_roster = false;                    // listed in an export, where two students may share a name
    std::string label;                            // the full name, extended if another bot has the same name
    Name name;                                    // the closest name to the label that a server accepts
    std::string source;                           // the file, folder or argument that the bot came from
    std::string fingerprint;                      // changes if any of the bot's files does
    std::set<std::filesystem::path> loose_files;  // the originals, if the bot has no folder of its own
    Language language = Language::ttt;
    std::optional<Skill> skill;      // set if the server's computer plays instead of a program
    std::vector<std::string> notes;  // such as "late"

    BotStatus status = BotStatus::ready;
    std::string error;  // why the bot isn't ready, worded to follow its name
    std::string compiler_output;

    std::string file;  // the file that is run or built
    bool seems_to_read_turns = true;
    Launch launch;
    std::shared_ptr<TemporaryFolder> workspace;  // holds the copy of the bot's files
};

}  // namespace ttt::client
