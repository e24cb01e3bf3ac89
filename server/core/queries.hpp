#pragma once

#include <variant>

#include "server/core/store.hpp"

namespace ttt {

// A request that is answered from storage, off the event loop.
using Query = std::variant<request::Show, request::Stats>;

// A stored match isn't a message yet: only the core knows who is connected.
using Answer = std::variant<Message, StoredMatch>;

Answer answer_query(StoreReader& reader, const Query& query);

}  // namespace ttt
