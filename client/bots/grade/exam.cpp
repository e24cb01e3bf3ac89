#include <algorithm>
#include <bit>
#include <sstream>

#include <fmt/format.h>

#include "client/bots/grade/grading.hpp"
#include "client/bots/languages.hpp"
#include "client/bots/runner.hpp"
#include "server/ai/computer.hpp"
#include "server/ai/solver/solver.hpp"

namespace ttt::client {
namespace {

// protocol/examples/try_bot.py keeps the same bounds.
constexpr int most_timeouts = 20;
constexpr int most_timeouts_without_a_move = 4;
constexpr std::size_t most_questions_without_a_move = 30;
constexpr int moves_worth_of_time = 100;

// The node budget for a move at the highest strength; lower strengths stop sooner. A solver must never run
// out.
std::int64_t nodes_for(const Game& game) {
    if (is_solvable(game)) {
        return 1'000'000'000;
    }
    return game.traits().has_small_boards ? 200'000 : 60'000;
}

// A bot that hangs in one position is likely to hang in the others of its group.
auto group_of(const Question& question) {
    return std::tuple(question.game.moves().size(), question.tests(Criterion::win),
                      question.tests(Criterion::block));
}

// The features are the side to move, and then each cell.
std::string features_of(const Question& question) {
    return fmt::format("{}{}", name_of(question.game.mover()), fmt::join(question.game.board().rows(), ""));
}

bool has_a_move(const std::string& printed) {
    std::istringstream lines(printed);
    for (std::string line; std::getline(lines, line);) {
        if (parse_move_line(line)) {
            return true;
        }
    }
    return false;
}

class Sitting {
public:
    Sitting(const Exam& exam, const Bot& bot, const BotOptions& options,
            const std::function<void(double)>& progress)
        : exam_(exam),
          limit_{.for_move = std::chrono::milliseconds(options.move_ms),
                 .check_in = [this, &progress] { progress(done_); }},
          runner_(bot, options.memory_mib, log_, BetweenQuestions::awake) {}

    ExamRecord run() {
        ask_questions();
        if (!is_classic_3x3(exam_.settings)) {
            record_.strength = 0;
            for (int strength = max_strength;
                 strength > 0 && record_.strength == 0 && record_.why_stopped.empty(); --strength) {
                done_ = 1 - (0.1 * strength);
                record_.strength = scores_half_against(strength) ? strength : 0;
            }
        }
        return std::move(record_);
    }

private:
    Expected<Position, Fault> move(const Game& game, const std::string& match, int round) {
        const auto decision = runner_.move(state_of(game, match, round), limit_);
        auto cell = decision ? Expected<Position, Fault>(decision->cell) : decision.error();
        const std::string printed = log_.take();
        const bool is_timeout = !cell && cell.error().is_timeout;
        timeouts_ += is_timeout ? 1 : 0;
        record_.prints_more_moves = record_.prints_more_moves || (cell && has_a_move(printed));
        record_.printed = cell || !record_.printed.empty() ? record_.printed : printed;
        if (timeouts_ >= most_timeouts) {
            record_.why_stopped = fmt::format("it ran out of time {} times", timeouts_);
        }
        return cell;
    }

    // Postpones the questions in the group of `hung`. Questions with every feature that the timeouts so far
    // share go last.
    void put_off_those_like(const Question& hung, std::span<const Question*> rest) {
        const std::string features = features_of(hung);
        std::string common = common_to_timeouts_.value_or(features);
        std::ranges::transform(common, features, common.begin(),
                               [](char one, char other) { return one == other ? one : ' '; });
        common_to_timeouts_ = common;
        std::ranges::stable_partition(
            rest, [&](const Question* later) { return group_of(*later) != group_of(hung); });
        std::ranges::stable_partition(rest, [&](const Question* later) {
            return !std::ranges::equal(common, features_of(*later),
                                       [](char wanted, char its) { return wanted == ' ' || wanted == its; });
        });
    }

    void ask_questions() {
        const bool is_all_positions = is_classic_3x3(exam_.settings);
        std::vector<const Question*> queue;
        std::ranges::transform(exam_.questions, std::back_inserter(queue),
                               [](const Question& one) { return &one; });
        for (auto next = queue.begin(); next != queue.end() && record_.why_stopped.empty(); ++next) {
            const Question& question = **next;
            const auto cell = move(question.game, std::to_string(next - queue.begin()), 1);
            record_.attempts.push_back(
                {&question, cell ? std::optional(*cell) : std::nullopt, cell ? "" : cell.error().message});
            const std::size_t asked = record_.attempts.size();
            done_ =
                (is_all_positions ? 1 : 0.2) * static_cast<double>(asked) / static_cast<double>(queue.size());
            if (!cell && cell.error().is_timeout) {
                put_off_those_like(question, {next + 1, queue.end()});
            }
            if (!runner_.has_printed_a_move() &&
                (asked >= most_questions_without_a_move || timeouts_ >= most_timeouts_without_a_move)) {
                record_.why_stopped = "it never made a move";
            } else if (const auto allowed = moves_worth_of_time * limit_.for_move;
                       is_all_positions && runner_.time_used() > allowed && asked < queue.size()) {
                // The number asked depends on timing, so it is rounded down to a power of two, which seldom
                // varies.
                record_.attempts.resize(std::bit_floor(asked));
                record_.why_stopped = fmt::format("it took more than {:g} seconds in all",
                                                  std::chrono::duration<double>(allowed).count());
            }
        }
    }

    // The games stop as soon as the answer is certain.
    bool scores_half_against(int strength) {
        ExamRecord::StrengthResult& bout = record_.bouts.emplace_back(ExamRecord::StrengthResult{strength});
        for (int round = 1; (2 * bout.wins) + bout.ties < games_at_each_strength; ++round) {
            if ((2 * bout.losses) + bout.ties > games_at_each_strength || !record_.why_stopped.empty()) {
                return false;
            }
            const Symbol own = round % 2 == 1 ? Symbol::x : Symbol::o;
            const auto winner = play(bout, round, own);
            int& decided = winner == own ? bout.wins : bout.losses;
            ++(winner ? decided : bout.ties);
        }
        return true;
    }

    std::optional<Symbol> play(ExamRecord::StrengthResult& bout, int round, Symbol own) {
        SeededRandom random((std::uint64_t{100} * exam_.seed) + (std::uint64_t{10} * bout.strength) + round);
        Game game(exam_.settings);
        while (!game.outcome()) {
            limit_.check_in();
            if (game.mover() != own) {
                Budget budget(nodes_for(game));
                game.play(choose_move(game, Skill::of_strength(bout.strength), random, budget));
            } else if (const auto cell = move(game, fmt::format("strength {}", bout.strength), round)) {
                game.play(*cell);
            } else {
                bout.first_fault = bout.first_fault.empty() ? cell.error().message : bout.first_fault;
                return other(own);
            }
        }
        runner_.round_ended();
        return game.outcome().value_or(called_off).winner;
    }

    const Exam& exam_;
    double done_ = 0;
    TimeLimit limit_;
    BotLog log_ = BotLog::in_memory();
    Runner runner_;
    ExamRecord record_;
    int timeouts_ = 0;
    // The features that all timeouts share; a space where they differ.
    std::optional<std::string> common_to_timeouts_;
};

}  // namespace

ExamRecord Exam::sit(const Bot& bot, const BotOptions& options,
                     const std::function<void(double)>& progress) const {
    return bot.status == BotStatus::ready ? Sitting(*this, bot, options, progress).run() : ExamRecord();
}

}  // namespace ttt::client
