#include <iostream>

#include <poll.h>
#include <unistd.h>

#include <fmt/core.h>

#include "client/console/dialogs/dialogs.hpp"
#include "common/text.hpp"
#include "common/token.hpp"

namespace ttt::client {
namespace {

// Given a command but no -t, ssh leaves the echo to the visitor's own terminal, which is out of our reach. A
// script's next line is usually there already, and a person's is not.
bool may_be_echoed(DialogContext& context) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    return context.console.visit() && !context.input().is_interactive() && !context.input().peek_line() &&
           ::poll(&input, 1, 0) == 0;
}

// Erases the rows that the text may have taken in a narrow window, and the empty row that the view added.
void wipe(const std::string& text) {
    constexpr int narrow_window = 40;
    std::cout << "\x1b[" << 2 + (display_width(text + ": ") / narrow_window) << "A\x1b[J" << std::flush;
}

void set_password(DialogContext& context, const std::optional<std::string>& password) {
    if (password) {
        const auto error = context.session().set_password(*password);
        context.view().tell(error
                                ? error->message
                                : "Your password is set. With it and your name, you can play from anywhere.");
    }
}

}  // namespace

std::string ask_secret(DialogContext& context, const std::string& question) {
    const bool is_echoed = may_be_echoed(context);
    if (is_echoed) {
        context.view().tell("Your typing shows until you press Enter. With ssh -t it is hidden.");
    }
    std::string secret =
        context.console.secret(question + (context.input().is_interactive() ? " (it won't show)" : ""));
    if (is_echoed) {
        wipe(question + secret);
    }
    return secret;
}

std::optional<std::string> choose_password(DialogContext& context, const std::string& question) {
    while (true) {
        std::string password = ask_secret(context, question);
        if (password.empty()) {
            return std::nullopt;
        }
        if (const auto error = validate_password(password)) {
            context.view().tell(error->message);
        } else if (context.account.invite && name_key(*context.account.invite) == name_key(password)) {
            context.view().tell("That is the invite phrase, which others know too.");
        } else if (!context.input().is_interactive() ||
                   ask_secret(context, "The same password again") == password) {
            return password;
        } else {
            context.view().tell("The two were not the same.");
        }
    }
}

void show_recovery_code(DialogContext& context) {
    if (context.account.identity.token.empty()) {
        context.view().tell("You need no code: your name and password work on any computer.");
        return;
    }
    context.view().show(
        Page{.blocks =
                 {
                     fmt::format("The recovery code of {} on this server: {}", context.player_name(),
                                 recovery_code_of(context.account.identity.token)),
                     "Enter it on another computer to play there under this name. Keep it secret.",
                 },
             .title = "Recovery"});
}

void change_password(DialogContext& context) {
    context.view().tell("If you have a password already, changing it signs your other computers out.");
    set_password(context, choose_password(context, "New password, or Enter to go back"));
}

void offer_password_for_code(DialogContext& context) {
    if (!context.input().is_interactive()) {
        context.view().tell("To come back without the code, type password at the menu.");
        return;
    }
    context.view().tell(
        "With a password, you can come back without the code. If you have one already, a new one signs your "
        "other computers out.");
    set_password(context, choose_password(context, "Choose a password, or Enter to skip"));
}

// The offer is skipped for a script, which doesn't expect it, and during a match, which can't wait.
void offer_password(DialogContext& context) {
    if (!context.console.visit() || context.account.is_keyless() ||
        context.account.identity.was_offered_password || !context.input().is_interactive() ||
        context.session().welcome().match) {
        return;
    }
    context.view().tell("You are known here by your SSH key. A password lets you in without it.");
    const auto password = choose_password(context, "Choose a password, or Enter to skip");
    context.account.identity.was_offered_password = true;
    context.account.save_identity();
    set_password(context, password);
}

}  // namespace ttt::client
