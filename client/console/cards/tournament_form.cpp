#include "client/console/cards/tournament_form.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "client/console/cards/form_rows.hpp"
#include "client/shared/pages/listings.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

struct FormatRow {
    Format format;
    const char* name;
    const char* note;
};

constexpr std::array<FormatRow, 4> format_rows{
    {{Format::swiss, "Swiss", "meet those on your score"},
     {Format::round_robin, "round robin", "everyone plays everyone"},
     {Format::knockout, "knockout", "whoever loses is out"},
     {Format::arena, "arena", "as many matches as fit"}}};

const FormatRow* row_of(Format format) {
    return std::ranges::find(format_rows, format, &FormatRow::format);
}

// Seconds and minutes go in steps that grow with them.
int stepped_time(int time, int step) {
    constexpr std::array times{0, 5, 10, 15, 20, 30, 45, 60, 90, 120, 180, 300, 600, 1200};
    const auto place = std::ranges::lower_bound(times, time) - times.begin();
    return times.at(std::clamp<std::ptrdiff_t>(place + step, 0, std::ssize(times) - 1));
}

// Returns false for a row that isn't the tournament's own.
bool adjust_tournament(TournamentForm& form, const std::string& row, int step) {
    TournamentOptions& options = form.options;
    if (row == "format") {
        options.format = neighbour(format_rows, row_of(options.format), step).format;
    } else if (row == "stages") {
        const int stages = std::min(options.stages.value_or(0) + step, max_stages);
        options.stages = stages > 0 ? std::optional(stages) : std::nullopt;
    } else if (row == "minutes") {
        options.minutes = std::max(stepped_time(options.minutes, step), 1);
    } else if (row == "plays") {
        form.organiser_plays = !form.organiser_plays;
    } else if (row == "series") {
        const int choices = static_cast<int>(form.earlier.size()) + 1;
        form.series = (form.series + step + choices) % choices;
    } else if (row == "listed") {
        options.listed = !options.listed;
    } else if (row == "rated") {
        options.rated = !options.rated;
    } else if (row == "points") {
        options.scoring = options.scoring == Scoring::match ? Scoring::rounds : Scoring::match;
    } else if (row == "wait" || row == "between") {
        int& seconds = row == "wait" ? options.wait_seconds : options.pause_seconds;
        seconds = stepped_time(seconds, step);
    } else {
        return false;
    }
    return true;
}

void add_setting(TextTable& table, const char* label, const std::string& value, std::string note,
                 const char* word) {
    add_adjustable_row(table, label, value, std::move(note), word, "make it");
}

void add_first_rows(TextTable& table, const TournamentForm& form) {
    const TournamentOptions& options = form.options;
    table.add({"Title", "  " + form.title, ""}, {.word = "title", .meaning = "type", .question = "Title"});
    const FormatRow& format = *row_of(options.format);
    add_setting(table, "Format", format.name, format.note, "format");
    if (options.format == Format::swiss) {
        add_setting(table, "Stages", options.stages ? std::to_string(*options.stages) : "automatic",
                    options.stages ? "" : "4 for 5 to 8 players", "stages");
    } else if (options.format == Format::arena) {
        add_setting(table, "Minutes", std::to_string(options.minutes), "", "minutes");
    }
    add_setting(table, "You play", form.organiser_plays ? "yes" : "no", "", "plays");
    if (form.series > 0) {
        const TournamentEntry& earlier = form.earlier.at(form.series - 1);
        add_setting(table, "Series", "joins",
                    fmt::format("{} {}", local_date(earlier.started_at), earlier.title), "series");
    } else if (!form.earlier.empty()) {
        add_setting(table, "Series", "new", "or join an earlier one's", "series");
    }
}

void add_further_rows(TextTable& table, const TournamentForm& form) {
    const TournamentOptions& options = form.options;
    add_setting(table, "Listed", options.listed ? "yes" : "no",
                options.listed ? "anyone can find it" : "only its code finds it", "listed");
    if (!form.game.play.openings) {
        add_setting(table, "Stakes", options.rated ? "rated" : "casual", "", "rated");
    }
    add_setting(table, "A point", options.scoring == Scoring::match ? "each match" : "each round", "",
                "points");
    add_setting(table, "Wait", fmt::format("{} s", options.wait_seconds), "for a player who is away", "wait");
    add_setting(table, "Pause", fmt::format("{} s", options.pause_seconds), "between stages", "between");
}

}  // namespace

Page TournamentForm::page(const Wording& wording) const {
    Page card = game.page(wording);
    auto& table = std::get<TextTable>(card.blocks.front());
    const TextTable of_matches = std::exchange(table, {table.columns});
    add_first_rows(table, *this);
    for (std::size_t row = 0; row < of_matches.rows.size(); ++row) {
        table.add(of_matches.rows[row], of_matches.actions[row]);
    }
    if (game.shows_more) {
        add_further_rows(table, *this);
    }
    return card;
}

Expected<bool> TournamentForm::take(const std::string& line, const Wording& wording) {
    const auto [row, detail] = split_word(line);
    game.row_to_select.clear();
    if (row == "title") {
        if (const auto error = validate_line("A title", detail, max_title_code_points)) {
            return *error;
        }
        title = detail;
        game.row_to_select = "format";  // so that the next Enter makes it
        return false;
    }
    if ((detail == "+" || detail == "-") && adjust_tournament(*this, row, detail == "+" ? 1 : -1)) {
        return false;
    }
    if (detail.empty() && row != "more") {
        return std::ranges::count(page(wording).actions(), line, &Action::word) > 0;
    }
    return game.take(line, wording);
}

request::TournamentCreate TournamentForm::request() const {
    const request::Play match = game.request();
    request::TournamentCreate create{title, options, match.settings, match.openings};
    if (options.format != Format::swiss) {
        create.options.stages.reset();
    }
    if (series > 0) {
        create.series = earlier.at(series - 1).code;
    }
    return create;
}

}  // namespace ttt::client
