#include "server/ai/engine/alpha_beta.hpp"

#include "server/ai/engine/moves.hpp"
#include "server/ai/transpositions.hpp"

namespace ttt {
namespace {

// A win is worth this plus the cells that it leaves free, so a score depends on its position alone.
constexpr int win_score = 30'000;
constexpr int unbounded = 31'000;

// Depth is counted in half plies: a reply to an open three has few choices, and costs less.
constexpr int ply = 2;
constexpr int max_fours_in_a_row = 6;
constexpr int widest = 14;

class AlphaBeta {
public:
    AlphaBeta(Field& field, Effort effort) : field_(field), effort_(effort) {}

    Square choose(std::vector<Square> candidates) {
        for (int depth = ply; depth <= field_.free_count() * ply && !effort_.is_used_up(); depth += ply) {
            int alpha = -unbounded;
            for (auto move = candidates.begin(); move != candidates.end(); ++move) {
                const int score = score_of(*move, depth - ply, alpha, unbounded, move == candidates.begin());
                if (effort_.is_used_up()) {
                    break;
                }
                if (score > alpha) {
                    alpha = score;
                    std::rotate(candidates.begin(), move, move + 1);
                }
            }
            if (std::abs(alpha) >= win_score) {
                break;
            }
        }
        return candidates.front();
    }

private:
    struct Entry {
        std::int16_t lower = -unbounded;
        std::int16_t upper = unbounded;
        std::int16_t move = no_square;
        std::int16_t depth = 0;
    };

    int win_in(int plies) const { return win_score + std::max(field_.free_count() - plies, 0); }

    int after(Square move, int depth, int alpha, int beta) {
        field_.play(move);
        const int score = -search(depth, -beta, -alpha);
        field_.undo(move);
        return score;
    }

    // All but the first move are expected to fail, which a closed window shows cheaply.
    int score_of(Square move, int depth, int alpha, int beta, bool is_first) {
        if (!is_first && beta > alpha + 1) {
            if (const int score = after(move, depth, alpha, alpha + 1); score <= alpha) {
                return score;
            }
        }
        return after(move, depth, alpha, beta);
    }

    // Meaningless once the effort is used up.
    int search(int depth, int alpha, int beta) {
        if (field_.count(field_.mover(), Threat::win) > 0) {
            return win_in(1);
        }
        if (!effort_.try_node() || field_.free_count() == 0) {
            return 0;
        }
        if (const int fours = field_.count(field_.waiter(), Threat::win); fours > 0) {
            return fours > 1
                       ? -win_in(2)
                       : after(field_.squares_with(field_.waiter(), Threat::win).first(), depth, alpha, beta);
        }
        if (field_.count(field_.mover(), Threat::decisive) > 0) {
            return win_in(3);
        }
        const bool must_defend = field_.count(field_.waiter(), Threat::decisive) > 0;
        if (depth > 0 || (must_defend && depth > -ply)) {
            return search_moves(depth, alpha, beta, must_defend);
        }
        return wins_by_fours(max_fours_in_a_row) ? win_score : estimate();
    }

    int search_moves(int depth, int alpha, int beta, bool must_defend) {
        const Entry* found = known_.find(field_.hash());
        const Entry known = found != nullptr ? *found : Entry();
        if (known.depth >= depth && (known.lower >= beta || known.lower == known.upper)) {
            return known.lower;
        }
        if (known.depth >= depth && known.upper <= alpha) {
            return known.upper;
        }
        Moves moves(field_);
        must_defend ? moves.add_defences() : moves.add(field_.free_squares());
        moves.prefer(known.move);

        const int next_depth = depth - (must_defend ? ply / 2 : ply);
        int best = -unbounded;
        Square best_move = no_square;
        // The width is exceeded only in search of a move that doesn't lose.
        for (int tried = 0; best < beta && (tried < widest || best <= -win_score); ++tried) {
            const Square move = moves.take_best();
            if (move == no_square || effort_.is_used_up()) {
                break;
            }
            const int floor = std::max(alpha, best);
            const bool is_late = !must_defend && tried >= 4 && next_depth >= ply;
            int score = is_late ? after(move, next_depth - ply, floor, floor + 1) : unbounded;
            if (score > floor) {
                score = score_of(move, next_depth, floor, beta, tried == 0);
            }
            if (score > best) {
                best = score;
                best_move = move;
            }
        }
        known_.store(field_.hash(), {static_cast<std::int16_t>(best > alpha ? best : -unbounded),
                                     static_cast<std::int16_t>(best < beta ? best : unbounded),
                                     static_cast<std::int16_t>(best_move), static_cast<std::int16_t>(depth)});
        return best;
    }

    // A quick look at the horizon, where neither player has a winning cell.
    bool wins_by_fours(int fours_left) {
        const Symbol attacker = field_.mover();
        if (field_.count(attacker, Threat::decisive) > 0) {
            return true;
        }
        constexpr int lone_four_worth = 60;  // a four that works on no other line leads nowhere
        bool wins = false;
        const Squares fours = field_.squares_with(attacker, Threat::four);
        fours.for_each([&](Square four) {
            if (wins || fours_left == 0 || field_.worth(attacker, four) < lone_four_worth ||
                !effort_.try_node()) {
                return;
            }
            field_.play(four);
            const Square block = field_.squares_with(attacker, Threat::win).first();
            field_.play(block);
            wins = field_.count(field_.waiter(), Threat::win) == 0 && wins_by_fours(fours_left - 1);
            field_.undo(block);
            field_.undo(four);
        });
        return wins;
    }

    // The mover's chances count for more, since they can be taken first.
    int estimate() const {
        const int score = (5 * field_.total_worth(field_.mover()) / 4) - field_.total_worth(field_.waiter());
        return std::clamp(score, 1 - win_score, win_score - 1);
    }

    Field& field_;
    Effort effort_;
    Transpositions<Entry> known_;
};

}  // namespace

Square best_by_alpha_beta(Field& field, std::vector<Square> candidates, Effort effort) {
    return candidates.size() == 1 ? candidates.front()
                                  : AlphaBeta(field, effort).choose(std::move(candidates));
}

}  // namespace ttt
