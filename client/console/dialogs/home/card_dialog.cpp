#include <algorithm>

#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/dialogs.hpp"
#include "client/console/dialogs/home/home.hpp"

namespace ttt::client {
namespace {

// A card that has been left alone is fetched less and less often, so that idle consoles cost the server
// little.
Instant next_fetch(Instant opened_at) {
    const Instant now = SteadyClock::now();
    return now + std::clamp<Duration>(std::chrono::duration_cast<Duration>(now - opened_at) / 20,
                                      std::chrono::seconds(2), std::chrono::seconds(30));
}

}  // namespace

void follow_event(DialogContext& context, const Message& event) {
    context.sitting.note(event);
    if (needs_catching_up(event)) {
        throw Navigation(catch_up_word);
    }
}

std::string ask_on_card(DialogContext& context, const CardDialog& dialog) {
    const Instant opened_at = SteadyClock::now();
    Instant fetch_at = dialog.fetch ? opened_at : never;
    while (true) {
        if (SteadyClock::now() >= fetch_at) {
            dialog.fetch();
            fetch_at = next_fetch(opened_at);
        }
        while (const auto event = context.session().take_event()) {
            follow_event(context, *event);
        }
        Prompt prompt = dialog.show();
        prompt.can_navigate = true;
        if (const auto line = context.console.answer_or_event(prompt, fetch_at);
            line && !obey_anywhere(context.console, *line)) {
            return *line;
        }
    }
}

std::string ask_on_card(DialogContext& context, const Page& card, std::vector<Action> keys) {
    keys.push_back(back_key());
    return ask_on_card(context, {[&] {
                           context.view().show(card);
                           return Prompt{.keys = keys};
                       }});
}

void turn_page(const std::string& word, std::int64_t& offset) {
    if (word == "further" || word == "earlier") {
        offset = std::max<std::int64_t>(offset + (word == "further" ? rows_per_card : -rows_per_card), 0);
    }
}

}  // namespace ttt::client
