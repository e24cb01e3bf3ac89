#pragma once

#include <string>

#include "common/game/settings.hpp"
#include "server/storage/sql/database.hpp"

namespace ttt::server::sql {

// A list of columns is a function that calls `column(name, value)` for each. It gives a statement both its
// names and its values, so the two can't get out of step.

void settings_columns(auto column, auto& settings) {
    for_each_setting(
        [&](const Setting& setting, auto& value) {
            if (!setting.is_computers) {
                column(setting.name, value);
            }
        },
        settings);
}

// The columns' names, with commas between.
std::string names_of(auto columns) {
    std::string names;
    columns([&](const char* name, const auto&) { names.append(names.empty() ? "" : ", ").append(name); });
    return names;
}

// Each list is a lambda of its own type, and so has its own `sql`.
void insert(Database& database, const char* table, auto columns) {
    Values values;
    columns([&](const char*, const auto& value) { values.push_back(value_of(value)); });
    static const std::string sql = [&] {
        std::string marks = "?";
        for (std::size_t count = 1; count < values.size(); ++count) {
            marks += ", ?";
        }
        return std::string("INSERT INTO ") + table + " (" + names_of(columns) + ") VALUES (" + marks + ")";
    }();
    database.execute(sql.c_str(), std::move(values));
}

// Reads the next row, if there is one.
bool read_row(Rows& rows, auto columns) {
    const bool is_found = rows.step();
    if (int index = 0; is_found) {
        columns([&](const char*, auto& target) { rows.fill_from(index++, target); });
    }
    return is_found;
}

}  // namespace ttt::server::sql
