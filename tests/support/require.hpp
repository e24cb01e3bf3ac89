#pragma once

#include <stdexcept>

namespace ttt {

// For checks that also run outside Catch2: in the simulation and the fuzzers.
inline void require(bool holds, const char* complaint) {
    if (!holds) {
        throw std::logic_error(complaint);
    }
}

}  // namespace ttt
