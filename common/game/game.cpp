#include "common/game/game.hpp"

namespace ttt {

Game::Game(const Settings& settings, Symbol first_mover)
    : settings_(settings),
      rules_(&rules_of(settings.variant)),
      first_mover_(first_mover),
      board_(settings.size, settings.win) {
    assert(!ttt::validate(settings.category()));
}

std::optional<Game> Game::after(std::span<const Position> moves) const {
    Game game = *this;
    game.moves_.reserve(moves_.size() + moves.size());
    for (const Position cell : moves) {
        if (game.validate(cell)) {
            return std::nullopt;
        }
        game.play(cell);
    }
    return game;
}

Game Game::rewound_to(std::size_t count) const {
    Game game = restarted();
    for (const Position cell : std::span(moves_).first(count)) {
        game.play(cell);
    }
    return game;
}

std::optional<IllegalMove> Game::validate(Position cell) const {
    if (outcome_) {
        return IllegalMove::game_over;
    }
    if (!board_.contains(cell)) {
        return IllegalMove::off_the_board;
    }
    if (board_.at(cell) != Cell::empty) {
        return IllegalMove::occupied;
    }
    return rules_->allows(*this, cell) ? std::nullopt : std::optional(IllegalMove::wrong_board);
}

std::vector<Position> Game::legal_moves() const {
    std::vector<Position> cells = board_.free_cells();
    std::erase_if(cells, [this](Position cell) { return validate(cell).has_value(); });
    return cells;
}

std::optional<Position> Game::fading() const {
    const bool is_full = traits().has_fading_marks() && moves_.size() >= traits().max_marks;
    return is_full && !outcome_ ? std::optional(moves_[moves_.size() - traits().max_marks]) : std::nullopt;
}

std::optional<std::vector<Position>> Game::line() const {
    return outcome_ && outcome_->reason == Reason::line ? std::optional(rules_->line(*this)) : std::nullopt;
}

void Game::play(Position cell) {
    assert(!validate(cell));
    if (const auto oldest = fading()) {
        board_.remove(*oldest);
    }
    board_.place(cell, mover());
    moves_.push_back(cell);
    outcome_ = rules_->outcome(*this);
}

}  // namespace ttt
