#include "common/system/settings_file.hpp"

#include <algorithm>
#include <sstream>

#include "common/charset.hpp"
#include "common/text.hpp"

namespace ttt {
namespace {

// Nothing if a quote isn't closed, or text follows it.
std::optional<std::string> value_in(std::string_view text) {
    const std::string_view value = trimmed(text);
    if (!value.starts_with('"') && !value.starts_with('\'')) {
        return std::string(trimmed(text.substr(0, std::min(text.find(" #"), text.find("\t#")))));
    }
    const auto closing = value.find(value.front(), 1);
    if (closing == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view rest = trimmed(value.substr(closing + 1));
    return rest.empty() || rest.starts_with('#') ? std::optional(std::string(value.substr(1, closing - 1)))
                                                 : std::nullopt;
}

}  // namespace

Expected<std::map<std::string, std::string>> parse_settings_file(std::string_view bytes) {
    const auto text = decode_text(bytes, "UTF-8");  // a wrong guess would change a phrase or a path
    if (!text || text->find('\0') != std::string::npos || text->find("\uFFFD") != std::string::npos) {
        return Error{"it must be saved as UTF-8 text"};
    }
    std::istringstream lines(*text);
    std::map<std::string, std::string> settings;
    int number = 0;
    for (std::string whole_line; std::getline(lines, whole_line);) {
        ++number;
        const std::string_view line = trimmed(whole_line);
        if (line.empty() || line.starts_with('#')) {
            continue;
        }
        const auto equals = line.find('=');
        const auto value =
            equals == std::string_view::npos ? std::nullopt : value_in(line.substr(equals + 1));
        if (!value) {
            return Error{"line " + std::to_string(number) + " is not of the form key = value"};
        }
        std::string key = ascii_lower(trimmed(line.substr(0, equals)));
        std::ranges::replace(key, '_', '-');
        if (!settings.emplace(key, *value).second) {
            return Error{"line " + std::to_string(number) + " sets '" + key + "' a second time"};
        }
    }
    return settings;
}

}  // namespace ttt
