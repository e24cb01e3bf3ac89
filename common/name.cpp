#include "common/name.hpp"

#include <array>
#include <cstdlib>
#include <memory>
#include <utility>

#include <utf8proc.h>

#include "common/text.hpp"

namespace ttt {
namespace {

constexpr std::size_t max_name_code_points = 24;

// Empty if the text is not UTF-8.
std::string normalised(std::string_view text, int extra_options = 0) {
    utf8proc_uint8_t* bytes = nullptr;
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | extra_options);
    const auto length = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text),
                                     &bytes, options);
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
    return length > 0 ? std::string(bytes, bytes + length) : std::string();
}

std::string_view category_of(char32_t code_point) {
    return utf8proc_category_string(static_cast<utf8proc_int32_t>(code_point));
}

// Trimmed, and with each run of spaces cut to its first. Every kind of space becomes the plain one, except
// the wide one of Japanese.
std::string with_tidy_spaces(std::string_view text) {
    std::string tidy;
    std::string_view gap;
    for (const char32_t code_point : decode_utf8(text).value_or(U"")) {
        if (category_of(code_point) != "Zs") {
            append_utf8(tidy.append(std::exchange(gap, {})), code_point);
        } else if (gap.empty() && !tidy.empty()) {
            gap = code_point == U'\u3000' ? "\u3000" : " ";
        }
    }
    return tidy;
}

bool may_begin_name(char32_t code_point) {
    return category_of(code_point).starts_with('L') || category_of(code_point) == "Nd";
}

bool is_letter_or_mark(char32_t code_point) {
    return category_of(code_point).starts_with('L') || category_of(code_point).starts_with('M');
}

bool may_follow_in_name(char32_t before, char32_t code_point) {
    // Spaces, hyphens and apostrophes; the dots between the parts of Catalan, Chinese and Japanese names;
    // Hebrew's hyphen and abbreviation marks; and Tibetan's syllable mark.
    constexpr std::u32string_view punctuation =
        U" \u3000-\u2010_.'\u2018\u2019\u00B7\u2027\u30FB\uFF65\u30A0\uFF1D\u05BE\u05F3\u05F4\u0F0B";
    // Persian and the scripts of India are spelled with joiners.
    const bool is_joiner = code_point == U'\u200C' || code_point == U'\u200D';
    if (is_joiner) {
        return is_letter_or_mark(before) && before >= U'\u0600' && before <= U'\u0DFF';
    }
    return may_begin_name(code_point) || is_letter_or_mark(code_point) ||
           punctuation.find(code_point) != std::u32string_view::npos;
}

Name name_from(std::string text) {
    std::string key = name_key(text);
    return {std::move(text), std::move(key)};
}

}  // namespace

Expected<Name> parse_name(std::string_view text) {
    if (!decode_utf8(text)) {
        return Error{"A name must be UTF-8 text."};
    }
    Name name = name_from(normalised(with_tidy_spaces(text)));
    const std::u32string code_points = decode_utf8(name.text).value_or(U"");
    if (name.key.empty() || code_points.size() > max_name_code_points) {
        return Error{"A name has 1 to 24 characters."};
    }
    for (char32_t before = U' '; const char32_t code_point : code_points) {
        if (!may_follow_in_name(std::exchange(before, code_point), code_point)) {
            return Error{"A name can hold only letters, digits, spaces and - _ . '"};
        }
    }
    if (!may_begin_name(code_points.front())) {
        return Error{"A name begins with a letter or a digit."};
    }
    return name;
}

Name name_like(std::string_view text, std::string_view suffix) {
    std::string kept;
    const std::string composed = normalised(printable(text));
    for (const char32_t code_point : decode_utf8(composed).value_or(U"")) {
        std::string letter;
        append_utf8(letter, code_point);
        kept += parse_name(std::string(kept).append(letter).append(suffix)) ? letter : " ";
    }
    const auto name = parse_name(kept + std::string(suffix));
    return name ? *name : name_from("Player");
}

std::string name_key(std::string_view text) {
    // Compatibility forms and invisible letters fold away too, so that they can't disguise a name.
    constexpr int folding = UTF8PROC_CASEFOLD | UTF8PROC_COMPAT | UTF8PROC_IGNORE;
    return with_tidy_spaces(normalised(normalised(text), folding));
}

std::string composed_form(std::string_view text) {
    return normalised(text);
}

std::string visible_form(std::string_view text) {
    return with_tidy_spaces(normalised(text, UTF8PROC_COMPAT | UTF8PROC_IGNORE));
}

Name computer_name(std::string_view level) {
    return name_from("Computer (" + std::string(level) + ")");
}

Name guest_name(const Name& guest, const Name& host) {
    return name_from(guest.text + " (guest of " + host.text + ")");
}

std::string guests_own_name(const std::string& full_name) {
    return full_name.substr(0, full_name.find(" ("));
}

}  // namespace ttt
