#include "client/console/dialogs/console/console.hpp"

#include <algorithm>

#include "client/console/cards/cards.hpp"
#include "client/console/dialogs/console/questions.hpp"
#include "client/shared/connection/endings.hpp"
#include "common/text.hpp"

namespace ttt::client {

void Console::set_muted(bool muted) {
    is_muted_ = muted;
    if (muted) {
        view_.clear_chat();
    }
}

std::optional<std::string> Console::answer_while(auto goes_on, const Prompt& prompt, Instant deadline) {
    while (goes_on() && SteadyClock::now() < deadline) {
        view_.prompt(with_common_keys(prompt));
        if (auto line = take_line()) {
            if (std::ranges::count(places_at(prompt), split_word(*line).first, &Action::word) > 0) {
                throw Navigation(*line);
            }
            return line;
        }
        listen(deadline, Input::due);
    }
    return std::nullopt;
}

std::optional<std::string> Console::answer(const Prompt& prompt, Instant deadline) {
    return answer_while([] { return true; }, prompt, deadline);
}

std::optional<std::string> Console::answer_or_event(const Prompt& prompt, Instant deadline) {
    return answer_while([this] { return !session_.has_event(); }, prompt, deadline);
}

std::optional<std::string> Console::read_unprompted_line(const Prompt& prompt, Instant deadline) {
    const bool is_listening = view_.is_interactive() || !prompt.is_in_match;
    view_.prompt(with_common_keys(prompt));
    while (!session_.has_event() && SteadyClock::now() < deadline) {
        const auto next = view_.peek_line();
        if (is_listening && (view_.is_interactive() || !next ||
                             std::ranges::count(prompt.words, ascii_lower(*next), &KeyHint::key) > 0)) {
            if (auto line = take_line()) {
                return line;
            }
        }
        listen(deadline, is_listening ? Input::welcome : Input::ignored);
    }
    return std::nullopt;
}

std::string Console::secret(const std::string& question) {
    is_asking_secret_ = true;
    try {
        auto line = answer({.question = question, .kind = Prompt::Kind::secret, .escape = ""});
        is_asking_secret_ = false;
        return std::move(line).value_or("");
    } catch (...) {
        is_asking_secret_ = false;
        view_.forget_typing();
        throw;
    }
}

void Console::await_event() {
    while (!session_.has_event()) {
        listen(never, is_full_screen() ? Input::welcome : Input::ignored);
    }
}

void Console::sign_out() {
    input_ = Input::due;
    notifications_.connection_ended();
    session_.sign_out();
    input_ = Input::ignored;
}

void Console::wait_for_event(Instant deadline) {
    if (!is_asking_secret_ || !view_.is_typing()) {  // else half a secret would be typed into the match
        notifications_.throw_if_paired();
    }
    wait(deadline, input_ != Input::ignored);
}

// While there is no connection, the only thing that a player can do is leave.
void Console::wait_to_reconnect(Instant deadline) {
    while (SteadyClock::now() < deadline) {
        const auto line = is_asking_secret_ ? std::nullopt : view_.peek_line();
        const bool is_heard = input_ == Input::due || view_.is_interactive();
        const bool says_quit = line && parse_command(*line) == Command::quit;
        const bool must_confirm = confirms_quit() && !leave_warning_.empty() && !has_warned_;
        if (is_heard && (view_.is_exhausted() || (says_quit && !must_confirm))) {
            throw Quit();
        }
        if (line && view_.is_interactive()) {
            view_.drop_line();
            has_warned_ = says_quit;
            view_.tell(says_quit ? leave_warning_ + " Quit again to leave now."
                                 : "Not connected yet." + wording_.advice(" Wait, or type quit to leave."));
        } else {
            wait(deadline, is_heard);
        }
    }
}

void Console::status_changed(const ClientSession& session, bool is_connected) {
    has_warned_ = has_warned_ && !is_connected;
    if (!is_connected) {
        notifications_.connection_ended();
    }
    view_.set_status({place(), session.welcome().name, is_connected});
}

void Console::listen(Instant deadline, Input input) {
    input_ = input;
    session_.listen(deadline);
    input_ = Input::ignored;
}

void Console::wait(Instant deadline, bool keyboard) {
    const bool wants_line = keyboard && !view_.peek_line() && !view_.is_exhausted();
    const EventLoop::Wake wake = loop_.wait(std::min(deadline, view_.update()), wants_line);
    if (wake.was_interrupted && !view_.take_interrupt()) {
        throw Quit();
    }
    if (wake.can_read_keyboard) {
        view_.read_keyboard();
    }
}

std::vector<Action> Console::places_at(const Prompt& prompt) const {
    return prompt.can_navigate && places_ ? places_() : std::vector<Action>();
}

// A choice takes only its own keys. Where two actions have one key, the first wins.
Prompt Console::with_common_keys(Prompt prompt) const {
    if (prompt.keys.empty() || prompt.kind == Prompt::Kind::choice) {
        return prompt;
    }
    if (const Challenge* challenge = notifications_.challenge()) {
        prompt.keys.insert(prompt.keys.end(), {{"a", "accept", "accept " + challenge->name + "'s challenge"},
                                               {"d", "decline", "decline it"}});
    }
    for (Action& place : places_at(prompt)) {
        if (std::ranges::count(prompt.keys, place.key, &Action::key) == 0) {
            prompt.keys.push_back(std::move(place));
        }
    }
    prompt.keys.push_back(quit_key());
    return prompt;
}

std::optional<std::string> Console::take_line() {
    if (view_.is_exhausted()) {
        throw Quit();
    }
    auto line = view_.peek_line();
    if (line) {
        view_.drop_line();
    }
    return line;
}

}  // namespace ttt::client
