#include "client/bots/arena/formats.hpp"

#include <fmt/core.h>

#include "client/shared/pages/sentences.hpp"
#include "client/shared/tournaments/tournament_pages.hpp"

namespace ttt::client {
namespace {

Plan::Terms as_terms(const std::map<std::string, std::string>& fingerprints) {
    Plan::Terms terms;
    for (const auto& [name, fingerprint] : fingerprints) {
        terms["the bot " + name] = fingerprint;
    }
    return terms;
}

void play_to_the_end(const ArenaSetup& setup, Plan& plan, Organiser& organiser, ProgressBar& progress) {
    std::vector<const Bot*> bots;
    std::ranges::transform(setup.bots, std::back_inserter(bots), [](const Bot& bot) { return &bot; });
    const bool goes_on = !plan.events.empty();
    organiser.connect(bots);
    const std::string code = (goes_on ? plan.events.front() : organiser.create(bots, 0)).tournament;
    progress.tell(arena_introduction(setup, goes_on));
    offer_projector(organiser, code, progress);
    organiser.begin(0);
    while (const auto share = organiser.share_played(code)) {
        progress.show(*share, "playing");
        organiser.pause();
    }
    progress.clear();
}

}  // namespace

std::string arena_introduction(const ArenaSetup& setup, bool goes_on) {
    const Settings& settings = setup.settings;
    return fmt::format("{}{} play {} on {}, with {} ms a move and {} at a time.",
                       goes_on ? "Going on where it stopped. " : "", counted(std::ssize(setup.bots), "bot"),
                       setup.stops_when_clear() ? fmt::format("up to {} rounds", settings.rounds)
                                                : counted(settings.rounds, "round") + " a match",
                       board_name(settings.category()) + (settings.is_swap2() ? ", swap2" : ""),
                       setup.options.bot.move_ms, setup.jobs);
}

void offer_projector(const Organiser& organiser, const std::string& code, ProgressBar& progress) {
    if (!organiser.has_private_server()) {
        progress.tell(fmt::format("On the projector: ttt-client tournament {} --code {} --follow",
                                  organiser.server_words(), code));
    }
}

std::string fingerprint_in_plan(const Bot& bot) {
    return (bot.language == Language::ttt ? "" : std::string(name_of(bot.language)) + ':') + bot.fingerprint;
}

Results play_tournament(const ArenaSetup& setup, Plan& plan, Organiser& organiser, ProgressBar& progress) {
    std::map<std::string, std::string> fingerprints;
    for (const Bot& bot : setup.bots) {
        fingerprints[bot.name.text] = fingerprint_in_plan(bot);
    }
    if (const auto difference = first_difference(as_terms(plan.fingerprints), as_terms(fingerprints));
        difference && !plan.events.empty()) {
        throw std::runtime_error(fmt::format(
            "{} holds another arena: {}. Only a round robin takes changes, so give --out another folder",
            setup.options.bot.results_folder, *difference));
    }
    plan.fingerprints = fingerprints;
    if (plan.events.empty() ||
        organiser.status_of(plan.events.front().tournament) != TournamentStatus::ended) {
        play_to_the_end(setup, plan, organiser, progress);
    } else {
        progress.tell("This arena has already been played. For a new one, give --out another folder.");
    }
    const std::string& code = plan.events.front().tournament;
    const std::vector<PairingEntry> pairings = organiser.pairings(code);
    for (const std::string& line : advance_lines(pairings)) {
        progress.tell(line);
    }
    Results results = tally_results(organiser.standings(code).standings, pairings,
                                    [&](const std::string& match) { return organiser.replay(match); });
    std::map<std::string, std::string> labels;  // by the name on the server
    for (const Bot& bot : setup.bots) {
        labels[plan.name_on_server(bot.name.text)] = bot.label;
    }
    for (Results::Row& row : results.rows) {
        row.name = labels.emplace(row.name, row.name).first->second;
    }
    return results;
}

}  // namespace ttt::client
