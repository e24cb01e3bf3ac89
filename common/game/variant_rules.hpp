#pragma once

#include <string>
#include <vector>

#include "common/game/game.hpp"

namespace ttt {

// The boards on which a variant can be played.
struct BoardRange {
    int smallest = Board::min_size;
    int largest = Board::max_size;
    int usual = 3;
    std::optional<int> win;  // if there is no choice
    bool has_early_tie = true;
    const char* in_words = "";
};

// All in which one kind of game differs from another. It keeps no state: the game has all of that.
class VariantRules {
public:
    virtual ~VariantRules() = default;

    virtual BoardRange boards() const = 0;

    // What decides a game, in 27 columns at most.
    virtual std::string goal(int win) const = 0;

    // The rule for a newcomer, in two lines at most that fit a terminal.
    virtual std::vector<std::string> explanation(int win) const = 0;

    // Whether the mover may take this empty cell.
    virtual bool allows(const Game& /*game*/, Position /*cell*/) const { return true; }

    // The mark that the next move takes off the board.
    virtual std::optional<Position> fading(const Game& /*game*/) const { return std::nullopt; }

    // How the game's last move has ended it, if it has.
    virtual std::optional<Outcome> outcome(const Game& game) const = 0;

    // For a game that a line has just ended.
    virtual std::vector<Position> line(const Game& game) const = 0;
};

// An unknown variant has the classic rules, but no settings with it are possible.
const VariantRules& rules_of(Variant variant);

const VariantRules& classic_rules();
const VariantRules& ultimate_rules();
const VariantRules& misere_rules();
const VariantRules& vanishing_rules();
const VariantRules& exact_rules();

}  // namespace ttt
