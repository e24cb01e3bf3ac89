#include "client/bots/submissions/arguments.hpp"

#include <fmt/core.h>

#include "common/text.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

void take_prefix(Argument& argument) {
    for (const Language other : {Language::gomocup, Language::codingame}) {
        if (const std::string prefix = std::string(name_of(other)) + ':';
            argument.target.starts_with(prefix)) {
            argument.language = other;
            argument.target.erase(0, prefix.size());
        }
    }
}

}  // namespace

bool Argument::is_path() const {
    std::error_code ignored;
    return fs::exists(target, ignored);
}

Argument parse_argument(const std::string& text) {
    Argument argument{.text = text, .target = text};
    take_prefix(argument);
    const std::string rest = argument.target;
    if (argument.is_path() || text.starts_with("computer:")) {
        return argument;
    }
    const auto equals = rest.find('=');
    if (equals == std::string::npos) {
        throw std::runtime_error(fmt::format(
            "there is no file {}. A bot is a file, a folder, NAME=COMMAND or computer:LEVEL", rest));
    }
    const auto name = parse_name(rest.substr(0, equals));
    if (!name) {
        throw std::runtime_error(fmt::format("{} is no file, and {} can't be a name. {}", rest,
                                             rest.substr(0, equals), name.error().message));
    }
    argument.name = name->text;
    argument.target = rest.substr(equals + 1);
    take_prefix(argument);
    if (trimmed(argument.target).empty()) {
        throw std::runtime_error(name->text + "= needs a file or a command after it");
    }
    return argument;
}

Bot computer_bot(const std::string& argument) {
    const auto skill = parse_skill(argument.substr(argument.find(':') + 1));
    if (!skill) {
        throw std::runtime_error(argument + ": the computer's level is " + listed_names<Level>() +
                                 ", or a strength from 1 to 8");
    }
    return {.full_name = computer_name(*skill).text, .source = argument, .skill = skill};
}

std::set<fs::path> paths_among(const BotOptions& options) {
    std::set<fs::path> paths;
    for (const std::string& text : options.bots) {
        if (const Argument argument = parse_argument(text); argument.is_path()) {
            paths.insert(argument.target);
        }
    }
    return paths;
}

}  // namespace ttt::client
