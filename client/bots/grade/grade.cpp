#include <fstream>
#include <iostream>
#include <numeric>

#include <fmt/core.h>

#include "client/bots/grade/grading.hpp"
#include "client/bots/options.hpp"
#include "client/bots/process/machine.hpp"
#include "client/bots/progress.hpp"
#include "client/bots/results_folder.hpp"
#include "client/bots/submissions/gather.hpp"
#include "client/shared/identity/private_file.hpp"
#include "client/shared/pages/page_text.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/system/data_directory.hpp"
#include "common/system/start_of_file.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

struct Grades {
    std::vector<Marks> marks;
    std::vector<std::string> feedback;
};

Grades grade_all(const std::vector<Bot>& bots, const Exam& exam, const BotCommand& options,
                 ProgressBar& progress, Interruptions& interruptions) {
    Grades grades{std::vector<Marks>(bots.size()), std::vector<std::string>(bots.size())};
    std::vector<double> done(bots.size());
    std::mutex mutex;  // guards `done`
    const auto report = [&](std::size_t index, double part) {
        interruptions.check();
        const std::lock_guard guard(mutex);
        done[index] = part;
        progress.show(
            std::accumulate(done.begin(), done.end(), 0.0) / static_cast<double>(done.size()),
            fmt::format("{} of {} graded{}", std::ranges::count(done, 1), done.size(),
                        part < 1 ? ", now " + printable(first_code_points(bots[index].label, 16)) : ""));
    };
    in_parallel(bots.size(), options.bot.jobs.value_or(whole_cores()), interruptions, [&](std::size_t index) {
        const Bot& bot = bots[index];
        const ExamRecord record =
            exam.sit(bot, options.bot, [&](double part) { report(index, 0.99 * part); });
        grades.marks[index] = marks_of(bot, exam, record, options.rubric);
        grades.feedback[index] =
            feedback_for(bot, exam, record, grades.marks[index], options.rubric, options.bot.move_ms);
        report(index, 1);
    });
    progress.clear();
    return grades;
}

// Writes results without losing earlier ones, since the teacher may have edited marks or pages, or be grading
// one latecomer. All that one run replaces gets the same number.
class ResultsWriter {
public:
    explicit ResultsWriter(fs::path folder) : folder_(std::move(folder)) {
        while (fs::exists(earlier_grades()) || fs::exists(earlier_feedback())) {
            ++number_;
        }
    }

    void write_grades(const std::string& csv) { write(folder_ / "grades.csv", csv, earlier_grades()); }

    void write_page(const std::string& name, const std::string& page) {
        write(folder_ / "feedback" / name, page, earlier_feedback() / name);
    }

    void tell_what_is_kept(ProgressBar& progress) const {
        if (fs::exists(earlier_grades())) {
            progress.tell(
                fmt::format("The earlier grades differ, and are kept as {}.", earlier_grades().string()));
        }
        if (fs::exists(earlier_feedback())) {
            progress.tell(
                fmt::format("The earlier pages that differ are kept in {}.", earlier_feedback().string()));
        }
    }

private:
    fs::path earlier_grades() const { return folder_ / fmt::format("grades-{}.csv", number_); }
    fs::path earlier_feedback() const { return folder_ / fmt::format("feedback-{}", number_); }

    static void write(const fs::path& file, const std::string& text, const fs::path& earlier) {
        if (fs::exists(file) && start_of_file(file, text.size() + 1) != text) {
            make_private_directory(earlier.parent_path());
            fs::rename(file, earlier);
        }
        write_private_file(file, text);
    }

    fs::path folder_;
    int number_ = 1;
};

Page summary_page(const std::vector<Bot>& bots, const std::vector<Marks>& marks) {
    constexpr int longest_note = 60;
    TextTable table{{{"Name"}, {"Score", true}, {"Note"}}};
    for (std::size_t index = 0; const Bot& bot : bots) {
        const Marks& own = marks[index++];
        table.rows.push_back(
            {printable(bot.label), tenths_text(own.score_tenths), shortened(own.note, longest_note)});
    }
    return {{table}};
}

void write_grades(const fs::path& folder, const std::vector<Bot>& bots, const Grades& grades,
                  ProgressBar& progress) {
    ResultsWriter writer(folder);
    for (std::size_t index = 0; const Bot& bot : bots) {
        writer.write_page(file_name_for(bot.label, ".txt"), grades.feedback[index++]);
    }
    writer.write_grades(grades_csv(bots, grades.marks));
    writer.tell_what_is_kept(progress);
    std::cout << lay_out(summary_page(bots, grades.marks))
              << fmt::format("\n{} has grades.csv, and each one's feedback in feedback/.\n",
                             printable(folder.string()));
}

}  // namespace

void run_grade(const BotCommand& options) try {
    Interruptions interruptions;
    ProgressBar progress;
    const Settings settings = *settings_for(Opponent::invited_friend, options.settings);
    const std::vector<Bot> bots = gather_bots(options.bot, settings, /*has_openings=*/false,
                                              std::bind_front(&ProgressBar::tell, &progress), interruptions);
    if (const auto computer =
            std::ranges::find_if(bots, [](const Bot& bot) { return bot.skill.has_value(); });
        computer != bots.end()) {
        throw std::runtime_error(computer->source + " is for an arena: grading needs no opponent");
    }
    if (const auto bot = std::ranges::find(bots, Language::codingame, &Bot::language); bot != bots.end()) {
        throw std::runtime_error(
            bot->source + " is for an arena: grading sets up positions, which CodinGame's protocol can't do");
    }
    const std::string& folder = options.bot.results_folder;
    const Descriptor lock = folder.empty() ? Descriptor() : claim_results_folder(folder, "feedback");
    const Exam exam{settings, options.seed,
                    make_questions(settings, options.seed, [&] { interruptions.check(); })};
    progress.tell(fmt::format(
        "Grading {} on {}: {} positions each{}, with {} ms a move.", counted(std::ssize(bots), "submission"),
        board_name(settings.category()), exam.questions.size(),
        is_classic_3x3(settings) ? "" : " and games against the computer", options.bot.move_ms));
    const Grades grades = grade_all(bots, exam, options, progress, interruptions);
    if (const auto count = std::ranges::count_if(grades.marks, &Marks::is_perfect_but_not_decent);
        count > 0) {
        progress.tell(
            fmt::format("{} lost marks though never spoiling a result, as a plain minimax does. If that was "
                        "the assignment, give --rubric perfect.",
                        counted(count, "bot")));
    }
    if (!folder.empty()) {
        write_grades(folder, bots, grades, progress);
        return;
    }
    for (const std::string& feedback : grades.feedback) {
        std::cout << (&feedback == &grades.feedback.front() ? "" : '\n' + std::string(72, '=') + '\n')
                  << feedback;
    }
} catch (const Quit&) {
    throw std::runtime_error("interrupted, and no grade was written");
}

}  // namespace ttt::client
