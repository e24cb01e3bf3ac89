#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/matches/matches.hpp"

namespace ttt::client {

request::Play fill_in_form(Console& console, GameForm& form,
                           const std::function<std::string(const Page&)>& ask) {
    form.row_to_select.clear();
    while (true) {
        const auto is_done = form.take(ask(form.page(console.wording())), console.wording());
        if (!is_done) {
            console.view().tell(is_done.error().message);
        } else if (*is_done) {
            return form.request();
        }
    }
}

request::Play ask_on_form(Console& console, GameForm& form, const std::string& question) {
    return fill_in_form(console, form, [&](const Page& card) {
        console.view().show(card);
        return ask_text_until(console, {.earlier = question, .keys = {back_key()}}, never).value_or("");
    });
}

}  // namespace ttt::client
