#pragma once

#include <cstdint>

#include "common/enum_names.hpp"

namespace ttt {

enum class Variant : std::uint8_t { classic, ultimate, misere, vanishing, exact, unknown };

template <>
inline constexpr auto enum_names<Variant> = spelled("classic", "ultimate", "misere", "vanishing", "exact");

}  // namespace ttt
