#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <tuple>
#include <vector>

#include "common/game/rules.hpp"
#include "server/ai/solver/cell_bits.hpp"
#include "server/ai/solver/solver.hpp"

namespace ttt {
namespace {

constexpr int beyond_any_value = 17;

// With more marks than this, looking for a symmetry costs more than it saves.
constexpr int marks_worth_turning = 6;

struct Bounds {
    std::uint32_t position = ~0U;  // no real position has both marks in a cell
    std::uint8_t shape = 0;
    std::int8_t lower = -beyond_any_value;
    std::int8_t upper = beyond_any_value;
};

// Alpha-beta over bit boards. A value depends on its position alone, so each thread keeps its table
// from one search to the next.
class Solver {
public:
    Solver(const Board& board, bool is_misere, Effort effort)
        : effort_(effort),
          is_misere_(is_misere),
          size_(board.size()),
          all_cells_((1U << (size_ * size_)) - 1),
          shape_(static_cast<std::uint8_t>((size_ * 16) + (is_misere ? 8 : 0) + board.win_length())),
          lines_(lines_on(board)) {}

    std::optional<int> move_value(CellBits mine, CellBits theirs, CellBits move) {
        if ((completing_cells(mine, theirs) & move) != 0) {
            return (is_misere_ ? -1 : 1) * std::popcount(all_cells_ & ~(mine | theirs));
        }
        const int found = -value(theirs, mine | move, -beyond_any_value, beyond_any_value);
        return has_given_up_ ? std::nullopt : std::optional(found);
    }

private:
    CellBits completing_cells(CellBits mine, CellBits theirs) const {
        CellBits cells = 0;
        for (const CellBits line : lines_) {
            if ((line & theirs) == 0 && std::has_single_bit(line & ~mine)) {
                cells |= line & ~mine;
            }
        }
        return cells;
    }

    // Only the classic game has an engine to fall back on. The others take a tenth of a second at worst.
    bool can_give_up() const { return size_ > Board::min_size && !is_misere_; }

    bool has_open_line(CellBits opposing_marks) const {
        return std::ranges::any_of(lines_, [&](CellBits line) { return (line & opposing_marks) == 0; });
    }

    // The least of the position's eight rotations and reflections, which all have one value.
    std::pair<CellBits, CellBits> least_form(std::pair<CellBits, CellBits> position) const {
        const auto image = [this](CellBits marks, bool is_transposed) {
            CellBits moved = 0;
            for (; marks != 0; marks &= marks - 1) {
                const auto [row, col] = std::div(std::countr_zero(marks), size_);
                moved |= bit_of(is_transposed ? Position{col, row} : Position{row, size_ - 1 - col}, size_);
            }
            return moved;
        };
        std::pair least = position;
        for (int step = 1; step < 8; ++step) {
            position = {image(position.first, step % 2 == 0), image(position.second, step % 2 == 0)};
            least = std::min(least, position);
        }
        return least;
    }

    static Bounds& table_slot(std::uint32_t position) {
        constexpr unsigned index_bits = 19;
        thread_local std::vector<Bounds> table(1U << index_bits);
        return table[(position * 0x9E3779B1U) >> (32 - index_bits)];
    }

    // The bounds in the table; or else only that a player with no open line can't be the one to end the game.
    Bounds bounds_on(CellBits mine, CellBits theirs, std::uint32_t position) const {
        if (const Bounds& known = table_slot(position); known.position == position && known.shape == shape_) {
            return known;
        }
        const bool can_lose = has_open_line(is_misere_ ? theirs : mine);
        const bool can_win = has_open_line(is_misere_ ? mine : theirs);
        return {position, shape_, static_cast<std::int8_t>(can_lose ? -beyond_any_value : 0),
                static_cast<std::int8_t>(can_win ? beyond_any_value : 0)};
    }

    // The value for the owner of `mine`, who is to move: exact between `alpha` and `beta`, and a bound
    // outside them.
    int value(CellBits mine, CellBits theirs, int alpha, int beta) {
        if (std::popcount(mine | theirs) <= marks_worth_turning) {
            std::tie(mine, theirs) = least_form({mine, theirs});
        }
        const CellBits free = all_cells_ & ~(mine | theirs);
        const CellBits completing = completing_cells(mine, theirs);
        if (is_misere_ ? completing == free : completing != 0) {
            return (is_misere_ ? -1 : 1) * std::popcount(free);
        }
        const std::uint32_t position = (mine << 16U) | theirs;
        Bounds known = bounds_on(mine, theirs, position);
        if (known.upper <= alpha) {
            return known.upper;
        }
        if (known.lower >= beta || known.lower == known.upper) {
            return known.lower;
        }

        has_given_up_ = has_given_up_ || (can_give_up() && !effort_.try_node());
        const CellBits threats = is_misere_ ? 0 : completing_cells(theirs, mine);
        int best = -beyond_any_value;
        for (CellBits moves = threats != 0 ? threats : free & ~completing;
             moves != 0 && best < beta && !has_given_up_; moves &= moves - 1) {
            const CellBits move = 1U << std::countr_zero(moves);
            best = std::max(best, -value(theirs, mine | move, -beta, -std::max(alpha, best)));
        }
        if (has_given_up_) {  // `best` means nothing, and must not reach the table
            return 0;
        }
        if (best > alpha) {
            known.lower = static_cast<std::int8_t>(best);
        }
        if (best < beta) {
            known.upper = static_cast<std::int8_t>(best);
        }
        table_slot(position) = known;
        return best;
    }

    Effort effort_;
    bool is_misere_;
    bool has_given_up_ = false;
    int size_;
    CellBits all_cells_;
    std::uint8_t shape_;
    std::vector<CellBits> lines_;
};

}  // namespace

std::optional<int> move_value_by_lines(const Game& game, Position cell, Effort effort) {
    const Board& board = game.board();
    Solver solver(board, game.traits().does_line_lose, effort);
    return solver.move_value(marks_of(board, game.mover()), marks_of(board, other(game.mover())),
                             bit_of(cell, board.size()));
}

}  // namespace ttt
