#pragma once

#include <functional>
#include <optional>
#include <string>

#include "client/console/dialogs/history/replay.hpp"
#include "client/console/records/game_file.hpp"

namespace ttt::client {

// The games of a file, which the server reviews one at a time.
class GameFile {
public:
    // Throws unless the wanted game, or else some game, can be played here.
    GameFile(std::string path, const RequestedSettings& board, std::optional<int> wanted_game);

    // Steps through the games from the wanted game on, and says which are left out.
    ReplayEnd step_through(Console& console, ReplayOptions options) const;

    // Prints the wanted game, or else all games. Throws at the end if a game was left out.
    void print(Console& console,
               const std::function<void(const Replay&, const std::string& label)>& print_game) const;

private:
    std::string label_of(std::size_t index) const;
    std::string complaint_about(std::size_t index) const;

    std::string path_;
    std::optional<int> wanted_game_;
    std::vector<Expected<Replay>> games_;
    std::string size_note_;  // empty unless the size is assumed
};

}  // namespace ttt::client
