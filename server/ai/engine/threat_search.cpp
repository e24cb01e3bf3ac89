#include "server/ai/engine/threat_search.hpp"

#include "server/ai/engine/moves.hpp"

namespace ttt {

std::optional<ThreatSearch::Win> ThreatSearch::find_win(Effort effort) {
    for (int plies = 1; plies <= max_plies; plies += 2) {
        if (const Square move = win_within(plies, effort); move != no_square) {
            return Win{move, plies};
        }
        if (!take_was_cut_short()) {
            break;
        }
    }
    return std::nullopt;
}

bool ThreatSearch::is_lost(Effort effort) {
    for (int plies = 2; plies <= max_plies; plies += 2) {
        if (loses_within(plies, effort)) {
            return true;
        }
        if (!take_was_cut_short()) {
            break;
        }
    }
    return false;
}

Square ThreatSearch::win_within(int plies, Effort effort) {
    const Symbol attacker = field_.mover();
    if (field_.count(attacker, Threat::win) > 0) {
        return field_.squares_with(attacker, Threat::win).first();
    }
    if (plies < 3) {
        was_cut_short_ = true;
        return no_square;
    }
    if (field_.count(field_.waiter(), Threat::win) > 0) {  // the block must keep the attack going
        const Square block = field_.squares_with(field_.waiter(), Threat::win).first();
        return move_wins(block, plies, effort) ? block : no_square;
    }
    if (field_.count(attacker, Threat::decisive) > 0) {
        return field_.squares_with(attacker, Threat::decisive).first();
    }
    if (field_.count(attacker, Threat::four) + field_.count(attacker, Threat::three) == 0) {
        return no_square;
    }
    if (plies < 5) {
        was_cut_short_ = true;
        return no_square;
    }
    return try_attacks(plies, effort);
}

Square ThreatSearch::try_attacks(int plies, Effort effort) {
    if (const Entry* entry = known_.find(field_.hash())) {
        if (entry->move != no_square ? entry->plies <= plies
                                     : entry->plies >= plies || !entry->was_cut_short) {
            was_cut_short_ = was_cut_short_ || entry->was_cut_short;
            return entry->move;
        }
    }
    const bool was_cut_short_elsewhere = take_was_cut_short();
    Moves attacks(field_);
    attacks.add(field_.squares_with(field_.mover(), Threat::four));
    attacks.add(field_.squares_with(field_.mover(), Threat::three));
    Square move = attacks.take_best();
    while (move != no_square && !(effort.try_node() && move_wins(move, plies, effort))) {
        move = effort.is_used_up() ? no_square : attacks.take_best();
    }
    if (effort.is_used_up()) {  // so this node is unfinished, and going deeper is no use
        was_cut_short_ = false;
    } else {
        known_.store(field_.hash(),
                     {static_cast<std::int16_t>(move), static_cast<std::int8_t>(plies), was_cut_short_});
        was_cut_short_ = was_cut_short_ || was_cut_short_elsewhere;
    }
    return move;
}

bool ThreatSearch::loses_within(int plies, Effort effort) {
    const Symbol attacker = field_.waiter();
    if (field_.count(field_.mover(), Threat::win) > 0) {
        return false;
    }
    if (field_.count(attacker, Threat::win) > 0) {
        return field_.count(attacker, Threat::win) > 1 ||
               move_loses(field_.squares_with(attacker, Threat::win).first(), plies, effort);
    }
    if (field_.count(attacker, Threat::decisive) == 0 || field_.count(field_.mover(), Threat::decisive) > 0) {
        return false;
    }
    Moves defences(field_);
    defences.add_defences();
    while (const Square move = defences.take_best()) {
        if (!move_loses(move, plies, effort)) {
            return false;
        }
    }
    // A move that is no defence loses to the decisive move, which takes four plies.
    was_cut_short_ = was_cut_short_ || plies < 4;
    return plies >= 4;
}

bool ThreatSearch::move_wins(Square move, int plies, Effort effort) {
    field_.play(move);
    const bool wins = loses_within(plies - 1, effort);
    field_.undo(move);
    return wins;
}

bool ThreatSearch::move_loses(Square move, int plies, Effort effort) {
    effort.try_node();
    field_.play(move);
    const bool loses = win_within(plies - 1, effort) != no_square;
    field_.undo(move);
    return loses;
}

}  // namespace ttt
