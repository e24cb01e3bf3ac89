#pragma once

#include <array>
#include <vector>

#include "client/bots/bot.hpp"
#include "client/bots/options.hpp"
#include "client/bots/program.hpp"
#include "common/game/game.hpp"

namespace ttt::client {

// What a move is marked for, besides being legal.
enum class Criterion : std::uint8_t { win, block, best };
inline constexpr std::array criteria{Criterion::win, Criterion::block, Criterion::best};

// A position to put to a bot.
struct Question {
    struct Answer {
        std::vector<Position> wanted;  // none, if the criterion doesn't apply here
        std::vector<Position> right;   // the wanted moves, and any that isn't proved worse
    };

    Game game;
    std::array<Answer, criteria.size()> answers;

    const Answer& answer(Criterion criterion) const { return answers[static_cast<int>(criterion)]; }
    bool tests(Criterion criterion) const { return !answer(criterion).wanted.empty(); }
};

inline bool is_classic_3x3(const Settings& settings) {
    return settings.category() == Category();
}

// On classic 3x3, every position in which someone is to move; elsewhere a sample that follows from the seed.
// They are in the order of asking, which begins with the empty board and is otherwise mixed.
std::vector<Question> make_questions(const Settings& settings, int seed, const CheckIn& check_in);

inline constexpr int games_at_each_strength = 6;

// What a bot did with the questions, and beyond classic 3x3 in games against the computer.
struct ExamRecord {
    struct Attempt {
        const Question* question = nullptr;
        std::optional<Position> move;  // set only if the move was legal
        std::string fault;             // why there is no move
    };

    struct StrengthResult {
        int strength = 0;
        int wins = 0;
        int ties = 0;
        int losses = 0;
        std::string first_fault;
    };

    std::vector<Attempt> attempts;      // the attempts that count, in the order made
    std::string why_stopped;            // empty if everything was tried
    std::string printed;                // the output before the first fault that had any
    bool prints_more_moves = false;     // the bot printed several moves in one turn
    std::vector<StrengthResult> bouts;  // from the highest strength down
    std::optional<int> strength;        // the highest strength that the bot scored half against, or 0
};

// Threads may share an Exam.
struct Exam {
    Settings settings;
    int seed = 1;
    std::vector<Question> questions;

    // `progress` is called with the fraction done, from 0 to 1, and may throw to end the exam.
    ExamRecord sit(const Bot& bot, const BotOptions& options,
                   const std::function<void(double done)>& progress) const;
};

// The positions passed, out of those where a criterion applied. An untried position counts as failed.
struct Share {
    int passed = 0;
    int out_of = 0;

    // The share in tenths of a percent, rounded down.
    int tenths() const { return out_of > 0 ? 1000 * passed / out_of : 0; }
};

struct Marks {
    Share legal;
    std::array<Share, criteria.size()> shares;
    std::optional<int> strength;
    int score_tenths = 0;
    std::string note;

    // True of a minimax that takes any win, however slow, and gives up on a lost position.
    bool is_perfect_but_not_decent() const {
        return !strength && share(Criterion::best).tenths() == 1000 && legal.tenths() == 1000 &&
               score_tenths < 1000;
    }

    const Share& share(Criterion criterion) const { return shares[static_cast<int>(criterion)]; }
};

bool passes(const ExamRecord::Attempt& attempt, Criterion criterion);

// "4490 of 4520 positions weren't tried, since it never made a move"; empty if all were.
std::string untried_text(const Exam& exam, const ExamRecord& record);

// The score follows from the rounded percentages, so that anyone can work it out from the CSV.
Marks marks_of(const Bot& bot, const Exam& exam, const ExamRecord& record, Rubric rubric);

// "97.5"
std::string tenths_text(int tenths);

std::string grades_csv(const std::vector<Bot>& bots, const std::vector<Marks>& marks);

// The feedback is for the student, who may be a beginner, and names nobody else.
std::string feedback_for(const Bot& bot, const Exam& exam, const ExamRecord& record, const Marks& marks,
                         Rubric rubric, int move_ms);

}  // namespace ttt::client
