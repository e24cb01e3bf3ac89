#pragma once

#include "protocol/messages.hpp"

namespace ttt {

// Throws unless the first release's clients can read the message, or its type is one that they skip.
void require_released_form(const Message& message);

const char* released_schema_path();

}  // namespace ttt
