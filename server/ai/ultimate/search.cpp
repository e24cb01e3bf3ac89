#include "server/ai/ultimate/search.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdlib>

#include "server/ai/symmetry.hpp"
#include "server/ai/transpositions.hpp"
#include "server/ai/ultimate/neural_net.hpp"

namespace ttt::ultimate {
namespace {

// A win is worth this less the moves of the whole game, so a score depends on its position alone.
constexpr int win_score = 30'000;
constexpr int unbounded = 31'000;

// A depth is in these parts of a ply.
constexpr int ply = 8;

constexpr Move no_move{9, 9};

constexpr bool is_decided(int score) {
    return score > NeuralNet::max_estimate || score < -NeuralNet::max_estimate;
}

// Whether the estimate is so high that a search of that depth is unlikely to bring it down to `beta`. This
// margin and the reductions were tuned by games.
bool is_far_ahead(int estimate, int beta, int depth) {
    const int margin = 75 + (220 * depth / ply);
    return !is_decided(beta) && estimate - margin - (margin * std::abs(beta) / 5120) >= beta;
}

// How much less deeply a move is searched, when that many were tried before it, and it seems worse by
// `behind_best` than the best of them, and by `behind_alpha` than it needs to be.
int reduction_for(int tried, int behind_best, int behind_alpha) {
    const int for_scores =
        ((25 * std::min(behind_best, 4096)) + (13 * std::clamp(behind_alpha, -1024, 4096))) / 1024;
    return 2 + for_scores + (6 * static_cast<int>(std::bit_width(static_cast<unsigned>(tried))));
}

int index_of(int player, Move move) {
    return (max_moves * player) + (9 * move.board) + move.place;
}

std::uint64_t hash_of(int player, Move move) {
    static const auto hashes = [] {
        std::array<std::uint64_t, std::size_t{2} * max_moves> made{};
        std::ranges::generate(made, [random = SeededRandom(1)]() mutable { return random.next(); });
        return made;
    }();
    return hashes[index_of(player, move)];
}

std::uint64_t hash_of_allowed(const BitBoard& position) {
    return position.allowed_boards() * 0x9E37'79B9'7F4A'7C15;
}

struct Node {
    NeuralNet::Sums others;  // of all small boards but `board`; left unset for speed
    BitBoard position;
    std::uint64_t hash_of_marks = 0;
    int board = 0;  // on which a move was last tried

    std::uint64_t hash() const { return hash_of_marks ^ hash_of_allowed(position); }
};

Node root_of(const BitBoard& position, const NeuralNet& network) {
    Node root{network.sums_without(position, 0), position, position.counts_boards() ? 1U : 0U};
    for (std::uint8_t board = 0; board < 9; ++board) {
        for (std::uint8_t place = 0; place < 9; ++place) {
            for (const int player : {0, 1}) {
                root.hash_of_marks ^=
                    ((position.marks(player, board) >> place) & 1U) * hash_of(player, {board, place});
            }
        }
    }
    return root;
}

struct ScoredMove {
    int score;
    Move move;
};

// The scores between which a search must be exact.
struct Bounds {
    int alpha = -unbounded;
    int beta = unbounded;

    bool is_null() const { return beta == alpha + 1; }
    Bounds for_the_other() const { return {-beta, -alpha}; }
};

// Iterative deepening of a principal variation search.
class Search {
public:
    // A selective search looks less deeply at moves that seem poor. So it sees further, and any win or loss
    // that it finds is real, but it may miss one.
    Search(const BitBoard& position, const NeuralNet& network, Effort effort, bool is_selective)
        : root_(root_of(position, network)),
          network_(network),
          effort_(effort),
          is_selective_(is_selective) {}

    // The moves are in order of preference.
    Analysis run(std::vector<Move> moves, int max_plies) {
        const int to_the_end = cells_in_play();
        int score = 0;
        int plies = 0;
        while (plies < std::min(max_plies, is_selective_ ? 3 * to_the_end : to_the_end) &&
               !is_decided(score)) {
            const auto found = search_root(moves, (plies + 1) * ply, score);
            if (!found) {
                break;
            }
            score = *found;
            ++plies;
        }
        Analysis analysis{.best = moves.front().cell(),
                          .line = line_from(moves.front()),
                          .score = 1 / (1 + std::exp(-static_cast<double>(score) / estimate_unit)),
                          .safe_plies = plies};
        if (is_decided(score)) {
            const int plies_left = win_score - std::abs(score) - root_.position.moves_made();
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
        std::int16_t depth = 0;
        Move move = no_move;

        // A win or a loss holds at any depth.
        std::optional<int> score_for(int wanted_depth, Bounds bounds) const {
            const bool is_deep = depth >= wanted_depth;
            if (lower >= bounds.beta && (is_deep || lower > NeuralNet::max_estimate)) {
                return lower;
            }
            if (upper <= bounds.alpha && (is_deep || upper < -NeuralNet::max_estimate)) {
                return upper;
            }
            return is_deep && lower == upper ? std::optional<int>(lower) : std::nullopt;
        }
    };

    struct RankedMove {
        ScoredMove glanced;
        int rank;
    };

    // The expected line of play, as far as the transposition table knows it.
    std::vector<Position> line_from(Move move) const {
        std::vector<Position> line;
        for (Node node = root_; move != no_move && line.size() < Analysis::max_line;) {
            line.push_back(move.cell());
            node.hash_of_marks ^= hash_of(node.position.mover(), move);
            node.position.play(move);
            const Entry* known = known_.find(node.hash());
            move = known != nullptr ? known->move : no_move;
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

    // Readies the node for moves on that small board.
    void turn_to(Node& node, int board) const {
        if (node.board != board) {
            network_.exchange(node.others, node.position, node.board, board, node.others);
            node.board = board;
        }
    }

    // The move's score without a search, which is certain if the game ends with it or with a line next. The
    // table's slot is fetched now, so that it is there if a search follows.
    ScoredMove glance_at(Node& node, Move move, bool may_be_searched = true) const {
        BitBoard next = node.position;
        next.play(move);
        if (next.is_over()) {
            return {-next.result() * (win_score - next.moves_made()), move};
        }
        if (next.can_win_now()) {
            return {next.moves_made() + 1 - win_score, move};
        }
        if (may_be_searched) {
            known_.prefetch(node.hash_of_marks ^ hash_of(node.position.mover(), move) ^
                            hash_of_allowed(next));
        }
        turn_to(node, move.board);
        return {-network_.estimate(node.others, next, move.board), move};
    }

    // Tries an aspiration window around the expected score first.
    std::optional<int> search_root(std::vector<Move>& moves, int depth, int expected) {
        constexpr int width = 200;
        const Bounds bounds = depth > 3 * ply ? Bounds{expected - width, expected + width} : Bounds();
        auto score = put_best_first(moves, depth, bounds);
        if (score && *score <= bounds.alpha) {
            score = put_best_first(moves, depth, {.beta = bounds.beta});
        }
        return score && *score >= bounds.beta ? put_best_first(moves, depth, {}) : score;
    }

    // Gives the best move's score. Nothing if the effort runs out, though a move that has proved better is
    // put first even then.
    std::optional<int> put_best_first(std::vector<Move>& moves, int depth, Bounds bounds) {
        for (auto move = moves.begin(); move != moves.end() && bounds.alpha < bounds.beta; ++move) {
            const bool is_first = move == moves.begin();
            const int reduction = is_selective_ && !is_first && depth > 2 * ply ? ply : 0;
            const int score =
                score_of(root_, glance_at(root_, *move), depth - ply, bounds, is_first, reduction);
            if (depth > ply && effort_.is_used_up()) {
                return std::nullopt;
            }
            if (score > bounds.alpha) {
                bounds.alpha = score;
                std::rotate(moves.begin(), move, move + 1);
            }
        }
        return bounds.alpha;
    }

    // Searches on from a move. All but the first are expected to fail, which a null window shows cheaply.
    int score_of(Node& node, ScoredMove glanced, int depth, Bounds bounds, bool is_first, int reduction) {
        if (depth <= 0 || is_decided(glanced.score)) {
            return glanced.score;
        }
        Node next;
        next.position = node.position;
        next.position.play(glanced.move);
        if (next.position.is_over()) {
            return glanced.score;
        }
        next.hash_of_marks = node.hash_of_marks ^ hash_of(node.position.mover(), glanced.move);

        turn_to(node, glanced.move.board);
        next.board = std::countr_zero(next.position.allowed_boards());
        network_.exchange(node.others, next.position, node.board, next.board, next.others);
        const auto score_at = [&](int to_depth, Bounds within) {
            return -search(next, -glanced.score, to_depth, within.for_the_other());
        };
        const Bounds null{bounds.alpha, bounds.alpha + 1};
        if (reduction > 0) {
            if (const int score = score_at(depth - reduction, null); score <= bounds.alpha) {
                return score;
            }
        }
        if (!is_first && !bounds.is_null()) {
            if (const int score = score_at(depth, null); score <= bounds.alpha) {
                return score;
            }
        }
        return score_at(depth, bounds);
    }

    // The score is meaningless once the effort is used up.
    int search(Node& node, int estimate, int depth, Bounds bounds) {
        if ((is_selective_ && bounds.is_null() && is_far_ahead(estimate, bounds.beta, depth)) ||
            !effort_.try_node()) {
            return estimate;
        }
        const std::uint64_t hash = node.hash();
        const Entry* found = known_.find(hash);
        const Entry known = found != nullptr ? *found : Entry();
        if (const auto score = known.score_for(depth, bounds)) {
            return *score;
        }
        if (is_selective_ && found == nullptr && depth > 3 * ply) {
            depth -= 6;  // a node that no earlier search reached is unlikely to matter
        }
        const ScoredMove best = depth <= ply ? best_glance(node, bounds.beta, known.move)
                                             : search_moves(node, depth, bounds, known.move);
        if (!effort_.is_used_up()) {
            known_.store(hash,
                         {static_cast<std::int16_t>(best.score > bounds.alpha ? best.score : -unbounded),
                          static_cast<std::int16_t>(best.score < bounds.beta ? best.score : unbounded),
                          static_cast<std::int16_t>(std::max(depth, ply)),
                          best.score <= bounds.alpha && found != nullptr ? known.move : best.move});
        }
        return best.score;
    }

    ScoredMove best_glance(Node& node, int beta, Move likely_best) const {
        ScoredMove best =
            likely_best != no_move ? glance_at(node, likely_best, false) : ScoredMove{-unbounded, no_move};
        node.position.for_each_move([&](Move move) {
            if (best.score < beta && move != likely_best) {
                const ScoredMove glanced = glance_at(node, move, false);
                best = glanced.score > best.score ? glanced : best;
            }
        });
        return best;
    }

    ScoredMove search_moves(Node& node, int depth, Bounds bounds, Move likely_best) {
        ScoredMove best{-unbounded, no_move};
        int tried = 0;
        const auto try_move = [&](ScoredMove glanced, int reduction) {
            const int score =
                score_of(node, glanced, depth - ply, {std::max(bounds.alpha, best.score), bounds.beta},
                         tried == 0, reduction);
            remember(node, glanced.move, depth, score >= bounds.beta);
            best = score > best.score ? ScoredMove{score, glanced.move} : best;
        };
        int best_rank = -unbounded;
        if (likely_best != no_move) {
            const ScoredMove glanced = glance_at(node, likely_best);
            try_move(glanced, 0);
            if (best.score >= bounds.beta) {
                return best;
            }
            best_rank = glanced.score;
            ++tried;
        }
        std::array<RankedMove, max_moves> moves;  // left unset for speed, beyond `end`
        RankedMove* end = moves.data();
        node.position.for_each_move([&](Move move) {
            if (move != likely_best) {
                const ScoredMove glanced = glance_at(node, move);
                *end = {glanced, glanced.score + (history_[index_of(node.position.mover(), move)] / 156)};
                best_rank = std::max(best_rank, end++->rank);
            }
        });
        for (RankedMove* move = moves.data(); move != end && best.score < bounds.beta; ++move, ++tried) {
            std::swap(*move, *std::ranges::max_element(move, end, {}, &RankedMove::rank));
            const ScoredMove glanced = move->glanced;
            if (!is_selective_ || tried == 0 || is_decided(best.score)) {
                try_move(glanced, 0);
                continue;
            }
            const int alpha = std::max(bounds.alpha, best.score);
            const int reduction =
                std::clamp(reduction_for(tried, best_rank - move->rank, alpha - glanced.score) -
                               (bounds.is_null() ? 0 : ply / 2),
                           0, depth - ply - 1);
            if (is_far_ahead(-glanced.score, -alpha, depth - ply - reduction)) {
                best.score = std::max(best.score, glanced.score);
            } else {
                try_move(glanced, reduction);
            }
        }
        return best;
    }

    // A move's history stays within `most` of 0.
    void remember(const Node& node, Move move, int depth, bool has_refuted) {
        constexpr int most = 16'384;
        const int change = std::min(16 * depth, 2000);
        int& history = history_[index_of(node.position.mover(), move)];
        history += (has_refuted ? change : -change) - (history * change / most);
    }

    Node root_;
    const NeuralNet& network_;
    Effort effort_;
    bool is_selective_;
    std::array<int, std::size_t{2} * max_moves> history_{};
    Transpositions<Entry, 18> known_{effort_.era()};
};

// The network may prefer one of several moves that mirror each other, and would then always play that one.
Position any_mirror_image(Position best, const Game& game, Random& random) {
    std::vector<Position> images;
    for (unsigned symmetry = 0; symmetry < symmetry_count; ++symmetry) {
        if (std::ranges::all_of(game.moves(),
                                [symmetry](Position cell) { return mirrored(cell, 9, symmetry) == cell; })) {
            images.push_back(mirrored(best, 9, symmetry));
        }
    }
    return images[random.below(images.size())];
}

}  // namespace

Position best_move(const Game& game, Random& random, Effort effort, int max_plies) {
    assert(!game.outcome());
    const BitBoard position(game);
    std::vector<Move> moves = position.moves();
    random.shuffle(moves);
    const Analysis analysis =
        Search(position, NeuralNet::trained(), effort, true).run(moves, moves.size() == 1 ? 1 : max_plies);
    return any_mirror_image(analysis.best, game, random);
}

Analysis training_search(const BitBoard& position, const NeuralNet& network, Random& random, Effort effort) {
    std::vector<Move> moves = position.moves();
    random.shuffle(moves);
    return Search(position, network, effort, true).run(moves, max_moves);
}

Analysis analyse(const Game& game, Effort effort) {
    assert(!game.outcome());
    const BitBoard position(game);
    // A selective search's entries would prove no tie.
    Analysis analysis =
        Search(position, NeuralNet::trained(), effort.afresh(), false).run(position.moves(), max_moves);
    if (!analysis.outcome) {
        analysis.estimate(analysis.score);
    }
    return analysis;
}

}  // namespace ttt::ultimate
