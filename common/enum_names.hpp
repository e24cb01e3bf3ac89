#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace ttt {

// An enum that has words declares `spellings` beside itself, with one for each enumerator. The protocol and
// the database both use these spellings, so a released one never changes. An enum may end with `unknown`,
// which has none: it is what a client makes of a newer server's word.
template <class Enum>
inline constexpr auto enum_names = spellings(Enum());

template <class... Names>
constexpr auto spelled(Names... names) {
    return std::array<std::string_view, sizeof...(names)>{names...};
}

template <class Enum>
constexpr std::string_view name_of(Enum value) {
    const auto index = static_cast<std::size_t>(value);
    return index < enum_names<Enum>.size() ? enum_names<Enum>[index] : "unknown";
}

template <class Enum>
constexpr std::optional<Enum> enum_named(std::string_view name) {
    for (std::size_t index = 0; index < enum_names<Enum>.size(); ++index) {
        if (enum_names<Enum>[index] == name) {
            return static_cast<Enum>(index);
        }
    }
    return std::nullopt;
}

template <class Enum>
constexpr auto enum_values() {
    std::array<Enum, enum_names<Enum>.size()> values{};
    for (std::size_t index = 0; index < values.size(); ++index) {
        values[index] = static_cast<Enum>(index);
    }
    return values;
}

// "easy, medium or hard"
template <class Enum>
std::string listed_names() {
    std::string list;
    for (const std::string_view name : enum_names<Enum>) {
        if (!list.empty()) {
            list += name == enum_names<Enum>.back() ? " or " : ", ";
        }
        list += name;
    }
    return list;
}

}  // namespace ttt
