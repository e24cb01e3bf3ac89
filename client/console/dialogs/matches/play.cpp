#include <fmt/core.h>

#include "client/console/cards/cards.hpp"
#include "client/console/dialogs/club/club.hpp"
#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/matches/matches.hpp"
#include "client/shared/pages/listings.hpp"
#include "client/shared/pages/match_pages.hpp"
#include "client/shared/pages/notation.hpp"
#include "client/shared/pages/sentences.hpp"

namespace ttt::client {
namespace {

std::string ask_which_paused(DialogContext& context, const std::vector<MatchEntry>& matches) {
    if (context.console.is_full_screen()) {
        context.view().show(paused_card(matches));
        return ask_text_until(context.console, {.kind = Prompt::Kind::choice, .keys = {back_key()}}, never)
            .value_or("");
    }
    MenuScreen menu{"Which match? The last that you set aside is first.", {}};
    for (const MatchEntry& entry : matches) {
        const std::string number = std::to_string(menu.entries.size() + 1);
        menu.entries.push_back({"", number,
                                fmt::format("{} against {}, begun {}", board_name(entry.settings.category()),
                                            entry.players[1].name, local_time(entry.started_at))});
    }
    return matches.at(std::stoul(choose(context.console, menu, "1")) - 1).match;
}

}  // namespace

void play_if_any(DialogContext& context, const std::optional<State>& state) {
    if (state) {
        play_match(context, *state);
    }
}

void play(DialogContext& context, const Request& request) {
    play_if_any(context, begin_match(context, request));
}

void decline_rematch(DialogContext& context) {
    if (!context.sitting.rematch_offer()) {
        context.view().tell("There is no rematch that can be declined.");
        return;
    }
    context.session().send_once(
        request::Rematch{.decline = true});  // losing the connection ends the offer too
    context.sitting.forget_rematch_offer();
    context.view().tell("You have declined the rematch.");
}

void play_online(DialogContext& context) {
    if (context.flags.openings || context.flags.settings.second) {
        context.view().tell("--second and --opening don't apply against whoever comes.");
    }
    play(context, ask_match(context, Opponent::anyone));
}

bool agree_to_terms(DialogContext& context, const Page& terms) {
    context.view().show(terms);
    if (!context.input().is_interactive() || confirm(context.console, "Play on these terms?", true)) {
        return true;
    }
    context.view().mark_as_read();
    return false;
}

bool use_code(DialogContext& context, const std::string& code) {
    const auto offer = context.session().ask(request::Offer{plain_form(code)});
    if (offer) {
        if (agree_to_terms(context, offer_page(*offer, context.wording()))) {
            play(context, request::Join{offer->code});
        }
        return true;
    }
    const bool is_unknown = offer.error().code == ErrorCode::not_found;
    if (is_unknown && enter_tournament(context, plain_form(code))) {
        return true;
    }
    context.view().tell(offer.error().message);
    return !is_unknown;
}

void play_friend(DialogContext& context) {
    while (true) {
        const std::string code =
            ask_text(context.console, "Your friend's code (or a tournament's), or Enter to make one");
        if (code.empty()) {
            play(context, ask_match(context, Opponent::invited_friend));
            return;
        }
        if (use_code(context, code)) {
            return;
        }
    }
}

void play_computer(DialogContext& context) {
    if (context.console.is_full_screen()) {
        GameForm form{match_from_flags(context, Opponent::computer), GameForm::Purpose::set_opponent};
        play(context, ask_on_form(context.console, form));
        return;
    }
    const Skill skill = ask_skill(context.console, {});
    request::Play match = ask_match(context, Opponent::computer);
    match.settings.set_skill(skill);
    play(context, match);
}

void play_guest(DialogContext& context) {
    while (true) {
        const std::string line = ask_text(context.console, "Second player's name [Guest]");
        const auto name = parse_name(line.empty() ? "Guest" : line);
        if (name) {
            request::Play match = ask_match(context, Opponent::guest);
            match.name = name->text;
            play(context, match);
            return;
        }
        context.view().tell(name.error().message);
    }
}

void challenge(DialogContext& context, const std::string& name) {
    request::Play match = ask_match(context, Opponent::invited_friend);
    match.to = name;
    play(context, match);
}

void resume_paused(DialogContext& context) {
    const auto paused = context.session().ask(request::Paused{});
    if (!paused) {
        context.view().tell(paused.error().message);
        return;
    }
    const std::vector<MatchEntry>& matches = paused->matches;
    request::Unpause unpause;
    if (!matches.empty()) {
        unpause.match = matches.size() == 1 ? matches.front().match : ask_which_paused(context, matches);
    }
    const auto begun = try_to_begin_match(context, unpause);
    const std::optional<State> state = begun ? *begun : std::nullopt;
    context.sitting.set_has_paused_match(matches.size() > (state && state->match == unpause.match ? 1U : 0U));
    begun ? play_if_any(context, state) : context.view().tell(begun.error().message);
}

}  // namespace ttt::client
