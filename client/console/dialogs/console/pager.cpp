#include <utility>

#include <fmt/core.h>

#include "client/console/dialogs/console/questions.hpp"
#include "common/text.hpp"

namespace ttt::client {

std::optional<std::size_t> Pager::ask(const std::string& purpose, std::size_t rows,
                                      std::size_t longest_list) {
    const bool has_next = longest_list >= rows_per_page;
    const bool has_previous = page_.offset > 0;
    const std::string choices = choices_text(purpose, rows, has_next);
    const Prompt prompt{
        .question = choices.empty() ? "Press Enter for the menu" : choices + "or Enter for the menu",
        .escape = ""};
    while (!choices.empty()) {
        const std::string line = plain_form(ask_text_until(console_, prompt, never).value_or(""));
        if (const auto number = parse_integer(line);
            number && *number >= 1 && std::cmp_less_equal(*number, rows)) {
            return *number - 1;
        }
        if (!text_hint_.empty() && !std::string_view("next").starts_with(line) &&
            !std::string_view("previous").starts_with(line)) {
            text_ = line;
            return rows;
        }
        if ((line.starts_with('n') && has_next) || (line.starts_with('p') && has_previous)) {
            page_.offset += line.starts_with('n') ? rows_per_page : -rows_per_page;
            return std::nullopt;
        }
        if (line.empty()) {
            break;
        }
        console_.view().tell("That wasn't on the page.");
    }
    is_done_ = true;
    return std::nullopt;
}

std::string Pager::choices_text(const std::string& purpose, std::size_t rows, bool has_next) const {
    return fmt::format("{}{}{}{}", rows > 0 ? fmt::format("A number to {}, ", purpose) : "",
                       text_hint_.empty() || rows > 0 ? text_hint_ : "Type " + text_hint_,
                       has_next ? "n for the next page, " : "",
                       page_.offset > 0 ? "p for the previous, " : "");
}

}  // namespace ttt::client
