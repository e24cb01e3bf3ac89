#include "server/core/matches/terms.hpp"

namespace ttt {

Terms usual_terms(Opponent opponent) {
    switch (opponent) {
        case Opponent::computer:
            return {.origin = Origin::own_request, .player2 = PlayerKind::computer, .is_rated = false};
        case Opponent::guest:
            return {.origin = Origin::own_request,
                    .player2 = PlayerKind::guest,
                    .is_rated = false,
                    .is_listed = false};
        case Opponent::invited_friend:
            return {.origin = Origin::private_offer, .is_listed = false};
        default:
            return {.origin = Origin::public_offer};
    }
}

Opponent opponent_word(const Terms& terms) {
    if (terms.is_local()) {
        return terms.player2 == PlayerKind::computer ? Opponent::computer : Opponent::guest;
    }
    return terms.origin == Origin::private_offer ? Opponent::invited_friend : Opponent::anyone;
}

}  // namespace ttt
