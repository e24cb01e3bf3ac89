#include <algorithm>
#include <bit>
#include <cassert>
#include <functional>

#include "common/game/rules.hpp"
#include "common/random.hpp"
#include "server/ai/solver/cell_bits.hpp"
#include "server/ai/solver/solver.hpp"
#include "server/ai/transpositions.hpp"
#include "server/ai/vectorised.hpp"

namespace ttt {
namespace {

constexpr int side = 5;
constexpr int cell_count = side * side;

// Totals over the lines that a player can still fill. A line weighs twice as much for every mark in it.
struct Lines {
    std::array<int, cell_count> weight_at{};
    int weight = 0;
    CellBits winning_cells = 0;
    CellBits cells = 0;
};

TTT_VECTORISED Lines open_among(const std::vector<CellBits>& lines, CellBits own, CellBits opposing,
                                int win_weight) {
    std::uint64_t unblocked = 0;  // gathered first, since a branch for each line would be mispredicted
    for (std::size_t index = 0; index < lines.size(); ++index) {
        unblocked |= static_cast<std::uint64_t>((lines[index] & opposing) == 0) << index;
    }
    Lines open;
    for (; unblocked != 0; unblocked &= unblocked - 1) {
        const CellBits free = lines[std::countr_zero(unblocked)] & ~own;
        const int weight = win_weight >> std::popcount(free);
        open.weight += weight;
        open.cells |= free;
        open.winning_cells |= std::has_single_bit(free) ? free : 0;
        for (CellBits rest = free; rest != 0; rest &= rest - 1) {
            open.weight_at[std::countr_zero(rest)] += weight;
        }
    }
    return open;
}

// Asks only whether the attacker can force a win. An answer depends on its position alone, so each thread
// keeps its table from one search to the next.
class Prover {
public:
    Prover(const Board& board, Effort effort)
        : effort_(effort),
          win_weight_(1 << board.win_length()),
          lines_(lines_on(board)),
          known_(board.win_length()) {}

    bool has_given_up() const { return has_given_up_; }

    bool attacker_wins(CellBits mover, CellBits waiter, bool mover_attacks) {
        const Lines movers = open_among(lines_, mover, waiter, win_weight_);
        const Lines waiters = open_among(lines_, waiter, mover, win_weight_);
        if (movers.winning_cells != 0) {
            return mover_attacks;
        }
        if (waiters.winning_cells != 0) {
            return std::has_single_bit(waiters.winning_cells)
                       ? attacker_wins(waiter, mover | waiters.winning_cells, !mover_attacks)
                       : !mover_attacks;
        }
        // Erdos and Selfridge: by always blocking the most weight, the defender keeps it from growing.
        if ((mover_attacks ? movers.weight + std::ranges::max(movers.weight_at) : waiters.weight) <
            win_weight_) {
            return false;
        }
        const std::uint64_t hash = hash_of(mover, waiter, mover_attacks);
        if (const Verdict* known = known_.find(hash)) {
            return known->attacker_wins;
        }
        has_given_up_ = has_given_up_ || !effort_.try_node();
        const auto succeeds = [&](int cell) {
            return has_given_up_ ||
                   attacker_wins(waiter, mover | (1U << cell), !mover_attacks) == mover_attacks;
        };
        const bool wins =
            std::ranges::any_of(moves(movers, waiters, mover_attacks), succeeds) == mover_attacks;
        if (!has_given_up_) {
            known_.store(hash, {wins});
        }
        return wins;
    }

private:
    struct Verdict {
        bool attacker_wins = false;
    };

    // The likeliest first. A mark never harms its owner, so a cell in nobody's line is never better than
    // another.
    static std::vector<int> moves(const Lines& movers, const Lines& waiters, bool mover_attacks) {
        std::vector<int> cells;
        cells.reserve(cell_count);
        for (CellBits rest = movers.cells | waiters.cells; rest != 0; rest &= rest - 1) {
            cells.push_back(std::countr_zero(rest));
        }
        const Lines& attacks = mover_attacks ? movers : waiters;
        const Lines& counters = mover_attacks ? waiters : movers;
        std::ranges::sort(cells, std::greater(), [&](int cell) {
            return std::pair((4 * attacks.weight_at[cell]) + counters.weight_at[cell], cell);
        });
        return cells;
    }

    static CellBits mirrored(CellBits marks) {
        constexpr CellBits column = 0x10'8421;
        return ((marks & column) << 4U) | ((marks & (column << 1U)) << 2U) | (marks & (column << 2U)) |
               ((marks >> 2U) & (column << 1U)) | ((marks >> 4U) & column);
    }

    static CellBits transposed(CellBits marks) {
        CellBits image = 0;
        for (; marks != 0; marks &= marks - 1) {
            const int cell = std::countr_zero(marks);
            image |= bit_of({cell % side, cell / side}, side);
        }
        return image;
    }

    // With few marks, all eight rotations and reflections get one hash. With more, a search seldom meets two
    // of them.
    static std::uint64_t hash_of(CellBits mover, CellBits waiter, bool mover_attacks) {
        constexpr int marks_worth_turning = 7;
        std::pair image{mover, waiter};
        std::pair least = image;
        for (int step = 1; step < 8 && std::popcount(mover | waiter) <= marks_worth_turning; ++step) {
            const auto turn = step % 2 == 0 ? transposed : mirrored;
            image = {turn(image.first), turn(image.second)};
            least = std::min(least, image);
        }
        const std::uint64_t position = (std::uint64_t{least.first} << 32U) | (least.second << 1U);
        return SeededRandom(position + (mover_attacks ? 1 : 0)).next();
    }

    Effort effort_;
    bool has_given_up_ = false;
    int win_weight_;
    std::vector<CellBits> lines_;
    Transpositions<Verdict, 18> known_;
};

}  // namespace

std::optional<Prospect> prospect_on_five_by_five(const Game& game, Effort effort) {
    assert(is_five_by_five(game) && !game.outcome());
    const CellBits mover = marks_of(game.board(), game.mover());
    const CellBits waiter = marks_of(game.board(), other(game.mover()));
    Prover prover(game.board(), effort);
    Prospect prospect = Prospect::win;
    if (!prover.attacker_wins(mover, waiter, true)) {
        prospect = prover.attacker_wins(mover, waiter, false) ? Prospect::loss : Prospect::tie;
    }
    return prover.has_given_up() ? std::nullopt : std::optional(prospect);
}

}  // namespace ttt
