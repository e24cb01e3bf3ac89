#pragma once

#include "common/game/puzzle.hpp"
#include "protocol/history.hpp"

namespace ttt {

// Puzzles, and a player's progress on each board.

enum class PuzzleSource : std::uint8_t { mine, daily, any };

constexpr auto spellings(PuzzleSource /*tag*/) {
    return spelled("mine", "daily", "any");
}

// A puzzle without its solution.
struct PosedPuzzle {
    static constexpr std::string_view type = "puzzle";

    std::string puzzle;
    std::vector<Position> moves;
    Goal goal = Goal::win;
    Settings settings;
    std::optional<int> difficulty;   // of a puzzle from the server's set
    std::optional<Position> played;  // the mistake, in a puzzle of the player's own
    std::optional<Symbol> symbol;    // the mark that the player held then

    void fields(auto& field) {
        field("puzzle", puzzle);
        field("moves", moves);
        field("goal", goal);
        visit_fields(settings, field);
        field.maybe("difficulty", difficulty, Range{1, max_puzzle_level});
        field.maybe("played", played);
        field.maybe("symbol", symbol);
    }
    // The position, with the player's own mark to move. Nothing if it is impossible.
    std::optional<Game> game() const {
        const bool o_began = symbol && (symbol == Symbol::o) == (moves.size() % 2 == 0);
        const Symbol first = o_began ? Symbol::o : Symbol::x;
        return validate(settings.category()) ? std::nullopt : Game(settings, first).after(moves);
    }
};

void fields_of(PuzzleVerdict& verdict, auto& field) {
    field("correct", verdict.correct);
    field("done", verdict.done);
    field.maybe("reply", verdict.reply);
    field.only_if(!verdict.right.empty(), "right", verdict.right);
}

// How a player has done at one board's puzzles, by first verdicts.
struct PuzzleScore {
    std::int64_t solved = 0;
    std::int64_t streak = 0;
    std::int64_t best_streak = 0;
    int difficulty = 1;  // of the puzzles that `any` gives them

    void fields(auto& field) {
        field("solved", solved);
        field("streak", streak);
        field("best_streak", best_streak);
        field("difficulty", difficulty);
    }
    bool operator==(const PuzzleScore&) const = default;
};

inline constexpr std::size_t games_in_mistakes_graph = 40;

struct BoardProgress {
    Category category;
    std::vector<Level> levels_beaten;
    std::vector<int> strengths_beaten;
    std::vector<int> mistakes;  // in each of the latest games, oldest first
    PuzzleScore score;
    bool daily_done = false;

    void fields(auto& field) {
        visit_fields(category, field);
        field("levels_beaten", levels_beaten);
        field("strengths_beaten", strengths_beaten);
        field("mistakes", mistakes);
        visit_fields(score, field);
        field("daily_done", daily_done);
    }
};

struct PlayerProgress {
    static constexpr std::string_view type = "progress";

    std::vector<BoardProgress> boards;
    int due = 0;    // mistakes to retry now
    int later = 0;  // mistakes that will come back
    bool searching = false;

    void fields(auto& field) {
        field("boards", boards);
        field("due", due);
        field("later", later);
        field("searching", searching);
    }
};

namespace request {

struct Puzzle {
    static constexpr RequestKind kind{"puzzle", Access::player, Resend::safe};
    using Reply = PosedPuzzle;

    PuzzleSource from = PuzzleSource::mine;
    std::optional<Variant> variant;
    std::optional<int> size;
    std::optional<int> win;

    void fields(auto& field) {
        field("from", from);
        field.maybe("variant", variant);
        field.maybe("size", size);
        field.maybe("win", win);
    }
    bool names_board() const { return variant || size || win; }
    Category category() const { return category_for(variant, size, win); }
    MaybeError validate() const { return ttt::validate(category()); }
};

struct Solve {
    static constexpr RequestKind kind{"solve", Access::player, Resend::safe};
    using Reply = PuzzleVerdict;

    std::string puzzle;
    std::vector<Position> moves;
    bool give_up = false;

    void fields(auto& field) {
        field("puzzle", puzzle);
        field("moves", moves);
        field.only_if(give_up, "give_up", give_up);
    }
};

struct Progress {
    static constexpr RequestKind kind{"progress", Access::player, Resend::safe};
    using Reply = PlayerProgress;
};

}  // namespace request

using PuzzleRequestTypes = TypeList<request::Puzzle, request::Solve, request::Progress>;
using PuzzleMessageTypes = TypeList<PosedPuzzle, PuzzleVerdict, PlayerProgress>;

}  // namespace ttt
