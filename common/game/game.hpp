#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "common/game/board.hpp"
#include "common/game/outcome.hpp"
#include "common/game/settings.hpp"

namespace ttt {

enum class IllegalMove : std::uint8_t { game_over, off_the_board, occupied, wrong_board };

// One round: its rules, its moves, and the position that they have led to. Every move of a match is made
// here.
class Game {
public:
    explicit Game(const Settings& settings = {}, Symbol first_mover = Symbol::x);

    // The game after these further moves. Nothing if one of them is illegal.
    std::optional<Game> after(std::span<const Position> moves) const;

    Game with(Position cell) const {
        Game game = *this;
        game.play(cell);
        return game;
    }

    // The same game after only its first `count` moves.
    Game rewound_to(std::size_t count) const;

    // The same game before its first move.
    Game restarted() const { return Game(settings_, first_mover_); }

    const Settings& settings() const { return settings_; }
    const VariantTraits& traits() const { return rules_->traits; }
    const Board& board() const { return board_; }
    const std::vector<Position>& moves() const { return moves_; }
    const std::optional<Outcome>& outcome() const { return outcome_; }
    bool is_won_by(Symbol side) const { return outcome_ && outcome_->winner == side; }
    Symbol mover() const { return moves_.size() % 2 == 0 ? first_mover_ : other(first_mover_); }

    std::optional<IllegalMove> validate(Position cell) const;
    std::vector<Position> legal_moves() const;

    // The mover's mark that their move will take off the board.
    std::optional<Position> fading() const;

    // The cells that decided the game, if a line did.
    std::optional<std::vector<Position>> line() const;

    void play(Position cell);

    // Ends the game for a reason that isn't on the board, such as a resignation.
    void cut_short(Outcome outcome) { outcome_ = outcome; }

private:
    Settings settings_;
    const VariantRules* rules_;
    Symbol first_mover_;
    Board board_;
    std::vector<Position> moves_;
    std::optional<Outcome> outcome_;
};

}  // namespace ttt
