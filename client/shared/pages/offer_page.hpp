#pragma once

#include "client/shared/pages/screens.hpp"
#include "protocol/history.hpp"

namespace ttt::client {

// Every term of an offer, for whoever is about to accept it. A set position is drawn.
Page offer_page(const OfferEntry& offer, int origin);

}  // namespace ttt::client
