#pragma once

#include <memory>
#include <optional>
#include <string>

#include "client/bots/bot_protocol.hpp"
#include "common/game/settings.hpp"
#include "common/system/temporary_folder.hpp"

namespace ttt::client {

enum class BotStatus : std::uint8_t { ready, no_bot, did_not_build };

// One entrant or student, with whatever plays for them.
struct Bot {
    std::string full_name;
    std::string id;             // a student's, if an export gives one
    bool is_on_roster = false;  // an export's, where two may have one name
    std::string label;          // the full name, and what tells it from another's that is the same
    Name name;                  // the nearest to that which a server takes
    std::string source;         // the file, folder or argument that it came from
    std::string fingerprint;    // changes if any of its files does
    Language language = Language::ttt;
    std::optional<Skill> skill;      // if it is the server's computer, and no program
    std::vector<std::string> notes;  // such as "late"

    BotStatus status = BotStatus::ready;
    std::string error;  // why it isn't ready, in words that follow its name
    std::string compiler_output;

    std::string file;  // of its own files, the one that is run or built
    bool seems_to_read_turns = true;
    Launch launch;
    std::shared_ptr<TemporaryFolder> workspace;  // which holds the copy of them
};

}  // namespace ttt::client
