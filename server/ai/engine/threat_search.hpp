#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "server/ai/budget.hpp"
#include "server/ai/engine/field.hpp"
#include "server/ai/transpositions.hpp"

namespace ttt {

// Looks for wins in which every move is a four or an open three. It tries every defence, so a win that
// it finds is proved. Up to three plies it also misses none, and needs no budget.
class ThreatSearch {
public:
    static constexpr int max_plies = 31;

    struct Win {
        Square move = no_square;
        int plies = 0;  // up to and including the winning mark
    };

    explicit ThreatSearch(Field& field) : field_(field) {}

    // The mover's shortest.
    std::optional<Win> find_win(Effort effort);

    // The first move of a win within that many plies, or `no_square`.
    Square win_within(int plies, Effort effort);

    // Whether the waiter wins whatever the mover does.
    bool is_lost(Effort effort);

    // Whether some search was stopped by its limit on plies, so that a deeper one might find more.
    bool take_was_cut_short() { return std::exchange(was_cut_short_, false); }

private:
    struct Entry {
        std::int16_t move = no_square;  // which wins within `plies`; if none, nothing does
        std::int8_t plies = 0;
        bool was_cut_short = false;
    };

    Square try_attacks(int plies, Effort effort);
    bool loses_within(int plies, Effort effort);
    bool move_wins(Square move, int plies, Effort effort);
    bool move_loses(Square move, int plies, Effort effort);

    Field& field_;
    Transpositions<Entry> known_;
    bool was_cut_short_ = false;
};

}  // namespace ttt
