#include "client/shared/tournaments/tournament_pages.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "client/shared/pages/listings.hpp"
#include "client/shared/pages/notation.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/pages/swap2_notes.hpp"
#include "client/shared/tournaments/crosstable.hpp"
#include "common/game/game.hpp"

namespace ttt::client {
namespace {

std::string stage_name(const TournamentEntry& about) {
    const bool is_final = about.options.format == Format::knockout && about.stage == about.options.stages;
    return is_final ? "the final"
                    : fmt::format("stage {} of {}", about.stage, about.options.stages.value_or(0));
}

std::string heading_of(const TournamentEntry& about) {
    return fmt::format("{}: {}, code {}", about.title, format_name(about.options), about.code);
}

// "Ada", "Ada and Bo", "Ada, Bo, Cy and others"
std::string names_at(const Tournament& tournament, int rank) {
    constexpr std::size_t most_named = 4;
    std::vector<std::string> names;
    for (const TournamentStanding& standing : tournament.standings) {
        const bool has_earned_it =
            rank == 1 || standing.points > 0 || tournament.about.options.format == Format::knockout;
        if (standing.rank == rank && has_earned_it) {
            names.push_back(standing.name);
        }
    }
    if (names.size() > most_named) {
        names[most_named - 1] = "others";
        names.resize(most_named);
    }
    if (names.size() < 2) {
        return names.empty() ? "" : names.front();
    }
    return fmt::format("{} and {}", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

// Whether a knockout's final has been decided.
bool has_champion(const Tournament& tournament) {
    return tournament.about.stage == tournament.about.options.stages && tournament.standings.size() > 1 &&
           tournament.standings[1].rank > 1;
}

std::string winners_line(const Tournament& tournament) {
    if (tournament.about.stage == 0) {
        return "Nothing was played.";
    }
    if (tournament.about.options.format == Format::knockout && !has_champion(tournament)) {
        return "The final wasn't played out.";
    }
    if (tournament.about.stage == 1 &&
        tournament.unfinished >= std::max(tournament.about.entrant_count / 2, 1)) {
        return "No match was played out.";
    }
    const bool is_shared = std::ranges::count(tournament.standings, 1, &TournamentStanding::rank) > 1;
    if (tournament.won_by_seed) {
        return names_at(tournament, 1) + " wins as the higher seed, since the final decided nothing.";
    }
    return names_at(tournament, 1) + (is_shared ? " share first place!" : " wins!");
}

// "Level on points with Bo, and ahead on Buchholz."
std::string tie_break_line(const Tournament& tournament) {
    const std::vector<TournamentStanding>& standings = tournament.standings;
    const Format format = tournament.about.options.format;
    if (format == Format::knockout || standings.size() < 2 || standings[1].rank == 1 ||
        standings[1].points != standings[0].points) {
        return "";
    }
    const bool is_by_buchholz = format == Format::swiss && standings[0].buchholz != standings[1].buchholz;
    return fmt::format("Level on points with {}, and ahead on {}.", names_at(tournament, 2),
                       is_by_buchholz ? "Buchholz" : "Sonneborn-Berger");
}

std::string away_line(const Tournament& tournament) {
    const auto unnamed = tournament.away_count - std::ssize(tournament.away);
    return tournament.away.empty() ? "Everyone is here."
                                   : fmt::format("Away: {}{}.", fmt::join(tournament.away, ", "),
                                                 unnamed > 0 ? fmt::format(", and {} more", unnamed) : "");
}

Note status_of(const Tournament& tournament, bool is_full_screen) {
    const TournamentEntry& about = tournament.about;
    if (about.status == TournamentStatus::open) {
        return {fmt::format("{} so far. To enter, {} and type {}.", counted(about.entrant_count, "entrant"),
                            is_full_screen ? "press c" : "choose friend in the menu", about.code)};
    }
    if (about.status == TournamentStatus::ended) {
        return {"It has ended. " + winners_line(tournament)};
    }
    if (about.held_by_organiser) {
        return {tournament.unfinished > 0 ? "The organiser has put it on hold. Matches in play go on."
                                          : "The organiser has put it on hold."};
    }
    if (about.held) {
        return {fmt::format("It is on hold until half are back, or the organiser {} start.",
                            is_full_screen ? "chooses" : "types")};
    }
    if (about.options.format == Format::arena) {
        return tournament.ms_left > 0 ? Note{"Whoever is free is paired.", tournament.ms_left}
                                      : Note{"Time is up. The last matches are being played out."};
    }
    if (tournament.next_stage_ms) {
        return {fmt::format("Stage {} of {} is about to begin.", about.stage + 1,
                            about.options.stages.value_or(0)),
                tournament.next_stage_ms};
    }
    return {fmt::format("This is {}, with {} to finish.", stage_name(about),
                        counted(tournament.unfinished, "pairing"))};
}

std::string openings_line(const Tournament& tournament, const Wording& wording) {
    std::vector<std::string> texts;
    texts.reserve(tournament.openings.size());
    for (const Opening& opening : tournament.openings) {
        texts.push_back(CellNames{tournament.about.settings, wording}.list(opening));
    }
    return fmt::format("Rounds begin with: {}.", fmt::join(texts, "; "));
}

// How the player stands, and what comes next for them.
std::string own_line(const Tournament& tournament, const TournamentStanding& own) {
    const std::optional<PairingEntry>& latest = tournament.own_pairing;
    const int side = latest && latest->entrants[0] != own.entrant ? 1 : 0;
    const std::string last = latest && latest->points ? "Last: " + pairing_text(*latest) + ". " : "";
    if (tournament.about.status == TournamentStatus::ended) {
        return last + fmt::format("Your rank is {} of {}.", own.rank, tournament.about.entrant_count);
    }
    if (own.withdrawn) {
        return last + "You are withdrawn, and won't be paired.";
    }
    if (latest && !latest->points) {
        return "You play " + latest->players[1 - side].value_or("") + " as soon as you are both free.";
    }
    // A knockout ranks by the stage reached, so whoever has come through their latest duel shares first
    // place.
    if (latest && tournament.about.options.format == Format::knockout && own.rank > 1) {
        return last + "You are out.";
    }
    if (tournament.about.status == TournamentStatus::running &&
        tournament.about.stage == tournament.about.options.stages) {
        return last + "You have no more matches to play.";
    }
    return last +
           (latest ? "Your next match begins by itself." : "You are in. Your first match begins by itself.");
}

}  // namespace

std::string format_name(const TournamentOptions& options) {
    switch (options.format) {
        case Format::round_robin:
            return "round robin";
        case Format::swiss:
            return "Swiss";
        case Format::arena:
            return fmt::format("{}-minute arena", options.minutes);
        default:
            return std::string(name_of(options.format));
    }
}

bool takes_entries(const Tournament& tournament) {
    const TournamentEntry& about = tournament.about;
    if (about.status != TournamentStatus::running) {
        return about.status == TournamentStatus::open;
    }
    return about.options.takes_latecomers() && about.stage != about.options.stages && tournament.ms_left != 0;
}

std::vector<std::string> advance_lines(const std::vector<PairingEntry>& pairings) {
    std::vector<std::string> lines;
    for (const PairingEntry& pairing : pairings) {
        if (const auto& advance = pairing.advances) {
            const std::string winner = pairing.players[advance->side == 0 ? 0 : 1].value_or("");
            const std::string loser = pairing.players[advance->side == 0 ? 1 : 0].value_or("");
            lines.push_back(
                advance->by == Decider::seed
                    ? fmt::format("{} beats {} as the higher seed. Seeds go by rating, and equals by lot.",
                                  winner, loser)
                    : fmt::format("{} beats {}, who didn't play on.", winner, loser));
        }
    }
    return lines;
}

std::string stage_title(const TournamentEntry& about) {
    return about.options.format == Format::arena ? about.title : about.title + ", " + stage_name(about);
}

std::string pairing_text(const PairingEntry& pairing) {
    const auto& [one, two] = pairing.players;
    if (const auto& points = pairing.points;
        two && points && pairing.forfeit && !pairing.judged && points->front() != points->back()) {
        const int loser = points->front() < points->back() ? 0 : 1;
        return pairing.players[loser].value_or("") + " forfeited to " +
               pairing.players[1 - loser].value_or("");
    }
    return two ? fmt::format("{} {} {}", one.value_or(""), pairing.points ? result_text(pairing) : "against",
                             *two)
               : one.value_or("") + " had a bye";
}

Page terms_page(const Tournament& tournament, const Wording& wording) {
    const TournamentEntry& about = tournament.about;
    const std::string settings = wording.is_full_screen ? board_title(about.settings.category()) + ", " +
                                                              brief_limits_text(about.settings)
                                                        : settings_text(about.settings);
    Page page{{heading_of(about), fmt::format("{}, {}. Organiser: {}.", settings,
                                              about.options.rated ? "rated" : "not rated", about.organiser)}};
    page.title = "Tournament";
    if (!tournament.openings.empty()) {
        page.blocks.emplace_back(openings_line(tournament, wording));
    }
    return page;
}

Page tournament_page(const Tournament& tournament, const std::vector<PairingEntry>& pairings,
                     Duration elapsed, const Wording& wording, bool is_for_organiser) {
    const TournamentEntry& about = tournament.about;
    Page page = terms_page(tournament, wording);
    page.blocks.emplace_back(note_text(status_of(tournament, wording.is_full_screen), elapsed));
    if (const std::string line = tie_break_line(tournament);
        about.status == TournamentStatus::ended && !line.empty()) {
        page.blocks.emplace_back(line);
    }
    if (is_for_organiser && about.status != TournamentStatus::ended && about.entrant_count > 0) {
        page.blocks.emplace_back(away_line(tournament));
    }
    if (tournament.own) {
        page.blocks.emplace_back(own_line(tournament, *tournament.own));
    }
    if (about.status == TournamentStatus::open && !about.settings.is_classic()) {
        std::ranges::copy(rules_of(about.settings.variant).explanation(about.settings.win),
                          std::back_inserter(page.blocks));
    }
    if (about.status == TournamentStatus::open && about.settings.is_swap2()) {
        std::ranges::move(swap2_explanation(), std::back_inserter(page.blocks));
    }
    // Pairings in play come first, so that a long table doesn't push them out of a small window.
    const bool has_ended = about.status == TournamentStatus::ended;
    std::array tables{standings_table(tournament), pairings_table(pairings, has_ended)};
    if (!has_ended && std::ranges::any_of(pairings, is_in_play)) {
        std::swap(tables[0], tables[1]);
    }
    for (const TextTable& table : tables) {
        if (!table.rows.empty()) {
            page.blocks.insert(page.blocks.end(), {"", table});
        }
    }
    std::ranges::move(advance_lines(pairings), std::back_inserter(page.blocks));
    return page;
}

Page summary_page(const Tournament& tournament) {
    const TournamentEntry& about = tournament.about;
    const bool is_in_a_stage =
        about.status == TournamentStatus::running && about.options.format != Format::arena && !about.held;
    return {{heading_of(about) + (about.started_at ? ", " + local_date(about.started_at) : ""),
             is_in_a_stage ? "This is " + stage_name(about) + "."
                           : note_text(status_of(tournament, false), Duration::zero())}};
}

Page standings_page(const Tournament& tournament) {
    Page page = summary_page(tournament);
    page.blocks.insert(page.blocks.end(), {"", standings_table(tournament)});
    return page;
}

Page series_page(const Series& series) {
    Page page{.blocks = {"The series, after " + counted(std::ssize(series.evenings), "evening")},
              .title = "Series"};
    if (series.evenings.empty()) {
        page.blocks = {"No evening of the series has begun."};
        return page;
    }
    add_in_parts(page, series_table(series), 2);
    page.blocks.emplace_back("");
    for (std::size_t index = 0; index < series.evenings.size(); ++index) {
        page.blocks.emplace_back(
            evening_text(series, index) +
            (series.evenings[index].status == TournamentStatus::ended ? "" : ", so far"));
    }
    return page;
}

Page pairings_page(const Pairings& pairings, bool has_ended) {
    TextTable table = pairings_table(pairings.pairings, has_ended);
    table.columns.push_back({"Match"});
    for (std::size_t index = 0; index < table.rows.size(); ++index) {
        table.rows[index].push_back(pairings.pairings[index].match.value_or(""));
    }
    Page page{{std::move(table)}};
    std::ranges::move(advance_lines(pairings.pairings), std::back_inserter(page.blocks));
    return page;
}

Page tournaments_page(const Tournaments& list) {
    TextTable table{
        {{"#", true}, {"Title"}, {"Format"}, {"Organiser"}, {"Entrants", true}, {"Status"}, {"Code"}}};
    for (const TournamentEntry& entry : list.tournaments) {
        table.rows.push_back({std::to_string(table.rows.size() + 1), entry.title, format_name(entry.options),
                              entry.organiser, std::to_string(entry.entrant_count),
                              std::string(entry.held ? "on hold" : name_of(entry.status)), entry.code});
    }
    Page page{{"Tournaments", ""}};
    table.rows.empty() ? page.blocks.emplace_back("None to show.")
                       : page.blocks.emplace_back(std::move(table));
    return page;
}

TournamentScreen tournament_screen(const Tournament& tournament, const std::vector<PairingEntry>& pairings,
                                   Instant now, bool is_full_screen) {
    const TournamentEntry& about = tournament.about;
    TournamentScreen screen{
        .title = heading_of(about),
        .status = status_of(tournament, is_full_screen),
        .made_at = now,
        .standings = marked_standings(
            tournament, Crosstable(tournament, has_grid(about) ? pairings : std::vector<PairingEntry>())),
        .grid = grid_of(tournament, pairings),
        .has_ended = about.status == TournamentStatus::ended};
    if (screen.has_ended && about.stage > 0) {
        screen.status = {"It has ended."};
        screen.winners = {winners_line(tournament)};
        if (std::string line = tie_break_line(tournament); !line.empty()) {
            screen.winners.push_back(std::move(line));
        }
        for (const int rank : {2, 3}) {
            if (const std::string names = names_at(tournament, rank); !names.empty()) {
                screen.winners.push_back((rank == 2 ? "Second: " : "Third: ") + names);
            }
        }
    }
    return screen;
}

}  // namespace ttt::client
