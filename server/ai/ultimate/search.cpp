#include "server/ai/ultimate/search.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>

#include "server/ai/transpositions.hpp"
#include "server/ai/ultimate/bit_board.hpp"

namespace ttt::ultimate {
namespace {

constexpr int max_moves = 81;

// A win is worth this less the moves of the whole game, so a score depends on its position alone.
constexpr int win_score = 30'000;
constexpr int unbounded = 31'000;

constexpr bool is_decided(int score) {
    return score > Evaluation::limit || score < -Evaluation::limit;
}

// Whether the estimate is so high that a short search is unlikely to bring the score down to `beta`.
constexpr bool is_far_ahead(int estimate, int beta, int depth) {
    constexpr int margin_for_a_ply = 500;
    return depth <= 3 && !is_decided(beta) && estimate - (margin_for_a_ply * depth) >= beta;
}

// The plies by which a move is searched less deeply, when that many have been tried before it.
constexpr int reduction_for(int tried, int depth) {
    return std::min(depth - 2, (tried >= 1 ? 1 : 0) + (tried >= 3 ? 1 : 0) + (tried >= 6 ? 1 : 0));
}

std::uint64_t hash_of(std::uint64_t feature) {
    return SeededRandom(feature).next();
}

struct Node {
    BitBoard position;
    Evaluation evaluation{position};
    std::uint64_t hash_of_marks = 0;  // of the marks made since the root
    int moves_made = 0;

    Node after(Move move) const {
        static const auto hashes = [] {
            std::array<std::uint64_t, std::size_t{2} * max_moves> made{};
            std::ranges::generate(made, [random = SeededRandom(1)]() mutable { return random.next(); });
            return made;
        }();
        Node next = *this;
        next.position.play(move);
        next.evaluation.update(next.position, move.board);
        next.hash_of_marks ^= hashes[(max_moves * position.mover()) + (9 * move.board) + move.place];
        ++next.moves_made;
        return next;
    }

    std::uint64_t hash() const { return hash_of_marks ^ hash_of(position.allowed_boards()); }

    // The node's score without a search, which is certain if the game ends within a move.
    int static_score() const {
        if (position.allowed_boards() == 0) {
            return position.is_won() ? moves_made - win_score : 0;
        }
        return position.can_win_now() ? win_score - moves_made - 1 : evaluation.estimate(position);
    }
};

// Iterative deepening of a principal variation search.
class Search {
public:
    // A selective search looks less deeply at moves that seem poor. So it sees further, and any win or loss
    // that it finds is real, but it may miss one.
    Search(const Game& game, Effort effort, bool is_selective)
        : root_{.position = BitBoard(game), .moves_made = static_cast<int>(game.moves().size())},
          effort_(effort),
          is_selective_(is_selective) {}

    // The moves are in order of preference.
    Analysis run(std::vector<Move> moves, int max_plies) {
        const int to_the_end = cells_in_play();
        int score = 0;
        int plies = 0;
        while (plies < std::min(max_plies, is_selective_ ? 2 * to_the_end : to_the_end) &&
               !is_decided(score)) {
            const auto found = put_best_first(moves, plies + 1);
            if (!found) {
                break;
            }
            score = *found;
            ++plies;
        }
        Analysis analysis{
            .best = moves.front().cell(), .line = line_from(moves.front()), .safe_plies = plies};
        analysis.estimate(0.5 + (0.5 * score / Evaluation::limit));
        if (is_decided(score)) {
            const int plies_left = win_score - std::abs(score) - root_.moves_made;
            analysis.prove(score > 0 ? Prospect::win : Prospect::loss);
            analysis.plies_to_win = score > 0 ? plies_left : 0;
            analysis.safe_plies = std::min(plies, plies_left - 1);
        } else if (plies == to_the_end && !is_selective_) {
            analysis.prove(Prospect::tie);
        }
        return analysis;
    }

private:
    struct Entry {
        std::int16_t lower = -unbounded;
        std::int16_t upper = unbounded;
        std::int8_t depth = 0;
        Move move{9, 9};
    };

    struct RankedMove {
        int rank;
        Move move;
    };

    // The expected line of play, as far as the transposition table knows it.
    std::vector<Position> line_from(Move first) const {
        std::vector<Position> line{first.cell()};
        for (Node node = root_.after(first); line.size() < Analysis::max_line;) {
            const Entry* known = known_.find(node.hash());
            if (known == nullptr) {
                break;
            }
            line.push_back(known->move.cell());
            node = node.after(known->move);
        }
        return line;
    }

    int cells_in_play() const {
        int count = 0;
        for (Nine boards = root_.position.open_boards(); boards != 0; boards &= boards - 1) {
            count += std::popcount(root_.position.free_places(std::countr_zero(boards)));
        }
        return count;
    }

    // Gives the best move's score. Nothing if the effort runs out, though a move that has proved better is
    // put first even then.
    std::optional<int> put_best_first(std::vector<Move>& moves, int depth) {
        int alpha = -unbounded;
        for (auto move = moves.begin(); move != moves.end(); ++move) {
            const int score =
                score_of(root_.after(*move), depth - 1, alpha, unbounded, move == moves.begin(), 0);
            if (depth > 1 && effort_.is_used_up()) {
                return std::nullopt;
            }
            if (score > alpha) {
                alpha = score;
                std::rotate(moves.begin(), move, move + 1);
            }
        }
        return alpha;
    }

    // The score for the player who moved to `node`. All but the first move are expected to fail, which a null
    // window shows cheaply.
    int score_of(const Node& node, int depth, int alpha, int beta, bool is_first, int reduction) {
        if (!is_first && (reduction > 0 || beta > alpha + 1)) {
            if (const int score = -search(node, depth - reduction, -alpha - 1, -alpha); score <= alpha) {
                return score;
            }
        }
        return -search(node, depth, -beta, -alpha);
    }

    // The score is meaningless once the effort is used up.
    int search(const Node& node, int depth, int alpha, int beta) {
        const int static_score = node.static_score();
        if (depth <= 0 || is_decided(static_score) || node.position.allowed_boards() == 0 ||
            !effort_.try_node()) {
            return static_score;
        }
        if (is_selective_ && beta == alpha + 1 && is_far_ahead(static_score, beta, depth)) {
            return static_score;
        }
        if (depth == 1) {
            return best_glance(node, beta);
        }
        const std::uint64_t hash = node.hash();
        const Entry* found = known_.find(hash);
        const Entry known = found != nullptr ? *found : Entry();
        if (known.depth >= depth && (known.lower >= beta || known.lower == known.upper)) {
            return known.lower;
        }
        if (known.depth >= depth && known.upper <= alpha) {
            return known.upper;
        }
        const RankedMove best = search_moves(node, depth, alpha, beta, known.move);
        known_.store(hash, {static_cast<std::int16_t>(best.rank > alpha ? best.rank : -unbounded),
                            static_cast<std::int16_t>(best.rank < beta ? best.rank : unbounded),
                            static_cast<std::int8_t>(depth), best.move});
        return best.rank;
    }

    static int best_glance(const Node& node, int beta) {
        int best = -unbounded;
        node.position.for_each_move([&](Move move) {
            best = best >= beta ? best : std::max(best, -node.after(move).static_score());
        });
        return best;
    }

    // The best move, ranked by its score.
    RankedMove search_moves(const Node& node, int depth, int alpha, int beta, Move likely_best) {
        std::array<RankedMove, max_moves> moves;  // left unset for speed, beyond `count`
        int count = 0;
        node.position.for_each_move([&](Move move) {
            moves[count++] = {move == likely_best ? unbounded : -node.after(move).static_score(), move};
        });
        RankedMove best{-unbounded, {}};
        for (int tried = 0; tried < count && best.rank < beta; ++tried) {
            std::swap(moves[tried],
                      *std::ranges::max_element(&moves[tried], moves.data() + count, {}, &RankedMove::rank));
            const int reduction = is_selective_ ? reduction_for(tried, depth) : 0;
            const int score = score_of(node.after(moves[tried].move), depth - 1, std::max(alpha, best.rank),
                                       beta, tried == 0, reduction);
            if (score > best.rank) {
                best = {score, moves[tried].move};
            }
        }
        return best;
    }

    Node root_;
    Effort effort_;
    bool is_selective_;
    Transpositions<Entry, 17> known_{effort_.afresh().era()};  // since hashes count from the root
};

std::vector<Move> moves_of(const Game& game) {
    std::vector<Move> moves;
    BitBoard(game).for_each_move([&](Move move) { moves.push_back(move); });
    return moves;
}

}  // namespace

Position best_move(const Game& game, Random& random, Effort effort, int max_plies) {
    assert(!game.outcome());
    std::vector<Move> moves = moves_of(game);
    random.shuffle(moves);
    return Search(game, effort, true).run(moves, moves.size() == 1 ? 1 : max_plies).best;
}

Position hasty_move(const Game& game, Random& random) {
    assert(!game.outcome());
    std::vector<Move> moves = moves_of(game);
    random.shuffle(moves);
    const BitBoard position(game);
    const auto appeal = [&](Move move) {
        const Nine own = position.marks(position.mover(), move.board) | (1U << move.place);
        const bool threatens = (completions[own] & position.free_places(move.board) & ~own) != 0;
        return std::pair(position.takes_board(move), threatens);
    };
    return std::ranges::max(moves, {}, appeal).cell();
}

Analysis analyse(const Game& game, Effort effort) {
    assert(!game.outcome());
    return Search(game, effort, false).run(moves_of(game), max_moves);
}

}  // namespace ttt::ultimate
