#include <fmt/format.h>

#include "client/console/cards/tournament_form.hpp"
#include "client/console/dialogs/club/club.hpp"
#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/home/home.hpp"
#include "client/console/dialogs/matches/matches.hpp"
#include "client/shared/tournaments/tournament_pages.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

std::string ask_title(DialogContext& context) {
    const std::string usual = TournamentForm().title;
    while (true) {
        const std::string line = ask_text(context.console, "Title [" + usual + "]");
        const auto error = validate_line("A title", line, max_title_code_points);
        if (line.empty() || !error) {
            return line.empty() ? usual : line;
        }
        context.view().tell(error->message);
    }
}

MenuScreen formats_menu(const TournamentOptions& options) {
    return {
        "Which format?",
        {{"1", "swiss", "A few stages, each against someone on your score"},
         {"2", "robin", "Round robin: everyone plays everyone"},
         {"", "round robin"},
         {"3", "knockout", "Whoever loses is out"},
         {"4", "arena", "As many matches as fit in the time"},
         {"5", "listed", options.listed ? "Change: anyone can find it" : "Change: only its code finds it"},
         {"6", "rated", options.rated ? "Change: matches are rated" : "Change: matches aren't rated"},
         {"7", "points",
          options.scoring == Scoring::match ? "Change: a point for each match"
                                            : "Change: a point for each round"},
         {"8", "times",
          fmt::format("Change: wait {} s for a player, and pause {} s", options.wait_seconds,
                      options.pause_seconds)}}};
}

// The other options are entries in the formats' menu, so they need no extra question.
TournamentOptions ask_options(Console& console, TournamentOptions options) {
    while (true) {
        const std::string word = choose(console, formats_menu(options), "swiss");
        if (word == "listed") {
            options.listed = !options.listed;
        } else if (word == "rated") {
            options.rated = !options.rated;
        } else if (word == "points") {
            options.scoring = options.scoring == Scoring::match ? Scoring::rounds : Scoring::match;
        } else if (word == "times") {
            options.wait_seconds = ask_number(console, "Seconds to wait for a player", 0, max_wait_seconds,
                                              options.wait_seconds);
            options.pause_seconds =
                ask_number(console, "Seconds between stages", 0, max_wait_seconds, options.pause_seconds);
        } else {
            options.format = enum_named<Format>(word).value_or(Format::round_robin);
            break;
        }
    }
    if (options.format == Format::arena) {
        options.minutes = ask_number(console, "Minutes", 1, max_arena_minutes, options.minutes);
    } else if (options.format == Format::swiss) {
        const int stages =
            ask_number(console, "Stages, or 0 to suit the number of players", 0, max_stages, 0);
        options.stages = stages > 0 ? std::optional(stages) : std::nullopt;
    }
    return options;
}

std::array<double, 2> ask_points(Console& console, const PairingEntry& pairing, int at_stake) {
    const std::string one = pairing.players[0].value_or("");
    const std::string two = pairing.players[1].value_or("Nobody");
    MenuScreen results{
        fmt::format("Pairing {}: {}. What should it be?", pairing.number, pairing_text(pairing)),
        {{"1", "first", one + " wins"},
         {"2", "second", two + " wins"},
         {"3", "tie", "They share the points"},
         {"4", "neither", "Nobody scores"},
         {"5", "other", at_stake > 1 ? "Give the rounds that each won" : ""},
         {"0", "back", "Leave it as it is"}}};
    const std::string word = choose(console, results, "back");
    if (word == "back") {
        throw Cancelled();
    }
    if (word == "other") {
        const int first = ask_number(console, "Rounds won by " + one, 0, at_stake, 0);
        const int second = ask_number(console, "Rounds won by " + two, 0, at_stake - first, 0);
        const double shared = (at_stake - first - second) / 2.0;
        return {first + shared, second + shared};
    }
    const double shared = word == "tie" ? at_stake / 2.0 : 0;
    return {word == "first" ? at_stake : shared, word == "second" ? at_stake : shared};
}

void judge(DialogContext& context, const TournamentEntry& about, const std::string& detail) {
    const int number =
        parse_integer(plain_form(detail.empty() ? ask_text(context.console, "The pairing's number") : detail))
            .value_or(0);
    const auto found = find_pairing(context.session(), about.code, number);
    if (!found) {
        context.view().tell("There is no pairing with that number." +
                            context.wording().advice(" Type all to see them."));
    } else if (!found->points && about.status != TournamentStatus::ended) {
        context.view().tell("That pairing hasn't ended yet.");
    } else {
        const auto points =
            ask_points(context.console, *found, about.options.points_at_stake(about.settings));
        change_tournament(context, request::TournamentJudge{about.code, number, points});
    }
}

void create_and_attend(DialogContext& context, const request::TournamentCreate& create, bool plays_too) {
    const auto made = context.session().ask(create);
    if (!made) {
        context.view().tell(made.error().message);
    } else if (plays_too) {
        enter_tournament(context, made->about.code);
    } else {
        attend_tournament(context, made->about.code);
    }
}

void make_on_card(DialogContext& context, TournamentForm form) {
    form.earlier =
        context.session().ask_once(request::Tournaments{{max_page_size}}).value_or(Tournaments()).tournaments;
    std::erase_if(form.earlier,
                  [&](const TournamentEntry& one) { return one.organiser != context.player_name(); });
    const request::TournamentCreate create =
        fill_in_form(context.console, form, [&](const Page& card) { return ask_on_card(context, card); });
    create_and_attend(context, create, form.organiser_plays);
}

}  // namespace

void make_tournament(DialogContext& context) {
    const TournamentOptions usual{.rated = context.flags.rated.value_or(true)};
    if (context.console.is_full_screen()) {
        make_on_card(context, {{usual_tournament_match(context), GameForm::Purpose::tournament}, usual});
        return;
    }
    const std::string title = ask_title(context);
    const TournamentOptions options = ask_options(context.console, usual);
    const request::Play match = ask_tournament_match(context);
    create_and_attend(context, {title, options, match.settings, match.openings},
                      confirm(context.console, "Will you play too?"));
}

void make_the_same_again(DialogContext& context, const std::string& earlier) {
    const auto found = context.session().ask(request::Tournament{earlier, {.limit = 1}});
    if (!found) {
        context.view().tell(found.error().message);
        return;
    }
    const TournamentEntry& about = found->about;
    request::TournamentCreate create{about.title, about.options, requested_from(about.settings),
                                     found->openings.empty() ? std::nullopt : std::optional(found->openings),
                                     about.code};
    create.options.stages = about.stages_asked;
    create_and_attend(context, create, found->own.has_value());
}

void organise(DialogContext& context, const TournamentEntry& about, const std::string& word,
              const std::string& detail) {
    Console& console = context.console;
    if (word == "start") {
        change_tournament(context, request::TournamentStart{about.code});
    } else if (word == "hold" || word == "continue") {
        change_tournament(context, request::TournamentHold{about.code, word == "hold"});
    } else if (word == "add") {
        const auto typed = parse_skill(plain_form(detail));
        const Skill skill = typed ? *typed : ask_skill(console, about.settings.category());
        change_tournament(context, request::TournamentAdd{about.code, skill.level, skill.strength});
    } else if (word == "judge") {
        judge(context, about, detail);
    } else if (word == "remove") {
        const std::string name = detail.empty() ? ask_text(console, "Whom to remove") : detail;
        if (!name.empty() && confirm(console, "Remove " + printable(name) + " for good?")) {
            change_tournament(context, request::TournamentRemove{about.code, name});
        }
    } else if (word == "end" && confirm(console, "End the tournament now? Matches in play won't count.")) {
        change_tournament(context, request::TournamentStop{about.code});
    }
}

std::optional<PairingEntry> find_pairing(ClientSession& session, const std::string& code, int number) {
    const auto found =
        session.ask(request::Pairings{.tournament = code, .page = {1, std::max(number, 1) - 1}});
    return number < 1 || !found || found->pairings.empty() ? std::nullopt
                                                           : std::optional(found->pairings.front());
}

void change_tournament(DialogContext& context, const Request& request) {
    if (const auto reply = context.session().ask_any(request); !reply) {
        context.view().tell(reply.error().message);
    }
}

}  // namespace ttt::client
