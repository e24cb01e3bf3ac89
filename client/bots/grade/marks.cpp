#include <algorithm>

#include <fmt/format.h>

#include "client/bots/grade/grading.hpp"
#include "client/shared/pages/listings.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

// Averages the tested criteria that the rubric counts, and scales that by the share of legal moves.
int rubric_tenths(const Marks& marks, Rubric rubric) {
    int sum = 0;
    int parts = 0;
    for (const Criterion criterion : criteria) {
        if ((criterion == Criterion::best) == (rubric == Rubric::perfect) &&
            marks.share(criterion).out_of > 0) {
            sum += marks.share(criterion).tenths();
            ++parts;
        }
    }
    return parts > 0 ? sum * marks.legal.tenths() / (1000 * parts) : marks.legal.tenths();
}

std::string note_on(const Bot& bot, const Exam& exam, const ExamRecord& record) {
    constexpr int longest_error = 80;
    std::vector<std::string> parts = bot.notes;
    const auto faulted =
        std::ranges::find_if(record.attempts, [](const auto& attempt) { return !attempt.move; });
    const auto bout =
        std::ranges::find_if(record.bouts, [](const auto& one) { return !one.first_fault.empty(); });
    if (bot.status != BotStatus::ready) {
        parts.push_back(bot.error);
    } else if (faulted != record.attempts.end() || bout != record.bouts.end()) {
        parts.push_back(faulted != record.attempts.end() ? faulted->fault : bout->first_fault);
    }
    const std::string_view printed = trimmed(record.printed);
    if (const std::string_view last = printed.substr(printed.rfind('\n') + 1);
        last.find("Error") != std::string_view::npos) {
        parts.push_back(first_code_points(last, longest_error));
    }
    if (!record.why_stopped.empty()) {
        parts.push_back(untried_text(exam, record));
    }
    return printable(fmt::format("{}", fmt::join(parts, "; ")));
}

}  // namespace

bool passes(const ExamRecord::Attempt& attempt, Criterion criterion) {
    return attempt.move && std::ranges::count(attempt.question->answer(criterion).right, *attempt.move) > 0;
}

std::string untried_text(const Exam& exam, const ExamRecord& record) {
    const std::size_t untried = exam.questions.size() - record.attempts.size();
    const std::string positions = fmt::format("{} of {} positions{}", untried, exam.questions.size(),
                                              record.strength ? ", and the games," : "");
    return record.why_stopped.empty()
               ? ""
               : fmt::format("{} weren't tried, since {}", untried > 0 ? positions : "the other games",
                             record.why_stopped);
}

Marks marks_of(const Bot& bot, const Exam& exam, const ExamRecord& record, Rubric rubric) {
    const auto count = [](const auto& range, auto is_it) {
        return static_cast<int>(std::ranges::count_if(range, is_it));
    };
    Marks marks{
        .legal = {count(record.attempts, [](const auto& attempt) { return attempt.move.has_value(); }),
                  static_cast<int>(exam.questions.size())},
        .strength = record.strength,
        .note = note_on(bot, exam, record)};
    for (const Criterion criterion : criteria) {
        marks.shares[static_cast<int>(criterion)] = {
            count(record.attempts, [&](const auto& attempt) { return passes(attempt, criterion); }),
            count(exam.questions, [&](const Question& question) { return question.tests(criterion); })};
    }
    const int for_positions = rubric_tenths(marks, rubric);
    marks.score_tenths =
        marks.strength ? (for_positions + (1000 * *marks.strength / max_strength)) / 2 : for_positions;
    return marks;
}

std::string tenths_text(int tenths) {
    return fmt::format("{}.{}", tenths / 10, tenths % 10);
}

// The byte-order mark is for Excel.
std::string grades_csv(const std::vector<Bot>& bots, const std::vector<Marks>& marks) {
    constexpr std::array statuses{"graded", "no_bot", "did_not_build"};
    std::string csv = "\uFEFFname,id,status,legal,wins_taken,blocks_made,best_moves,strength,score,note\n";
    for (std::size_t index = 0; const Bot& bot : bots) {
        const Marks& own = marks[index++];
        csv += fmt::format("{},{},{}", csv_field(bot.full_name), csv_field(bot.id),
                           statuses.at(static_cast<int>(bot.status)));
        for (const Share& share : {own.legal, own.share(Criterion::win), own.share(Criterion::block),
                                   own.share(Criterion::best)}) {
            csv += ',' + (share.out_of > 0 ? tenths_text(share.tenths()) : "");
        }
        csv += fmt::format(",{},{},{}\n", own.strength ? std::to_string(*own.strength) : "",
                           tenths_text(own.score_tenths), csv_field(own.note));
    }
    return csv;
}

}  // namespace ttt::client
