#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/enum_names.hpp"
#include "common/game/board.hpp"
#include "common/game/outcome.hpp"

namespace ttt {

class Game;

// The boards on which a variant can be played.
struct BoardRange {
    int smallest = Board::min_size;
    int largest = Board::max_size;
    int usual = 3;
    std::optional<int> win;  // set if the variant allows only one
    bool has_early_tie = true;
    const char* in_words = "";
};

// What searches, screens and bots need to know of a variant. They go by these traits and not by its name.
struct VariantTraits {
    const char* shortcut = "";  // in a menu
    const char* label = "";
    const char* other_spelling = nullptr;
    BoardRange boards;
    std::vector<std::string> legend{"* is a free cell."};
    const char* why_full = "the board is full";

    bool has_small_boards = false;
    bool counts_small_boards = false;  // whoever has won more of them wins a game without a line
    bool does_line_lose = false;
    bool is_exact = false;      // a line that is too long doesn't win
    std::size_t max_marks = 0;  // on the board, after which the oldest fades; 0 for no limit
    std::size_t max_moves = 0;  // after which a game is tied; 0 for no limit

    bool has_fading_marks() const { return max_marks > 0; }
    // Whether any empty cell may be taken, marks stay, and the first line wins.
    bool is_race_to_a_line() const { return !has_small_boards && !does_line_lose && !has_fading_marks(); }
};

// Everything in which one variant differs from another. The rules keep no state: that is all in `Game`.
class VariantRules {
public:
    explicit VariantRules(VariantTraits own) : traits(std::move(own)) {}
    virtual ~VariantRules() = default;

    // What decides a game, in 27 columns at most.
    virtual std::string goal(int win) const = 0;
    // The rule for a newcomer, in two lines at most that fit a terminal.
    virtual std::vector<std::string> explanation(int win) const = 0;

    // Whether the mover may take this empty cell.
    virtual bool allows(const Game& /*game*/, Position /*cell*/) const { return true; }
    // How the game's last move has ended it, if it has.
    virtual std::optional<Outcome> outcome(const Game& game) const = 0;
    // The deciding cells of a game that a line has just ended.
    virtual std::vector<Position> line(const Game& game) const = 0;

    const VariantTraits traits;
};

enum class Variant : std::uint8_t { classic, ultimate, misere, vanishing, exact, majority, unknown };

constexpr auto spellings(Variant /*tag*/) {
    return spelled("classic", "ultimate", "misere", "vanishing", "exact", "majority");
}

inline constexpr Variant default_variant = Variant::classic;

// Each variant's rules are defined in its own file in variants/.
const VariantRules& classic_rules();
const VariantRules& ultimate_rules();
const VariantRules& misere_rules();
const VariantRules& vanishing_rules();
const VariantRules& exact_rules();
const VariantRules& majority_rules();

// An unknown variant has the classic rules, but no settings with it are valid.
inline const VariantRules& rules_of(Variant variant) {
    constexpr std::array all{classic_rules,   ultimate_rules, misere_rules,
                             vanishing_rules, exact_rules,    majority_rules};
    static_assert(all.size() == enum_names<Variant>.size());
    return all[static_cast<std::size_t>(variant) % all.size()]();
}

inline const VariantTraits& traits_of(Variant variant) {
    return rules_of(variant).traits;
}

}  // namespace ttt
