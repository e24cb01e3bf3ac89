#include <sstream>

#include <fmt/core.h>

#include "client/bots/arena/setup.hpp"
#include "client/shared/pages/notation.hpp"
#include "common/charset.hpp"

namespace ttt::client {
namespace {

// Puts a space before each column's letter, and drops a spreadsheet's quotes and separators.
std::string as_cells(const std::string& line) {
    std::string cells;
    for (const char byte : plain_form(line.substr(0, line.find('#')))) {
        if (byte >= 'a' && byte <= 'z') {
            cells.erase(cells.find_last_not_of(", ") + 1);
            cells += ' ';
        }
        cells += byte == '"' || byte == ';' ? ' ' : byte;
    }
    cells.erase(cells.find_last_not_of(", ") + 1);
    return cells;
}

}  // namespace

Expected<OpeningsFile> parse_openings_file(std::string_view text, const Settings& settings, int origin) {
    const auto saved = decode_text(text);
    if (!saved || saved->find('\0') != std::string::npos) {
        return Error{"it isn't plain text. Save it as UTF-8"};
    }
    std::istringstream lines(*saved);
    OpeningsFile file;
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        const auto opening = parse_opening(as_cells(line), settings, origin);
        if (!opening) {
            return Error{fmt::format("line {}: {}", number, opening.error().message)};
        }
        if (!opening->empty() && 2 * file.count++ < settings.rounds) {
            file.openings.push_back(*opening);
        }
    }
    if (file.count == 0) {
        return Error{"it has no opening"};
    }
    if (auto error = validate(file.openings, settings)) {
        return std::move(*error);
    }
    return file;
}

}  // namespace ttt::client
