#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/context.hpp"
#include "client/shared/pages/sentences.hpp"

namespace ttt::client {
namespace {

// Places the computer's level on the scale of strengths. `easy` is below every strength, and so is `medium`
// on a large board without small boards, where it plays at random until it must block.
int step_of(const Settings& settings) {
    constexpr int of_medium = 3;
    const bool is_large = settings.size > 4 && !settings.traits().has_small_boards;
    const int below_hard = settings.level == Level::medium && !is_large ? of_medium : 0;
    return settings.strength.value_or(settings.level == Level::hard ? max_strength : below_hard);
}

// A `rematch` would let the same player start, since a guest can't take the host's seat.
request::Play with_other_starter(const State& state, const std::optional<Openings>& openings) {
    request::Play play{Opponent::guest, requested_from(state.settings),
                       guests_own_name(state.players[1].name), openings};
    play.settings.second = !state.settings.second;
    return play;
}

// One strength up after a win over the computer, and one down after a loss.
std::optional<request::Play> next_step_after(const State& state, const std::optional<Openings>& openings) {
    const auto winner = state.match_result.value_or(called_off).winner;
    if (!state.settings.level || !is_local(state) || !winner) {
        return std::nullopt;
    }
    const int step = step_of(state.settings);
    const bool has_won = winner == state.players[0].symbol;
    const int strength =
        has_won || (step == 0 && state.settings.level == Level::medium) ? step + 1 : step - 1;
    request::Play play{
        .opponent = Opponent::computer, .settings = requested_from(state.settings), .openings = openings};
    play.settings.strength = strength;
    return validate_strength(strength) ? std::nullopt : std::optional(play);
}

}  // namespace

Request Sitting::rematch() const {
    return !rematch_offer_ && last_ && last_->again ? *last_->again : request::Rematch{};
}

void Sitting::match_ended(const State& state) {
    paused_openings_.erase(state.match);
    const std::vector<std::string> lines = result_lines(state);
    last_ = {.id = state.match,
             .opponent = opponent_of(state, console_.session().welcome().name).name,
             .result = lines.empty() ? "" : lines.back() + ' ',
             .again = state.opponent == Opponent::guest ? Request(with_other_starter(state, openings_))
                                                        : request::Rematch{state.match},
             .next_step = next_step_after(state, openings_)};
    is_fresh_from_match_ = true;
}

void Sitting::forget_how_to_play_again() {
    if (last_) {
        last_->again.reset();
    }
}

void Sitting::forget_matches() {
    last_.reset();
    openings_.reset();
    paused_openings_.clear();
    rematch_offer_.reset();
}

void Sitting::asking_for_match(const Request& request) {
    if (const auto* play = request.as<request::Play>()) {
        openings_ = play->openings;
    } else if (const auto* unpause = request.as<request::Unpause>()) {
        const auto paused = paused_openings_.find(unpause->match.value_or(""));
        openings_ = paused != paused_openings_.end() ? std::optional(paused->second) : std::nullopt;
    } else if (!request.is<request::Rematch>()) {
        openings_.reset();
    }
}

void Sitting::match_set_aside(const std::string& match) {
    has_paused_match_ = true;
    if (openings_) {
        paused_openings_[match] = *openings_;
    }
    console_.view().tell("The match is set aside. Choose resume in the menu, or use computer --resume.");
}

void Sitting::note(const Message& event) {
    if (const auto* welcome = event.as<Welcome>()) {
        has_paused_match_ = welcome->paused.has_value();
    }
    if (const auto* chat = event.as<Chat>(); chat != nullptr && last_ && chat->match == last_->id) {
        hear(console_, *chat);
    } else if (const auto* offer = event.as<RematchOffer>()) {
        rematch_offer_ = offer->name;
        console_.view().tell(offer->name + " offers a rematch" + (offer->rated ? "" : ", not rated") +
                             ". Type r to accept, or decline.");
    } else if (event.is<RematchOff>() || event.is<Welcome>()) {
        if (const auto name = std::exchange(rematch_offer_, std::nullopt)) {
            console_.view().tell(*name + " no longer offers a rematch.");
        }
    }
}

void Sitting::note_all_events() {
    while (const auto event = console_.session().take_event()) {
        note(*event);
    }
}

}  // namespace ttt::client
