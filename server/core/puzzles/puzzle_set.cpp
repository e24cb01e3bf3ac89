#include "server/core/puzzles/puzzle_set.hpp"

#include <algorithm>
#include <initializer_list>
#include <sstream>

namespace ttt::server {
namespace {

// Each move is two letters, for its row and its column.
std::vector<Position> moves_in(const std::string& letters) {
    std::vector<Position> moves;
    for (std::size_t index = 0; index + 1 < letters.size(); index += 2) {
        moves.push_back({letters[index] - 'a', letters[index + 1] - 'a'});
    }
    return moves;
}

// A line has the board, the difficulty, the goal, the moves, and each line of the solution.
SetPuzzle puzzle_in(const char* line) {
    SetPuzzle read;
    auto& [category, moves, goal, solution] = read.puzzle;
    std::istringstream words(line);
    std::string variant;
    std::string goal_name;
    std::string letters;
    words >> variant >> category.size >> category.win >> read.difficulty >> goal_name >> letters;
    category.variant = enum_named<Variant>(variant).value_or(Variant::unknown);
    goal = enum_named<Goal>(goal_name).value_or(Goal::win);
    moves = moves_in(letters);
    while (words >> letters) {
        solution.push_back(moves_in(letters));
    }
    read.id = "s" + read.puzzle.id();
    return read;
}

}  // namespace

const std::vector<SetPuzzle>& puzzle_set() {
    static const auto set = [] {
        const std::initializer_list<const char*> lines{
#include "server/core/puzzles/puzzle_set.inc"
        };
        std::vector<SetPuzzle> puzzles;
        std::ranges::transform(lines, std::back_inserter(puzzles), puzzle_in);
        return puzzles;
    }();
    return set;
}

}  // namespace ttt::server
