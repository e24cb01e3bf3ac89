#pragma once

#include <string>

#include "client/shared/pages/screens.hpp"

namespace ttt::client {

// As lines of text, each ended by a newline.
std::string lay_out(const Page& page);

}  // namespace ttt::client
