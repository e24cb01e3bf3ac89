#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "server/ai/computer.hpp"
#include "server/ai/symmetry.hpp"

namespace ttt {
namespace {

constexpr int smallest_board_for_book = 15;

using Stones = std::array<Position, first_swap2_stones>;

// The next stone of each opening in the book that begins as the game does, in any corner.
std::vector<Position> book_stones(const Game& game) {
    static const std::vector<Stones> book{
#include "server/ai/swap2/book.inc"
    };
    const std::vector<Position>& placed = game.moves();
    const int size = game.board().size();
    std::vector<Position> cells;
    if (size < smallest_board_for_book || placed.size() >= first_swap2_stones) {
        return cells;
    }
    for (const Stones& opening : book) {
        for (unsigned way = 0; way < symmetry_count; ++way) {
            Stones stones = opening;
            std::ranges::transform(stones, stones.begin(),
                                   [&](Position cell) { return mirrored(cell, size, way); });
            if (std::equal(placed.begin(), placed.end(), stones.begin())) {
                cells.push_back(stones.at(placed.size()));
            }
        }
    }
    return cells;
}

// The free cells within reach of the first stone, in random order. On an empty board, those off the edge.
std::vector<Position> cells_near_first_stone(const Game& game, int reach, Random& random) {
    std::vector<Position> cells = game.legal_moves();
    std::erase_if(cells, [&](Position cell) {
        if (game.moves().empty()) {
            return std::min(cell.row, cell.col) == 0 ||
                   std::max(cell.row, cell.col) == game.board().size() - 1;
        }
        const Position first = game.moves().front();
        return std::max(std::abs(cell.row - first.row), std::abs(cell.col - first.col)) > reach;
    });
    random.shuffle(cells);
    return cells;
}

// Each pass searches fewer cells for longer. A cell's earlier errors count against it too, since a position
// that seems even at only one depth is seldom even.
Position most_even_stone(const Game& game, Random& random, Effort effort) {
    constexpr int reach = 6;
    constexpr std::array<std::size_t, 3> cells_in_pass{64, 12, 4};
    std::vector<std::pair<double, Position>> ranked;  // with how uneven each seems
    for (const Position cell : cells_near_first_stone(game, reach, random)) {
        ranked.emplace_back(0, cell);
    }
    for (auto passes_left = static_cast<double>(cells_in_pass.size());
         const std::size_t count : cells_in_pass) {
        const Effort pass = effort.portion(1 / passes_left--);
        ranked.resize(std::min(ranked.size(), count));
        for (auto left = static_cast<double>(ranked.size()); auto& [unevenness, cell] : ranked) {
            unevenness =
                (unevenness / 2) + std::abs(analyse(game.with(cell), pass.portion(1 / left--)).score - 0.5);
        }
        std::ranges::stable_sort(ranked, {}, &std::pair<double, Position>::first);
    }
    return ranked.front().second;
}

}  // namespace

// Off the book, the first two stones are random, for variety, and a search finds the last.
Decision swap2_decision(const Game& game, Random& random, Effort effort) {
    const std::size_t stones = game.moves().size();
    if (swap2_step(stones).can_choose) {
        const Analysis for_o = analyse(game, effort, random.next());
        return {for_o.best, for_o.score >= 0.5 ? Symbol::o : Symbol::x};
    }
    if (const std::vector<Position> cells = book_stones(game); !cells.empty()) {
        return {cells[random.below(cells.size())]};
    }
    constexpr int reach_of_second = 3;
    return {swap2_step(stones + 1).can_choose
                ? most_even_stone(game, random, effort)
                : cells_near_first_stone(game, reach_of_second, random).front()};
}

}  // namespace ttt
