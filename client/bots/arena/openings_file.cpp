#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "client/bots/arena/openings.hpp"
#include "client/shared/pages/notation.hpp"
#include "common/charset.hpp"
#include "common/text.hpp"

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

// The numbers of a line such as "0,0, 1,-3". None if it has anything else, or an odd count of them.
std::vector<int> offsets_in(const std::string& line) {
    std::istringstream fields(as_cells(line));
    std::vector<int> numbers;
    for (std::string field; std::getline(fields, field, ',');) {
        const auto number = parse_integer(trimmed(field));
        if (!number) {
            return {};
        }
        numbers.push_back(*number);
    }
    return numbers.size() % 2 == 0 ? numbers : std::vector<int>();
}

// Our own form has neither a comma between two cells of numbers, nor a negative number.
bool counts_from_the_centre(const std::string& line) {
    const std::vector<int> numbers = offsets_in(line);
    return numbers.size() > 2 || std::ranges::any_of(numbers, [](int number) { return number < 0; });
}

// Gomocup's form has each cell's column and then its row, as steps from the centre.
Expected<Opening> opening_from_the_centre(const std::string& line, const Settings& settings) {
    const std::vector<int> numbers = offsets_in(line);
    if (numbers.empty() && !trimmed(as_cells(line)).empty()) {
        return Error{"other lines count from the centre, as in 0,0, 1,-3, and this one doesn't"};
    }
    const auto from_centre = [&](int steps) {
        return (settings.size / 2) + std::clamp(steps, -settings.size, settings.size);
    };
    Opening opening;
    for (std::size_t index = 0; index < numbers.size(); index += 2) {
        opening.push_back({from_centre(numbers[index + 1]), from_centre(numbers[index])});
    }
    const MaybeError error = validate(Openings{opening}, settings, max_tournament_opening_moves);
    return error ? Error{error->message + " The file counts from the centre."} : Expected<Opening>(opening);
}

}  // namespace

Expected<OpeningsFile> parse_openings_file(std::string_view text, const Settings& settings, int origin) {
    const auto saved = decode_text(text);
    if (!saved || saved->find('\0') != std::string::npos) {
        return Error{"it isn't plain text. Save it as UTF-8"};
    }
    std::istringstream stream(*saved);
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    OpeningsFile file{.counts_from_the_centre = std::ranges::any_of(lines, counts_from_the_centre)};
    int number = 0;
    for (const std::string& line : lines) {
        ++number;
        const auto opening = file.counts_from_the_centre ? opening_from_the_centre(line, settings)
                                                         : parse_opening(as_cells(line), settings, origin,
                                                                         max_tournament_opening_moves);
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
    // More rounds than a match has are split among several.
    if (auto error = validate(file.openings, settings, max_tournament_opening_moves);
        error && settings.rounds <= max_rounds) {
        return std::move(*error);
    }
    return file;
}

}  // namespace ttt::client
