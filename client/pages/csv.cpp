#include "client/pages/csv.hpp"

#include <fmt/core.h>

namespace ttt {
namespace {

// Our own server admits no name that needs any of this, but we may be talking to another.
std::string csv_field(std::string text) {
    if (const auto first = text.find_first_not_of(' ');
        first != std::string::npos && text.find_first_of("=+-@") == first) {
        text.insert(text.begin(), '\'');
    }
    if (text.find_first_of(",;\"") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char byte : text) {
        quoted.append(byte == '"' ? 2 : 1, byte);
    }
    return quoted + '"';
}

}  // namespace

std::string players_as_csv(const std::vector<Player>& players) {
    std::string csv = "name,symbol,wins,losses,ties\n";
    for (const Player& player : players) {
        csv += fmt::format("{},{},{},{},{}\n", csv_field(player.name),
                           player.symbol ? name_of(*player.symbol) : "", player.wins, player.losses,
                           player.ties);
    }
    return csv;
}

}  // namespace ttt
