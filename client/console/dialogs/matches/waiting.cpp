#include "client/console/dialogs/matches/waiting.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "client/console/dialogs/console/questions.hpp"
#include "client/shared/connection/endings.hpp"
#include "client/shared/pages/sentences.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

constexpr std::chrono::seconds look_around_every{2};

std::string waiting_line(const Wording& wording) {
    return "Waiting for an opponent." + wording.advice(" Type cancel to stop.");
}

}  // namespace

MaybeError WaitingRoom::ask_for(Request request) {
    if (auto error = session_.ask_for_match(request)) {
        return error;
    }
    request_ = std::move(request);
    phase_ = Phase::asking;
    return std::nullopt;
}

void WaitingRoom::adopt(const std::string& code) {
    announce(code);
}

void WaitingRoom::cancel(const std::optional<std::string>& code) {
    session_.act(request::Cancel{code});
    phase_ = Phase::leaving;
}

std::optional<State> WaitingRoom::wait() {
    while (true) {
        // Events are read even when leaving, since an opponent may have come at the last moment.
        while (const auto event = session_.take_event()) {
            if (const auto* state = event->as<State>()) {
                if (is_remote(state->opponent)) {
                    context_.view().ring();
                }
                return *state;
            }
            context_.sitting.note(*event);
            follow(*event);
        }
        if (phase_ == Phase::leaving) {
            std::optional<Request> instead = std::exchange(instead_, std::nullopt);
            if (!instead) {
                return std::nullopt;
            }
            switch_to(std::move(*instead));
        } else if (SteadyClock::now() >= look_around_at_) {
            look_around();
        } else if (const auto line = context_.console.read_unprompted_line(prompt(), look_around_at_)) {
            obey(*line);
        }
    }
}

void WaitingRoom::follow(const Message& event) {
    if (phase_ == Phase::leaving) {
        return;
    }
    const auto* welcome = event.as<Welcome>();
    if (const auto* waiting = event.as<Waiting>()) {
        announce(waiting->code);
    } else if (const auto* off = event.as<RematchOff>();
               off != nullptr && phase_ == Phase::waiting && request_ && request_->is<request::Rematch>()) {
        context_.view().tell(off->name + " has declined, or left, or begun another match.");
        phase_ = Phase::leaving;
    } else if (const auto* declined = event.as<ChallengeOff>();
               declined != nullptr && declined->code == code_) {
        context_.view().tell(declined->name + " has declined, or left.");
        phase_ = Phase::leaving;
    } else if (welcome != nullptr && welcome->code) {
        announce(welcome->code);
    } else if (welcome != nullptr && !welcome->match && phase_ == Phase::waiting) {
        if (request_) {
            ask_or_give_up(*request_);
        } else {  // an adopted offer can't be repeated, since its settings aren't known
            context_.view().tell("Your code ended with the connection. Make a new one.");
            phase_ = Phase::leaving;
        }
    }
}

void WaitingRoom::announce(const std::optional<std::string>& code) {
    phase_ = Phase::waiting;
    code_ = code;
    if (!code) {  // the board and its chat stay in view, and the prompt says what is awaited
        return;
    }
    Page page{.title = "Waiting"};
    if (const auto* play = play_asked_for(); play != nullptr && play->opponent == Opponent::anyone) {
        look_around_at_ = SteadyClock::now();
        suggested_code_.reset();
    } else if (play != nullptr && play->to) {
        page.blocks.emplace_back("You have challenged " + printable(*play->to) + ".");
    } else if (context_.console.is_full_screen()) {
        page.blocks = {"Your code is " + *code, "Your friend presses c, and types it.", ""};
    } else {
        page.blocks.emplace_back(
            fmt::format("Your code is {}. Your friend chooses friend in their menu, and enters it.", *code));
    }
    page.blocks.emplace_back(waiting_line(context_.wording()));
    page.blocks.emplace_back(what_is_asked_for());
    context_.view().show(page);
}

// The server pairs only equal settings, so people who ask for different ones are told of each other here.
void WaitingRoom::look_around() {
    look_around_at_ = SteadyClock::now() + look_around_every;
    const auto lobby = session_.ask_once(request::Lobby{{.limit = default_page_size}});
    if (!lobby || session_.has_event()) {
        return;
    }
    std::vector<OfferEntry> others = lobby->offers;
    std::erase_if(others, [&](const OfferEntry& offer) { return offer.name == context_.player_name(); });
    const auto other = std::ranges::max_element(others, {}, [&](const OfferEntry& offer) {
        return offer.settings.variant == settings_asked_for().value_or(Settings()).variant;
    });
    const bool is_alone = other == others.end();
    const std::string code = is_alone ? "" : other->code;
    if (std::exchange(suggested_code_, code) != code) {
        const Wording& wording = context_.wording();
        const std::string news =
            is_alone
                ? "Nobody else is waiting." + wording.advice(" Type computer to play the computer instead.")
                : fmt::format("{} is waiting too, for {}.{}", other->name, terms_text(*other, wording),
                              wording.advice(" Type join to play that."));
        context_.view().refresh(
            {.blocks = {waiting_line(wording), what_is_asked_for(), news}, .title = "Waiting"}, news);
    }
}

void WaitingRoom::obey(const std::string& line) {
    const std::string word = plain_form(line);
    const auto command = parse_command(line);
    if (command == Command::quit) {
        session_.notify(request::Cancel{});
        throw Quit();
    }
    const auto* play = play_asked_for();
    if (word == "computer" && play != nullptr) {
        instead_ = request::Play{Opponent::computer, play->settings, std::nullopt, play->openings};
    } else if (word == "join" && !suggested_code_.value_or("").empty()) {
        instead_ = request::Join{suggested_code_.value_or("")};
    } else if (word == "r" && context_.sitting.rematch_offer()) {
        instead_ = request::Rematch{};
    } else if (command != Command::cancel) {
        if (command == Command::help || !obey_anywhere(context_.console, line)) {
            context_.view().tell("Still waiting." + context_.wording().advice(" Type cancel to stop."));
        }
        return;
    }
    cancel(code_);
}

void WaitingRoom::switch_to(Request request) {
    if (const auto error = ask_for(std::move(request)); error && request_) {
        context_.view().tell("That offer has just ended.");
        ask_or_give_up(*request_);
    }
}

void WaitingRoom::ask_or_give_up(Request request) {
    if (const auto error = ask_for(std::move(request))) {
        context_.view().tell(error->message);
        phase_ = Phase::leaving;
    }
}

Prompt WaitingRoom::prompt() const {
    Prompt prompt{.kind = Prompt::Kind::aside,
                  .words = {{"cancel"}},
                  .escape = "cancel",
                  .keys = {{"Esc", "cancel", "stop waiting"}}};
    if (!code_) {
        prompt.earlier =
            "You have offered a rematch." + context_.wording().advice(" Type cancel to stop waiting.");
        prompt.keys.push_back(chat_key());
    }
    if (context_.sitting.rematch_offer()) {
        prompt.keys.push_back({"r", "r", "accept the rematch"});
    }
    if (!suggested_code_.value_or("").empty()) {
        prompt.words.push_back({"join"});
        prompt.keys.push_back({"j", "join", "join them"});
    }
    if (play_asked_for() != nullptr) {
        prompt.words.push_back({"computer"});
        prompt.keys.push_back({"x", "computer", "play the computer"});
    }
    return prompt;
}

std::string WaitingRoom::what_is_asked_for() const {
    const auto settings = settings_asked_for();
    if (!settings) {
        return "";
    }
    const request::Play& play = *play_asked_for();
    const Openings openings = effective_openings(play.openings);
    const bool is_rated = play.rated != false && openings.empty();
    return "You have asked for " +
           terms_text({"", context_.player_name(), *settings, is_rated, openings}, context_.wording()) + ".";
}

std::optional<Settings> WaitingRoom::settings_asked_for() const {
    const auto* play = play_asked_for();
    const auto settings = play != nullptr ? settings_for(play->opponent, play->settings) : Error();
    return settings ? std::optional(*settings) : std::nullopt;
}

const request::Play* WaitingRoom::play_asked_for() const {
    return request_ ? request_->as<request::Play>() : nullptr;
}

}  // namespace ttt::client
