#pragma once

#include <cstdint>

#include "common/enum_names.hpp"

namespace ttt {

// What a server may offer beyond the first release. README.md, beside this file, says what each covers.
enum class Feature : std::uint8_t { clock, draw, undo, pause };

template <>
inline constexpr auto enum_names<Feature> = spelled("clock", "draw", "undo", "pause");

}  // namespace ttt
