#include <algorithm>

#include <fmt/format.h>

#include "client/shared/pages/sentences.hpp"
#include "client/shared/pages/strength_scale.hpp"
#include "client/shared/puzzles/puzzle_pages.hpp"

namespace ttt::client {
namespace {

// In the order of the board's scale, on which `hard` stands for the top strength.
std::string beaten_text(const BoardProgress& board) {
    std::vector<std::string> beaten;
    for (const Skill step : strength_scale(board.category)) {
        const int strength = step == Skill(Level::hard) ? max_strength : step.strength.value_or(0);
        if (std::ranges::count(board.strengths_beaten, strength) > 0 ||
            (!step.strength && std::ranges::count(board.levels_beaten, step.level) > 0)) {
            beaten.push_back(step.strength ? std::to_string(*step.strength) : step.text());
        }
    }
    return beaten.empty() ? "no strength yet" : fmt::format("{}", fmt::join(beaten, ", "));
}

std::string puzzles_text(const PuzzleScore& score) {
    return score.solved == 0 ? "none solved yet"
                             : fmt::format("{} solved; streak {}, at best {}", score.solved, score.streak,
                                           score.best_streak);
}

}  // namespace

BoardProgress progress_on(const PlayerProgress& progress, Category board) {
    const auto found = std::ranges::find(progress.boards, board, &BoardProgress::category);
    return found == progress.boards.end() ? BoardProgress{board} : *found;
}

std::string mistakes_text(const PlayerProgress& progress) {
    if (progress.due > 0) {
        return counted(progress.due, "mistake") + " to retry";
    }
    if (progress.searching) {
        return "looking through your games";
    }
    return progress.later > 0 ? fmt::format("none is due; {} will come back", progress.later)
                              : "none to retry";
}

Page progress_page(const PlayerProgress& progress, const Wording& wording) {
    constexpr std::ptrdiff_t games_shown = 25;  // so that the graph fits 60 columns
    Page page{.title = "Progress"};
    for (const BoardProgress& board : progress.boards) {
        page.blocks.emplace_back(wording.is_full_screen ? board_title(board.category)
                                                        : board_name(board.category));
        page.blocks.emplace_back("  Beaten unaided: " + beaten_text(board));
        if (const std::vector<int>& counts = board.mistakes; !counts.empty()) {
            page.blocks.emplace_back(
                Trend{"  Mistakes",
                      {counts.end() - std::min(std::ssize(counts), games_shown), counts.end()},
                      true});
        }
        page.blocks.emplace_back("  Puzzles: " + puzzles_text(board.score));
        page.blocks.emplace_back("");
    }
    if (progress.searching) {
        page.blocks.emplace_back("Your latest games are still being looked through.");
    } else if (progress.boards.empty()) {
        page.blocks.emplace_back("Nothing yet. Finish a game, or try a puzzle.");
    } else {
        page.blocks.pop_back();
    }
    return page;
}

}  // namespace ttt::client
