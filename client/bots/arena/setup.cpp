#include "client/bots/arena/setup.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "client/bots/arena/openings.hpp"
#include "client/bots/process/machine.hpp"
#include "client/bots/submissions/gather.hpp"
#include "client/shared/pages/notation.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/system/crypto.hpp"
#include "common/system/start_of_file.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

// A server takes 256 connections from one address.
constexpr int max_bots = 250;

Openings read_openings(const BotCommand& options, const Settings& settings, const Tell& tell) {
    constexpr std::size_t max_bytes = 1'000'000;
    const std::string& name = options.arena.openings_file;
    const std::string text = start_of_file(name, max_bytes + 1);
    const auto file = text.size() > max_bytes ? Error{"it is larger than a megabyte"}
                                              : parse_openings_file(text, settings, options.origin);
    if (!file) {
        throw std::runtime_error(name + ": " + file.error().message);
    }
    if (file->counts_from_the_centre) {
        tell("The openings are in Gomocup's form, so they count from the centre, the column first.");
    }
    if (std::ssize(file->openings) < file->count) {
        tell(fmt::format("{} play the first {} of the {} openings, each both ways.",
                         counted(settings.rounds, "round"), file->openings.size(), file->count));
    }
    return file->openings;
}

// The server's clocks are only a last resort, since a bot may have to wait for a core.
request::TournamentCreate tournament_for(const BotCommand& options) {
    request::TournamentCreate create{"Bot arena", options.arena.tournament, options.settings};
    create.options.scoring = Scoring::rounds;
    create.options.counted = false;
    create.options.pause_seconds = 0;
    create.options.wait_seconds = max_wait_seconds;

    create.settings.move_seconds = max_move_seconds;
    return create;
}

// Leaves a core free for each computer player of level hard.
int fair_jobs(const std::vector<Bot>& bots) {
    const auto thinks_long = [](const Bot& bot) { return bot.skill && bot.skill->level == Level::hard; };
    return std::max(whole_cores() - static_cast<int>(std::ranges::count_if(bots, thinks_long)), 1);
}

void require_room(const ArenaSetup& setup) {
    const int count = static_cast<int>(setup.bots.size());
    if (count < 2) {
        throw std::runtime_error("an arena needs two bots at least. Add another, such as computer:medium");
    }
    if (const int most = std::min(setup.tournament.options.max_entrants(), max_bots); count > most) {
        throw std::runtime_error(fmt::format(
            "{} bots are too many: this format takes {}, and --format swiss {}", count, most, max_bots));
    }
    if (setup.stops_when_clear() && count > 2) {
        throw std::runtime_error(
            fmt::format("{} bots play up to {} --rounds. More are for comparing two", count, max_rounds));
    }
    const int longest_queue = (count / 2 / setup.jobs) + 1;
    if (longest_queue * (setup.options.bot.move_ms + whole_ms(time_to_start)) > max_move_seconds * 1000) {
        throw std::runtime_error(
            "a bot could wait over an hour for a core. Lower --move-ms, or raise --jobs");
    }
}

// A file may be called random too.
bool is_word_for_openings(const std::string& argument) {
    std::error_code ignored;
    return (argument == "random" || argument == "none") &&
           !std::filesystem::is_regular_file(argument, ignored);
}

// As many of the openings as the rounds use and a match can take, from that one on.
Openings openings_from(const Openings& all, int first, int rounds) {
    Openings openings;
    std::size_t moves = 0;
    while (std::ssize(openings) < std::min<std::ptrdiff_t>(std::ssize(all), (rounds + 1) / 2)) {
        const Opening& next = all[(first + openings.size()) % all.size()];
        moves += next.size();
        if (moves > max_moves_in_all_openings) {
            break;
        }
        openings.push_back(next);
    }
    return openings;
}

}  // namespace

std::string extension_with_openings_of(Plan::Terms terms) {
    return "openings " + sha256_hex(terms["--openings"]);
}

bool ArenaSetup::can_take_openings() const {
    return !settings.is_swap2() && std::ranges::count(bots, Language::codingame, &Bot::language) == 0;
}

Plan::Terms ArenaSetup::terms() const {
    Plan::Terms terms{
        {"--server", !options.is_server_named ? "none" : "given"},
        {"--format", std::string(name_of(tournament.options.format))},
        {"--stages", std::to_string(tournament.options.stages.value_or(0))},
        {"--minutes", std::to_string(tournament.options.minutes)},
        {"--rounds", std::to_string(settings.rounds)},
        {"the board", fmt::format("{} {} {}", name_of(settings.variant), settings.size, settings.win)},
        {"--move-ms", std::to_string(options.bot.move_ms)},
        {"--wrap", options.bot.wrap},
        {"--memory-mib", std::to_string(options.bot.memory_mib)}};
    if (settings.is_swap2()) {
        terms["--swap2"] = "given";
    }
    for (const Opening& opening : openings_from_file) {
        for (const Position cell : opening) {
            terms["--openings"] += fmt::format("{},{} ", cell.row, cell.col);
        }
        terms["--openings"] += "; ";
    }
    if (options.arena.openings_file == "random" && has_random_openings) {
        terms["--openings"] = "random";
    }
    if (has_random_openings && options.seed != 1) {
        terms["--seed"] = std::to_string(options.seed);
    }
    return terms;
}

std::string ArenaSetup::extension_of(const Plan& plan) const {
    const Plan::Terms now = terms();
    if (now == plan.terms) {
        return "";
    }
    return has_random_openings ? fmt::format("random, seed {}", options.seed)
                               : extension_with_openings_of(now);
}

// Two bots' matches grow with the rounds so far, so that they stop soon after the answer is clear, and yet
// need few tournaments.
request::TournamentCreate ArenaSetup::tournament_after(int rounds_played, const CheckIn& check_in) const {
    const int step = stops_when_clear() ? 2 * std::clamp(rounds_played / 16, 5, max_rounds / 2) : max_rounds;
    int rounds = std::min(settings.rounds - rounds_played, step);
    request::TournamentCreate create = tournament;
    if (has_random_openings) {
        const std::uint64_t seed = (static_cast<std::uint64_t>(options.seed) << 32U) + rounds_played;
        create.openings = random_openings(settings, (rounds + 1) / 2, seed, check_in);
    } else if (!openings_from_file.empty()) {
        const Openings openings = openings_from(openings_from_file, rounds_played / 2, rounds);
        if (openings.size() < openings_from_file.size()) {
            rounds = std::min(rounds, 2 * static_cast<int>(openings.size()));
        }
        create.openings = openings;
    }
    create.settings.rounds = rounds;
    return create;
}

ArenaSetup read_arena_options(const BotCommand& options, const Tell& tell) {
    ArenaSetup setup{options, tournament_for(options)};
    setup.settings = *setup.tournament.match_settings();
    setup.settings.rounds = options.arena.rounds;
    const std::string& openings = options.arena.openings_file;
    const bool is_word = is_word_for_openings(openings);
    const bool has_openings = !openings.empty() && !(is_word && openings == "none");
    if (!setup.is_ladder() && (options.arena.watches || setup.stops_when_clear())) {
        throw std::runtime_error(fmt::format("{} is for a round robin, so leave out --format",
                                             options.arena.watches ? "--watch" : "--rounds above 99"));
    }
    if (has_openings && setup.settings.rounds % 2 == 1) {
        throw std::runtime_error("--openings needs an even number of --rounds, so that both sides get each");
    }
    if (has_openings && setup.settings.is_swap2()) {
        throw std::runtime_error("--swap2 begins from the empty board, so it takes no --openings");
    }
    if (has_openings && !is_word) {
        setup.openings_from_file = read_openings(options, setup.settings, tell);
    }
    setup.has_random_openings = has_openings && is_word;
    return setup;
}

ArenaSetup with_bots(ArenaSetup setup, const Tell& tell, BuildCache* builds) {
    const BotCommand& options = setup.options;
    Interruptions interruptions;
    setup.bots = gather_bots(options.bot, setup.settings, setup.has_openings(), tell, interruptions, builds);
    setup.jobs = options.bot.jobs.value_or(fair_jobs(setup.bots));
    require_room(setup);
    if (setup.settings.variant == Variant::ultimate &&
        std::ranges::count(setup.bots, Language::codingame, &Bot::language) > 0) {
        tell(
            "On CodinGame, a game without a line goes to whoever won more small boards. That is --variant "
            "majority.");
    }
    // Two bots that always answer alike would otherwise play the same two games again and again.
    if (setup.stops_when_clear() && options.arena.openings_file.empty()) {
        setup.has_random_openings = setup.can_take_openings();
    }
    return setup;
}

}  // namespace ttt::client
