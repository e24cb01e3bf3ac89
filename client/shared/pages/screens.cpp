#include "client/shared/pages/screens.hpp"

#include <algorithm>
#include <numeric>

#include "common/text.hpp"

namespace ttt::client {

std::optional<NumberedLine::Mark> NumberedLine::mark_at(Position cell) const {
    const auto index = std::ranges::find(moves, cell) - moves.begin();
    if (index >= std::min<std::ptrdiff_t>(std::ssize(moves), 9)) {
        return std::nullopt;
    }
    return Mark{static_cast<char>('1' + index), index % 2 == 0 ? first_mover : other(first_mover)};
}

std::string MatchScreen::line_for(Position cell) const {
    return std::to_string(cell.row + wording.origin) + " " + std::to_string(cell.col + wording.origin);
}

void TextTable::add(std::vector<std::string> row, Action action) {
    rows.push_back(std::move(row));
    actions.push_back(std::move(action));
}

std::vector<std::string> TextTable::headings() const {
    std::vector<std::string> texts;
    texts.reserve(columns.size());
    for (const Column& column : columns) {
        texts.push_back(column.heading);
    }
    return texts;
}

std::vector<int> TextTable::widths() const {
    std::vector<int> widest(columns.size());
    for (std::size_t index = 0; index < columns.size(); ++index) {
        widest[index] = std::max(display_width(columns[index].heading), columns[index].least_width);
        for (const auto& row : rows) {
            widest[index] = std::max(widest[index], display_width(row[index]));
        }
    }
    return widest;
}

int TextTable::width() const {
    const std::vector<int> each = widths();
    return std::reduce(each.begin(), each.end()) + (column_gap * (static_cast<int>(each.size()) - 1));
}

int Chart::width() const {
    int widest = table.width();
    for (const std::string& line : legend) {
        widest = std::max(widest, display_width(line));
    }
    return widest;
}

void TextTable::drop_column(std::size_t index) {
    columns.erase(columns.begin() + static_cast<std::ptrdiff_t>(index));
    for (auto& row : rows) {
        row.erase(row.begin() + static_cast<std::ptrdiff_t>(index));
    }
}

std::vector<Action> Page::actions() const {
    std::vector<Action> all;
    for (const auto& block : blocks) {
        if (const auto* table = std::get_if<TextTable>(&block)) {
            std::ranges::copy_if(table->actions, std::back_inserter(all),
                                 [](const Action& action) { return !action.word.empty(); });
        }
    }
    return all;
}

double Trend::mean() const {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace ttt::client
