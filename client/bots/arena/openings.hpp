#pragma once

#include <string_view>

#include "client/bots/program.hpp"
#include "common/game/openings.hpp"

namespace ttt::client {

struct OpeningsFile {
    Openings openings;  // as many as the settings' rounds use
    int count = 0;
    bool counts_from_the_centre = false;
};

// One opening a line, written as for --opening, run together as in "h8i9", or in Gomocup's form, as in
// "0,0, 1,-3". A comment begins with #.
Expected<OpeningsFile> parse_openings_file(std::string_view text, const Settings& settings, int origin);

// Short openings after which the computer finds the sides about even, or else the most even of those tried.
// They differ where the board allows, and follow from the seed.
Openings random_openings(const Settings& settings, int count, std::uint64_t seed, const CheckIn& check_in);

}  // namespace ttt::client
