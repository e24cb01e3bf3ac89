#pragma once

#include "server/core/queries.hpp"

namespace ttt {

// It waits for the database, so it is not for the event loop.
Answer answer_query(Backend& backend, const QueryJob& job);

}  // namespace ttt
