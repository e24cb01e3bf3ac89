#pragma once

#include <string>
#include <string_view>

#include "common/error.hpp"

namespace ttt {

struct Name {
    std::string text;  // as shown
    std::string key;   // the same for all spellings of one name

    bool operator==(const Name&) const = default;
};

// A name that a person may take: tidied, in NFC, and checked.
Expected<Name> parse_name(std::string_view text);

// The valid name nearest to any text: what can't be in a name becomes a space, and the rest is cut to leave
// room for the suffix.
Name name_like(std::string_view text, std::string_view suffix = {});

// The key under which to look any text up, the names of computers and guests included.
std::string name_key(std::string_view text);

// The text in NFC. Empty if it isn't UTF-8.
std::string composed_form(std::string_view text);

// The text with compatibility forms and invisible characters folded away, but its letter case kept.
std::string visible_form(std::string_view text);

// The names of computers and guests hold parentheses, which no person's name can.
Name computer_name(std::string_view level);
Name guest_name(const Name& guest, const Name& host);
std::string guests_own_name(const std::string& full_name);

}  // namespace ttt
