#include "server/ai/engine/engine.hpp"

#include "server/ai/engine/moves.hpp"

namespace ttt {
namespace {

// All moves but those that the threats on the board prove worse.
Squares sensible_moves(const Field& field) {
    for (const Symbol player : {field.mover(), field.waiter()}) {
        if (field.has(player, Threat::win)) {
            return field.squares_with(player, Threat::win);
        }
    }
    if (field.has(field.mover(), Threat::decisive)) {
        return field.squares_with(field.mover(), Threat::decisive);
    }
    const Squares& dangers = field.squares_with(field.waiter(), Threat::decisive);
    return dangers.any() ? field.defences() | dangers : field.free_squares();
}

// The cell or cells in the middle of an empty board.
Squares middle_of(const Squares& board) {
    int size = 0;
    board.for_each([&](Square square) { size = cell_of(square).row + 1; });
    Squares middle;
    for (const int row : {(size - 1) / 2, size / 2}) {
        for (const int col : {(size - 1) / 2, size / 2}) {
            middle.add(square_of({row, col}));
        }
    }
    return middle;
}

// The likeliest first, and shuffled among equals, so that games differ.
std::vector<Square> ranked(const Squares& squares, const Field& field, Random& random) {
    std::vector<Square> moves;
    squares.for_each([&](Square square) { moves.push_back(square); });
    random.shuffle(moves);
    const bool is_defence = field.has(field.waiter(), Threat::decisive);
    std::ranges::stable_sort(moves, std::greater(),
                             [&](Square square) { return move_priority(field, square, is_defence); });
    return moves;
}

Squares candidates_in(const Field& field) {
    return field.is_empty() ? middle_of(field.free_squares()) : sensible_moves(field);
}

}  // namespace

Analysis engine_analysis(Field& field, Random& random, Effort effort) {
    std::vector<Square> moves = ranked(candidates_in(field), field, random);
    if (field.has(field.mover(), Threat::win)) {
        const Position cell = cell_of(moves.front());
        Analysis analysis{.best = cell, .line = {cell}, .plies_to_win = 1};
        analysis.prove(Prospect::win);
        return analysis;
    }
    return search_field(field, std::move(moves), effort);
}

Position engine_move(Field field, Random& random, Effort effort) {
    std::vector<Square> moves = ranked(candidates_in(field), field, random);
    const bool is_plain = moves.size() == 1 || field.is_empty() || field.has(field.mover(), Threat::win);
    return is_plain ? cell_of(moves.front()) : search_field(field, std::move(moves), effort).best;
}

}  // namespace ttt
