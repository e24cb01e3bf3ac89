#pragma once

#include <string>

#include "client/shared/pages/screens.hpp"

// What the forms for a game and for a tournament have in common.
namespace ttt::client {

// Goes round the values. From a value that isn't among them, it goes to either end.
template <class Values>
auto neighbour(const Values& values, typename Values::const_iterator current, int step) {
    const auto count = std::ssize(values);
    const auto place = current == values.end() && step > 0 ? -1 : current - values.begin();
    return values[(place + step + count) % count];
}

// A row whose value the arrows change. `meaning` says what Enter does on it.
inline void add_adjustable_row(TextTable& table, const char* label, const std::string& value,
                               std::string note, const char* word, const char* meaning) {
    table.add({label, "‹ " + value + " ›", std::move(note)},
              {.word = word, .meaning = meaning, .is_adjustable = true});
}

}  // namespace ttt::client
