#pragma once

#include <cstdint>

#include "common/game/settings.hpp"

namespace ttt {

// How a match's players came together.
enum class Origin : std::uint8_t { public_offer, private_offer, own_request };

enum class PlayerKind : std::uint8_t { person, computer, guest };

// What a match counts for, and who may see it. The settings say how it is played.
struct Terms {
    Origin origin = Origin::public_offer;
    PlayerKind player2 = PlayerKind::person;  // Player 1 is a person who has signed in
    bool is_rated = true;
    bool is_listed = true;          // in the lobby
    bool can_be_called_off = true;  // by a forfeit before the second move

    bool operator==(const Terms&) const = default;

    // A local match has one connection at most, and sleeps on disk while it has none.
    bool is_local() const { return player2 != PlayerKind::person; }
    int people() const { return is_local() ? 1 : 2; }
};

// The terms that `play` asks for with that word, and the word for a match on these terms.
Terms usual_terms(Opponent opponent);
Opponent opponent_word(const Terms& terms);

}  // namespace ttt
