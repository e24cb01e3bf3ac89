#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/matches/matches.hpp"

namespace ttt::client {

request::Play ask_on_form(Console& console, GameForm& form, const std::string& question) {
    form.row_to_select.clear();
    return fill_in_form(console, form, [&](const Page& card) {
        console.view().show(card);
        return ask_text_until(console, {.earlier = question, .keys = {back_key()}}, never).value_or("");
    });
}

}  // namespace ttt::client
