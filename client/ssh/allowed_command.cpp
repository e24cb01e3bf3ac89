#include "client/ssh/allowed_command.hpp"

#include <algorithm>
#include <array>

#include "common/text.hpp"

namespace ttt::gateway {
namespace {

constexpr std::size_t max_command_bytes = 4096;

constexpr std::array subcommands{"computer", "online", "stats",  "lobby", "leaderboard",
                                 "history",  "player", "replay", "watch", "tournament"};
constexpr std::array flags{"--plain",  "--second",   "--casual",  "--resume", "--json", "--csv",
                           "--follow", "--pairings", "--version", "--sgf",    "--psq"};
constexpr std::array options_with_values{"--name",   "--invite", "--origin",  "--variant", "--size",
                                         "--win",    "--rounds", "--clock",   "--opening", "--level",
                                         "--player", "--match",  "--round",   "--code",    "--season",
                                         "--limit",  "--offset", "--strength"};

bool is_among(const std::string& word, const auto& words) {
    return std::ranges::count(words, word) > 0;
}

std::optional<client::Words> words_of(const std::string& command) {
    auto words =
        command.size() <= max_command_bytes ? client::plain_words("ttt-client " + command) : std::nullopt;
    if (words) {
        words->erase(words->begin());
    }
    return words;
}

Error refusal_of(const std::string& word, const client::Words& before) {
    const bool may_continue_a_value =
        !word.starts_with('-') && !before.empty() && before.back().find('=') != std::string::npos;
    return Error{excerpt(word) + " is not allowed here." +
                 (may_continue_a_value
                      ? R"( A value with spaces needs two pairs of quotes, as in "'Ada Byron'".)"
                      : "")};
}

}  // namespace

// Each value is joined to its option, so that the client can't take it for anything else.
Expected<client::Words> allowed_arguments(const std::string& command) {
    const auto words = words_of(command);
    if (!words) {
        return Error{
            "That is not allowed here: there is no shell, only the game's commands, with any quotes in "
            "pairs."};
    }
    client::Words arguments;
    for (auto word = words->begin(); word != words->end(); ++word) {
        const std::string option = word->substr(0, word->find('='));
        const bool has_its_value = is_among(option, options_with_values) && word->size() > option.size() + 1;
        if (is_among(*word, flags) || has_its_value || (arguments.empty() && is_among(*word, subcommands))) {
            arguments.push_back(*word);
        } else if (!is_among(option, options_with_values)) {
            return refusal_of(*word, arguments);
        } else if (option == *word && std::next(word) != words->end() && !std::next(word)->empty()) {
            arguments.push_back(option + '=' + *++word);
        } else {
            return Error{option + " needs a value."};
        }
    }
    return arguments;
}

bool asks_for_help(const std::string& command) {
    const client::Words words = words_of(command).value_or(client::Words());
    return words == client::Words{"help"} || is_among("--help", words) || is_among("-h", words);
}

std::string visitors_help() {
    return R"(With nothing after the host's name, you get the menu. Or add one of these, and
give ssh its -t option if you want the full screen:

  computer [--level easy|medium|hard | --strength 1-8] [--second]
      [--opening CELLS] [--resume]
  online [--casual]
      with [--variant WORD] [--size N] [--win N] [--rounds N] [--clock 3+2]
  stats, leaderboard [--season N], history
      with [--player NAME] [--csv]
  player [--player NAME]
  lobby
  replay --match ID [--round N] [--sgf | --psq]
  watch --match ID [--follow]
  tournament [--code CODE [--csv] [--pairings | --follow]]

All take --name NAME, --invite PHRASE, --origin 0|1 and --plain. Those that
only show something take --json, and lists take --limit N and --offset N.

If ssh warns that the key exchange isn't post-quantum, your visit is encrypted
all the same. But a future quantum computer could read a recording of it.
)";
}

}  // namespace ttt::gateway
