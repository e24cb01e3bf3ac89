#include <algorithm>
#include <map>
#include <sstream>

#include <fmt/format.h>

#include "client/bots/grade/grading.hpp"
#include "client/bots/languages.hpp"
#include "client/bots/runner.hpp"
#include "client/shared/pages/layout.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

using Attempt = ExamRecord::Attempt;

constexpr std::size_t boards_shown = 3;

std::string cell_text(Position cell) {
    return fmt::format("{} {}", cell.row, cell.col);
}

std::string cells_text(const std::vector<Position>& cells) {
    constexpr std::size_t most_named = 4;
    std::vector<std::string> texts;
    std::transform(cells.begin(),
                   cells.begin() + std::ssize(std::span(cells).first(std::min(cells.size(), most_named))),
                   std::back_inserter(texts), cell_text);
    return fmt::format("{}{}", fmt::join(texts, " or "), cells.size() > most_named ? ", among others" : "");
}

std::string indented(const std::string& lines) {
    std::istringstream stream(lines);
    std::string text;
    for (std::string line; std::getline(stream, line);) {
        text += "    " + line + '\n';
    }
    return text;
}

// Removes the folder that the bot ran in from the paths that it printed.
std::string as_on_their_machine(std::string printed, const Bot& bot) {
    const std::string folder = bot.launch.is_sandboxed ? "/bot" : bot.launch.folder.string();
    for (const std::string& ours : {folder + "/./", folder + '/', folder + "./"}) {
        for (auto at = printed.find(ours); at != std::string::npos; at = printed.find(ours, at)) {
            printed.erase(at, ours.size());
        }
    }
    return printed;
}

std::string marks_table(const Marks& marks) {
    const auto line = [](const char* what, const Share& share, const char* where) {
        return share.out_of == 0
                   ? ""
                   : fmt::format("  {:<13}{:>5}%  {:>4} of {} positions{}\n", what,
                                 tenths_text(share.tenths()), share.passed, share.out_of, where);
    };
    return line("Legal moves", marks.legal, "") +
           line("Wins taken", marks.share(Criterion::win), " with a win to take") +
           line("Blocks made", marks.share(Criterion::block), " with a loss to prevent") +
           line("Best moves", marks.share(Criterion::best), " where some move spoils the result");
}

std::string how_it_is_scored(const Marks& marks, Rubric rubric) {
    const char* part =
        rubric == Rubric::decent ? "the mean of wins taken and blocks made" : "the share of best moves";
    return marks.strength ? fmt::format(
                                "Half of the score is {}, times the share of legal moves.\nThe other half is "
                                "for the strength, out of {}.\n",
                                part, max_strength)
                          : fmt::format("The score is {}, times the share of legal moves.\n", part);
}

std::string games_text(const ExamRecord& record) {
    std::string text = fmt::format(
        "\nStrength: {} of {}, the highest at which it scored half in {} games against the computer.\n",
        record.strength.value_or(0), max_strength, games_at_each_strength);
    for (const auto& [strength, wins, ties, losses, first_fault] : record.bouts) {
        text += fmt::format("  Against strength {}: won {}, tied {}, lost {}{}\n", strength, wins, ties,
                            losses, first_fault.empty() ? "" : ". It " + printable(first_fault));
    }
    return text;
}

// An illegal move's cell is left out, so that faults of one kind are counted together.
std::string faults_text(const ExamRecord& record) {
    constexpr std::size_t most_kinds = 5;
    std::map<std::string, int> counts;
    for (const Attempt& attempt : record.attempts) {
        const auto which = attempt.fault.rfind(", which ");
        if (!attempt.move) {
            ++counts[attempt.fault.starts_with("played ") && which != std::string::npos
                         ? "played a cell" + attempt.fault.substr(which + 1)
                         : attempt.fault];
        }
    }
    std::vector<std::pair<std::string, int>> kinds(counts.begin(), counts.end());
    std::ranges::stable_sort(kinds, std::greater(), [](const auto& kind) { return kind.second; });
    kinds.resize(std::min(kinds.size(), most_kinds));
    std::string text;
    for (const auto& [fault, count] : kinds) {
        text += fmt::format("In {} it {}.\n", counted(count, "position"), printable(fault));
    }
    return text;
}

// The hints cover the mistakes that beginners make most.
std::string hints_text(const Bot& bot, const ExamRecord& record, const Marks& marks) {
    const auto has_fault = [&](std::string_view part) {
        return std::ranges::any_of(record.attempts, [&](const Attempt& attempt) {
            return attempt.fault.find(part) != std::string::npos;
        });
    };
    const std::array<std::pair<bool, const char*>, 5> hints{
        {{marks.legal.passed == 0 && !bot.seems_to_read_turns,
          "No file seems to read a turn. A bot reads a line of JSON from standard input for each, as the "
          "starters do."},
         {has_fault("is no move") || has_fault("no end of line"),
          "A move is a line with two numbers and nothing else, such as: 0 2"},
         {has_fault("off the board"), "Rows and columns count from 0, not from 1."},
         {record.prints_more_moves && marks.score_tenths < 1000,
          "It printed more than one line of two numbers in a turn. The first on standard output is the "
          "move,\nso send debugging to standard error."},
         {marks.is_perfect_but_not_decent(),
          "It plays perfectly, but may put off a win, or not block when it is lost anyway. In a "
          "minimax,\nscore a sooner win higher, and a later loss."}}};
    std::string text;
    for (const auto& [applies, hint] : hints) {
        text += applies ? fmt::format("\nHint: {}\n", hint) : "";
    }
    return text;
}

struct Failure {
    const Attempt* attempt = nullptr;
    std::optional<Criterion> criterion;  // the first criterion missed, if any applied

    int kind() const { return attempt->move && criterion ? 1 + static_cast<int>(*criterion) : 0; }
};

// Picks the simplest failure of each kind, then the next simplest. Kinds outside the rubric come last.
std::vector<Failure> simplest_failures(const ExamRecord& record, Rubric rubric) {
    std::vector<Failure> failures;
    for (const Attempt& attempt : record.attempts) {
        const auto* const missed = std::ranges::find_if(
            criteria, [&](Criterion one) { return attempt.question->tests(one) && !passes(attempt, one); });
        if (!attempt.move || missed != criteria.end()) {
            failures.push_back({&attempt, missed != criteria.end() ? std::optional(*missed) : std::nullopt});
        }
    }
    std::ranges::stable_sort(
        failures, {}, [](const Failure& failure) { return failure.attempt->question->game.moves().size(); });
    std::map<int, int> of_kind;
    std::map<std::tuple<bool, int, int>, Failure> ranked;
    for (const Failure& failure : failures) {
        const bool is_extra =
            rubric == Rubric::decent && failure.attempt->move && failure.criterion == Criterion::best;
        ranked[{is_extra, of_kind[failure.kind()]++, failure.kind()}] = failure;
    }
    failures.clear();
    for (auto next = ranked.begin(); next != ranked.end() && failures.size() < boards_shown; ++next) {
        failures.push_back(next->second);
    }
    return failures;
}

std::string failure_text(const Failure& failure, Rubric rubric, int move_ms) {
    constexpr std::array reasons{"wins", "stops the other from winning",
                                 "keeps the best result against perfect play"};
    constexpr std::size_t longest_line = 240;
    const auto& [question, move, fault] = *failure.attempt;
    const State state = state_of(question->game, "");
    std::string text = fmt::format("\n{}", board_text(state, 0));
    text += fmt::format("  Your bot is {}. It {}.\n", name_of(question->game.mover()),
                        move ? "played " + cell_text(*move) : printable(fault));
    if (const auto criterion = failure.criterion) {
        text += fmt::format(
            "  Wanted: {}, which {}.{}\n", cells_text(question->answer(*criterion).wanted),
            reasons.at(static_cast<int>(*criterion)),
            rubric == Rubric::decent && criterion == Criterion::best && move ? " This cost no marks." : "");
    } else {
        text += fmt::format("  Wanted: any legal move, such as {}.\n",
                            cell_text(question->game.legal_moves().front()));
    }
    const std::string line = turn_line(state, move_ms);
    return text + (line.size() <= longest_line ? "  It read: " + line : "");
}

}  // namespace

std::string feedback_for(const Bot& bot, const Exam& exam, const ExamRecord& record, const Marks& marks,
                         Rubric rubric, int move_ms) {
    std::string text = fmt::format("{}: {} of 100 on {}{}\n", printable(bot.label),
                                   tenths_text(marks.score_tenths), board_name(exam.settings.category()),
                                   bot.file.empty() ? "" : ", for " + printable(bot.file));
    for (const std::string& note : bot.notes) {
        text += "Note: " + printable(note) + '\n';
    }
    if (bot.status != BotStatus::ready) {
        return text +
               fmt::format("\nYour submission {}.{}", printable(bot.error),
                           bot.compiler_output.empty() ? "\n" : " The compiler said:\n\n") +
               indented(printable_lines(bot.compiler_output));
    }
    text += '\n' + marks_table(marks) + '\n' + how_it_is_scored(marks, rubric) +
            (record.strength ? games_text(record) : "");
    const std::string untried = untried_text(exam, record);
    if (const std::string faults =
            faults_text(record) + (untried.empty() ? "" : "Counted as failed: " + untried + ".\n");
        !faults.empty()) {
        text += '\n' + faults;
    }
    if (!record.printed.empty()) {
        text += "\nBefore one of those faults, it printed:\n\n" +
                indented(as_on_their_machine(record.printed, bot));
    }
    text += hints_text(bot, record, marks);
    const std::vector<Failure> failures = simplest_failures(record, rubric);
    text += failures.empty()
                ? ""
                : "\nThe simplest boards that it got wrong. A move is a row and then a column, from 0.\n";
    for (const Failure& failure : failures) {
        text += failure_text(failure, rubric, move_ms);
    }
    return text;
}

}  // namespace ttt::client
