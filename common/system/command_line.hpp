#pragma once

#include <iostream>
#include <optional>
#include <string>

#include <CLI/CLI.hpp>

#include "common/enum_names.hpp"
#include "common/text.hpp"

namespace ttt {

// The exit status for a mistake on the command line.
inline constexpr int usage_status = 2;

// In decimal only: CLI11's own conversion would read 010 as 8.
template <class Number>
CLI::Option* add_number(CLI::App& app, const std::string& name, Number& target, int lowest, int highest,
                        const std::string& description) {
    const auto store = [=, &target](const std::string& text) {
        const int number = parse_integer(text).value_or(lowest - 1);
        if (number < lowest || number > highest) {
            throw CLI::ValidationError(name, "'" + text + "' is not a whole number from " +
                                                 std::to_string(lowest) + " to " + std::to_string(highest));
        }
        target = static_cast<Number>(number);
    };
    return app.add_option_function<std::string>(name, store, description)->type_name("N");
}

template <class Enum>
CLI::Option* add_choice(CLI::App& app, const std::string& name, Enum& target,
                        const std::string& description) {
    const auto store = [name, &target](const std::string& text) {
        const auto choice = enum_named<Enum>(ascii_lower(text));
        if (!choice) {
            throw CLI::ValidationError(name, "'" + text + "' is not " + listed_names<Enum>());
        }
        target = *choice;
    };
    return app.add_option_function<std::string>(name, store, description)->type_name("WORD");
}

// An empty value, as from an unset shell variable, must not quietly mean the default.
inline std::string not_empty(const std::string& value) {
    return value.empty() ? "it can't be empty" : "";
}

inline CLI::Option* add_file(CLI::App& app, const std::string& name, std::string& target,
                             const std::string& description) {
    return app.add_option(name, target, description)->type_name("FILE")->check(not_empty);
}

// Gives nothing if the program should go on. Otherwise it prints the help or the error, and gives the exit
// status.
inline std::optional<int> parse_command_line(CLI::App& app, int argc, const char* const* argv,
                                             std::string (*reworded)(const std::string&) = nullptr) {
    try {
        app.parse(argc, argv);
        return std::nullopt;
    } catch (const CLI::Success& done) {
        return app.exit(done);
    } catch (const CLI::ParseError& error) {
        std::cerr << app.get_name() << ": "
                  << printable(reworded != nullptr ? reworded(error.what()) : error.what())
                  << " (see --help)\n";
        return usage_status;
    }
}

}  // namespace ttt
