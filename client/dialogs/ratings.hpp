#pragma once

#include "client/dialogs/session.hpp"

namespace ttt {

// Gives the view the ratings of the match's signed-in people, if it has room for them.
void show_ratings(Session& session, const State& state);

}  // namespace ttt
