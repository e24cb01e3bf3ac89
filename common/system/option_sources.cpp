#include "common/system/option_sources.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <system_error>

#include "common/system/settings_file.hpp"
#include "common/system/start_of_file.hpp"
#include "common/text.hpp"

namespace ttt {
namespace {

constexpr std::size_t max_file_bytes = std::size_t{64} * 1024;

// Some versions of CLI11 take any other word for true.
std::string true_or_false(const std::string& value) {
    constexpr std::array words{"true",  "t", "yes", "y", "on",  "enable",  "+",
                               "false", "f", "no",  "n", "off", "disable", "-"};
    const bool is_known = parse_integer(value) || std::ranges::count(words, ascii_lower(value)) > 0;
    return is_known ? "" : "'" + value + "' is not true or false";
}

void give(CLI::Option& option, const std::string& value, const std::string& source) {
    try {
        option.add_result(value)->run_callback();
    } catch (const CLI::ParseError& error) {
        throw CLI::ValidationError(source, error.what());
    }
}

std::map<std::string, std::string> read_settings(const std::string& path) {
    std::string content;
    try {
        content = start_of_file(path, max_file_bytes + 1);
    } catch (const std::system_error& failure) {
        throw CLI::ValidationError(path, failure.code().message());
    }
    if (content.size() > max_file_bytes) {
        throw CLI::ValidationError(path, "it is too large for a settings file");
    }
    const auto settings = parse_settings_file(content);
    if (!settings) {
        throw CLI::ValidationError(path, settings.error().message);
    }
    return *settings;
}

}  // namespace

void add_switch(CLI::App& app, const std::string& name, bool& target, const std::string& description,
                bool when_given) {
    const auto store = [&target, when_given](std::int64_t count) { target = (count > 0) == when_given; };
    app.add_flag_function(name, store, description)->check(true_or_false);
}

void fill_from_other_sources(CLI::App& app, const std::string& prefix, const std::string& settings_file) {
    auto settings =
        settings_file.empty() ? std::map<std::string, std::string>() : read_settings(settings_file);
    for (CLI::Option* option : app.get_options([](CLI::Option* one) { return one->get_configurable(); })) {
        const std::string& key = option->get_single_name();
        std::string variable = prefix + ascii_upper(key);
        std::ranges::replace(variable, '-', '_');
        const char* from_environment = std::getenv(variable.c_str());
        const auto from_file = settings.extract(key);
        if (option->count() > 0) {
            continue;
        }
        if (from_environment != nullptr && *from_environment != '\0') {
            give(*option, std::string(trimmed(from_environment)), variable);
        } else if (from_file) {
            give(*option, from_file.mapped(), settings_file);
        }
    }
    if (!settings.empty()) {
        throw CLI::ValidationError(settings_file, "there is no setting '" + settings.begin()->first + "'");
    }
}

}  // namespace ttt
