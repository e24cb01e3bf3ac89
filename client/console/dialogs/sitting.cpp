#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/context.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/pages/strength_scale.hpp"

namespace ttt::client {
namespace {

constexpr std::size_t max_matches_kept = 50;

request::Play same_match(const State& state, const std::optional<request::Play>& asked) {
    request::Play play{.opponent = state.opponent,
                       .settings = requested_from(state.settings),
                       .openings = asked ? asked->openings : std::nullopt};
    play.settings.level = state.settings.level;
    play.settings.strength = state.settings.strength;
    return play;
}

// In the server's `rematch` of a local match the same side starts, so a new match is asked for instead. That
// can't be done for a match that began from a review, or for practice whose opening this client never saw.
Request rematch_of(const State& state, const std::optional<request::Play>& asked) {
    const bool has_other_start =
        asked ? asked->from.has_value() : state.practice && state.opponent == Opponent::computer;
    if (!is_local(state) || has_other_start) {
        return request::Rematch{state.match};
    }
    request::Play play = same_match(state, asked);
    play.settings.second = !state.settings.second;
    if (state.opponent == Opponent::guest) {
        play.name = guests_own_name(state.players[1].name);
    }
    return play;
}

// One step up the scale after a win over the computer, and one down after a loss.
std::optional<request::Play> next_step_after(const State& state, const std::optional<request::Play>& asked) {
    const auto winner = state.match_result.value_or(called_off).winner;
    if (!state.settings.level || !is_local(state) || !winner) {
        return std::nullopt;
    }
    request::Play play = same_match(state, asked);
    const auto skill = step_from(play.settings.skill(), winner == state.players[0].symbol ? 1 : -1,
                                 state.settings.category());
    if (!skill) {
        return std::nullopt;
    }
    play.settings.set_skill(*skill);
    return play;
}

MatchEntry entry_of(const State& state) {
    MatchEntry entry{.match = state.match,
                     .opponent = state.opponent,
                     .settings = state.settings,
                     .match_result = state.match_result,
                     .assisted = state.assisted,
                     .rated = state.rated,
                     .practice = state.practice};
    for (const int seat : {0, 1}) {
        const SeatState& player = state.players[seat];
        entry.players[seat] = {player.name, player.symbol, player.score};
    }
    return entry;
}

}  // namespace

Request Sitting::rematch() const {
    return !rematch_offer_ && last_ && last_->again ? *last_->again : request::Rematch{};
}

void Sitting::match_ended(const State& state) {
    paused_requests_.erase(state.match);
    matches_.insert(matches_.begin(), entry_of(state));
    matches_.resize(std::min(matches_.size(), max_matches_kept));
    const std::vector<std::string> lines = result_lines(state);
    last_ = {.end = state,
             .opponent = opponent_of(state, console_.session().welcome().name).name,
             .result = lines.empty() ? "" : lines.back() + ' ',
             .again = rematch_of(state, asked_),
             .next_step = next_step_after(state, asked_)};
    is_fresh_from_match_ = true;
}

void Sitting::forget_how_to_play_again() {
    if (last_) {
        last_->again.reset();
    }
}

void Sitting::forget_matches() {
    last_.reset();

    asked_.reset();
    paused_requests_.clear();
    forget_rematch_offer();
}

void Sitting::forget_rematch_offer() {
    rematch_offer_.reset();
    console_.view().withdraw(rematch_notice_);
}

void Sitting::asking_for_match(const Request& request) {
    if (const auto* play = request.as<request::Play>()) {
        asked_ = *play;
    } else if (const auto* unpause = request.as<request::Unpause>()) {
        const auto paused = paused_requests_.find(unpause->match.value_or(""));
        asked_ = paused != paused_requests_.end() ? std::optional(paused->second) : std::nullopt;
    } else if (!request.is<request::Rematch>()) {
        asked_.reset();
    }
}

void Sitting::match_set_aside(const std::string& match) {
    has_paused_match_ = true;
    if (asked_) {
        paused_requests_[match] = *asked_;
    }
    console_.view().tell("The match is set aside." +
                         console_.wording().advice(" Choose resume in the menu, or use computer --resume."));
}

void Sitting::note(const Message& event) {
    if (const auto* welcome = event.as<Welcome>()) {
        has_paused_match_ = welcome->paused.has_value();
    }
    if (const auto* chat = event.as<Chat>(); chat != nullptr && last_ && chat->match == last_->end.match) {
        hear(console_, *chat);
    } else if (const auto* offer = event.as<RematchOffer>()) {
        forget_rematch_offer();
        rematch_offer_ = offer->name;
        rematch_notice_ = offer->name + " offers a rematch" + (offer->rated ? "." : ", not rated.") +
                          console_.wording().advice(" Type r to accept, or decline.");
        console_.view().alert(rematch_notice_);
    } else if (event.is<RematchOff>() || event.is<Welcome>()) {
        if (const auto name = rematch_offer_) {
            forget_rematch_offer();
            rematch_notice_ = *name + " no longer offers a rematch.";
            console_.view().tell(rematch_notice_);
        }
    }
}

void Sitting::note_all_events() {
    while (const auto event = console_.session().take_event()) {
        note(*event);
    }
}

}  // namespace ttt::client
