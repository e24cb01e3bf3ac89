#pragma once

#include <cmath>
#include <vector>

#include "common/random.hpp"
#include "server/ai/ultimate/bit_board.hpp"

namespace ttt::ultimate {

// The yardstick for Ultimate: UCT as the textbooks have it. It picks by UCB1 with a constant of √2, adds one
// node for each playout, plays out uniformly at random, and makes the move that it visited most.
class PlainUct {
public:
    PlainUct(const Game& game, Random& random) : root_(game), random_(random) {}

    Position best_move(int playouts) {
        Node root;
        for (int playout = 0; playout < playouts; ++playout) {
            visit(root, root_);
        }
        return std::ranges::max_element(root.children, {}, &Node::visits)->move.cell();
    }

private:
    struct Node {
        Move move;
        int visits = 0;
        double points = 0;  // of whoever made the move
        std::vector<Node> children;
    };

    // Gives the points of whoever moved to the position.
    double visit(Node& node, BitBoard position) {
        double points = 0;
        if (node.visits == 0 || position.allowed_boards() == 0) {
            points = play_out(position);
        } else {
            Node& child = select(node, position);
            position.play(child.move);
            points = 1 - visit(child, position);
        }
        ++node.visits;
        node.points += points;
        return points;
    }

    Node& select(Node& node, const BitBoard& position) {
        if (node.children.empty()) {
            position.for_each_move([&](Move move) { node.children.push_back({move}); });
            random_.shuffle(node.children);
        }
        return *std::ranges::max_element(node.children, {}, [log = std::log(node.visits)](const Node& child) {
            return child.visits == 0 ? HUGE_VAL
                                     : (child.points / child.visits) + std::sqrt(2 * log / child.visits);
        });
    }

    double play_out(BitBoard position) {
        const int loser_if_won = position.mover();
        std::array<Move, 81> moves;
        while (position.allowed_boards() != 0) {
            std::size_t count = 0;
            position.for_each_move([&](Move move) { moves[count++] = move; });
            position.play(moves[random_.below(count)]);
        }
        if (!position.is_won()) {
            return 0.5;
        }
        return position.mover() == loser_if_won ? 1 : 0;
    }

    BitBoard root_;
    Random& random_;
};

}  // namespace ttt::ultimate
