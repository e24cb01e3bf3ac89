#include <algorithm>

#include <fmt/format.h>

#include "client/shared/pages/sentences.hpp"
#include "client/shared/puzzles/puzzle_pages.hpp"

namespace ttt::client {
namespace {

// "easy, medium, strengths 1, 3"
std::string beaten_text(const BoardProgress& board) {
    std::vector<std::string> beaten;
    std::ranges::transform(board.levels_beaten, std::back_inserter(beaten),
                           [](Level level) { return Skill(level).text(); });
    if (const std::vector<int>& strengths = board.strengths_beaten; !strengths.empty()) {
        beaten.push_back(
            fmt::format("strength{} {}", strengths.size() > 1 ? "s" : "", fmt::join(strengths, ", ")));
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
        return counted(progress.due, "mistake") + (progress.searching ? " to retry so far" : " to retry");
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
        page.blocks.emplace_back(
            "Only a proved mistake becomes a puzzle. To retry any other, review its match.");
    }
    return page;
}

}  // namespace ttt::client
