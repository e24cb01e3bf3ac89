#include "server/core/puzzles/practice.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <tuple>

#include "server/core/puzzles/puzzle_set.hpp"

namespace ttt::server {
namespace {

constexpr int times_solved_to_retire = 2;
constexpr int least_daily_difficulty = 3;

std::int64_t day_of(std::int64_t now) {
    return std::chrono::floor<std::chrono::days>(std::chrono::seconds(now)).count();
}

// A few hours early, so that the puzzle is there for whoever plays at about the same time each day.
std::int64_t days_after(std::int64_t now, int days) {
    return now + std::chrono::seconds(std::chrono::days(days) - std::chrono::hours(4)).count();
}

Repetition after_verdict(const Repetition& before, bool is_correct, std::int64_t now) {
    if (!is_correct) {
        return {days_after(now, 1), 0};
    }
    const bool is_learnt = before.times_solved >= times_solved_to_retire - 1;
    return is_learnt ? Repetition{std::nullopt, times_solved_to_retire}
                     : Repetition{days_after(now, 7), before.times_solved + 1};
}

PuzzleScore score_on(const Learner& learner, Category category) {
    const auto found = learner.boards.find(category);
    return found == learner.boards.end() ? PuzzleScore() : found->second.score;
}

std::int64_t day_tried(const Learner& learner, const SetPuzzle& puzzle) {
    const auto found = learner.days_tried.find(puzzle.id);
    return found == learner.days_tried.end() ? INT64_MIN : found->second;
}

std::vector<const SetPuzzle*> set_for(Category category, int least_difficulty) {
    std::vector<const SetPuzzle*> puzzles;
    for (const SetPuzzle& one : puzzle_set()) {
        if (one.puzzle.category == category && one.difficulty >= least_difficulty) {
            puzzles.push_back(&one);
        }
    }
    return puzzles;
}

// The days go through the puzzles in the order of their ids, which is unrelated to their difficulty.
const SetPuzzle* daily_puzzle(Category category, std::int64_t now) {
    std::vector<const SetPuzzle*> puzzles = set_for(category, least_daily_difficulty);
    std::ranges::sort(puzzles, {}, &SetPuzzle::id);
    return puzzles.empty() ? nullptr : puzzles[static_cast<std::uint64_t>(day_of(now)) % puzzles.size()];
}

// A new puzzle comes before a repeated one that is a little nearer to the player's difficulty. Today's daily
// puzzle isn't given away.
const SetPuzzle* any_puzzle(const Learner& learner, Category category, std::int64_t now) {
    constexpr int cost_of_repeating = 2;
    std::vector<const SetPuzzle*> puzzles = set_for(category, 1);
    std::erase(puzzles, daily_puzzle(category, now));
    const auto unsuitability = [&, wanted = score_on(learner, category).difficulty](const SetPuzzle* one) {
        const std::int64_t day = day_tried(learner, *one);
        return std::tuple(day == day_of(now),
                          std::abs(one->difficulty - wanted) + (day == INT64_MIN ? 0 : cost_of_repeating),
                          day);
    };
    return puzzles.empty() ? nullptr : std::ranges::min(puzzles, {}, unsuitability);
}

PosedPuzzle posed(std::string id, const Puzzle& puzzle) {
    return {std::move(id), puzzle.moves, puzzle.goal, puzzle_settings(puzzle.category)};
}

Expected<PosedPuzzle> own_puzzle(const Learner& learner, const request::Puzzle& asked, std::int64_t now) {
    for (const OwnPuzzle& own : learner.own_puzzles) {
        if (own.repetition.is_due(now) && (!asked.names_board() || own.puzzle.category == asked.category())) {
            PosedPuzzle puzzle = posed(own.id(), own.puzzle);
            puzzle.played = own.played;
            puzzle.symbol = own.symbol;
            return puzzle;
        }
    }
    return Error{ErrorCode::not_found, "None of your mistakes is due."};
}

const OwnPuzzle* find_own(const Learner& learner, const std::string& id) {
    const auto found = std::ranges::find(learner.own_puzzles, id, &OwnPuzzle::id);
    return found == learner.own_puzzles.end() ? nullptr : &*found;
}

const SetPuzzle* find_in_set(const std::string& id) {
    const auto found = std::ranges::find(puzzle_set(), id, &SetPuzzle::id);
    return found == puzzle_set().end() ? nullptr : &*found;
}

}  // namespace

Expected<PosedPuzzle> choose_puzzle(const Learner& learner, const request::Puzzle& asked, std::int64_t now) {
    if (asked.from == PuzzleSource::mine) {
        return own_puzzle(learner, asked, now);
    }
    const SetPuzzle* chosen = asked.from == PuzzleSource::daily ? daily_puzzle(asked.category(), now)
                                                                : any_puzzle(learner, asked.category(), now);
    if (chosen == nullptr) {
        return Error{ErrorCode::not_found,
                     "The server's own puzzles are for 3x3, Ultimate, and gomoku on 15x15."};
    }
    PosedPuzzle puzzle = posed(chosen->id, chosen->puzzle);
    puzzle.difficulty = chosen->difficulty;
    return puzzle;
}

const Puzzle* find_puzzle(const Learner& learner, const std::string& id) {
    if (const SetPuzzle* in_set = find_in_set(id)) {
        return &in_set->puzzle;
    }
    const OwnPuzzle* own = find_own(learner, id);
    return own != nullptr ? &own->puzzle : nullptr;
}

std::optional<PuzzleTried> count_verdict(const Name& player, const Learner& learner, const std::string& id,
                                         bool is_correct, std::int64_t now) {
    const OwnPuzzle* own = find_own(learner, id);
    const SetPuzzle* in_set = find_in_set(id);
    if (own != nullptr ? !own->repetition.is_due(now)
                       : in_set == nullptr || day_tried(learner, *in_set) == day_of(now)) {
        return std::nullopt;
    }
    const Category category = (own != nullptr ? own->puzzle : in_set->puzzle).category;
    PuzzleTried tried{player, id, category, score_on(learner, category), std::nullopt, day_of(now)};
    auto& [solved, streak, best_streak, difficulty] = tried.score;
    solved += is_correct ? 1 : 0;
    streak = is_correct ? streak + 1 : 0;
    best_streak = std::max(best_streak, streak);
    if (own != nullptr) {
        tried.repetition = after_verdict(own->repetition, is_correct, now);
    } else {
        difficulty = std::clamp(difficulty + (is_correct ? 1 : -1), 1, max_puzzle_level);
    }
    return tried;
}

PlayerProgress progress_of(const Learner& learner, std::int64_t now) {
    PlayerProgress progress;
    for (const auto& [category, board] : learner.boards) {
        const SetPuzzle* daily = daily_puzzle(category, now);
        BoardProgress shown{.category = category,
                            .mistakes = board.mistakes,
                            .score = board.score,
                            .daily_done = daily != nullptr && day_tried(learner, *daily) == day_of(now)};
        for (const Skill skill : all_skills()) {
            if (std::ranges::count(board.beaten, skill) > 0) {
                skill.strength ? shown.strengths_beaten.push_back(*skill.strength)
                               : shown.levels_beaten.push_back(skill.level);
            }
        }
        progress.boards.push_back(std::move(shown));
    }
    for (const OwnPuzzle& own : learner.own_puzzles) {
        progress.due += own.repetition.is_due(now) ? 1 : 0;
        progress.later += own.repetition.due_at > now ? 1 : 0;
    }
    return progress;
}

}  // namespace ttt::server
