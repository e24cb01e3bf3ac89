#pragma once

#include <array>
#include <string>

#include "common/name.hpp"

namespace ttt {

// Two names look alike if they have a shape in common. These are skeletons in the sense of Unicode's UTS 39:
// of the name as it is shown, and of its key, since letter case makes no other name.
std::array<std::string, 2> shapes_of(const Name& name);

// Stored shapes hold only while this stays the same.
std::string name_shapes_version();

}  // namespace ttt
