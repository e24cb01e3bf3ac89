#include "client/console/dialogs/home/home.hpp"
#include "client/console/dialogs/matches/matches.hpp"
#include "protocol/codec.hpp"

namespace ttt::client {
namespace {

// Any client of this name can set the remembered text, so what isn't a valid game is ignored.
request::Play remembered_game(const Welcome& welcome) {
    const auto request = decode_request(welcome.remembered.value_or("")).request;
    const auto* game = request ? request->as<request::Play>() : nullptr;
    return game != nullptr && !game->to && !game->from && (!game->name || parse_name(*game->name))
               ? *game
               : request::Play();
}

}  // namespace

// A command line that describes a match overrules all that is remembered but the opponent.
void NewGame::recall() {
    last_ = remembered_game(context_.session().welcome());
    request::Play flagged = context_.flags;
    flagged.settings.level.reset();  // the menu has no flag for it
    if (encode(Request(flagged)) != encode(Request(request::Play()))) {
        flagged.opponent = last_.opponent;
        flagged.name = last_.name;
        flagged.settings.set_skill(last_.settings.skill());
        last_ = std::move(flagged);
    }
    form_ = {last_};
    form_.is_board_fixed = has_board(context_.flags.settings);
    last_ = form_.request();
}

void NewGame::ask_and_play(std::optional<Opponent> opponent) {
    form_.set_opponent(opponent.value_or(form_.play.opponent));
    remember(ask(form_));
    play(context_, last_);
}

void NewGame::ask_and_challenge(const std::string& name) {
    GameForm form{form_.play, GameForm::Purpose::set_opponent};
    form.is_board_fixed = form_.is_board_fixed;
    form.set_opponent(Opponent::invited_friend);
    form.play.to = name;
    const request::Play challenge = ask(form);
    form.set_opponent(form_.play.opponent);
    form.play.to.reset();
    form_.play = std::move(form.play);
    form_.is_board_fixed = form.is_board_fixed;
    play(context_, challenge);
}

void NewGame::play_original() {
    form_ = {};
    form_.play.settings.set_skill(last_.settings.skill());
    remember(form_.request());
    play(context_, last_);
}

void NewGame::play_next_step() {
    const auto next = context_.sitting.next_step();
    if (!next) {
        return;
    }
    if (last_.opponent == Opponent::computer &&
        settings_of(last_).category() == settings_of(*next).category()) {
        last_.settings.set_skill(next->settings.skill());
        form_.play.settings.set_skill(next->settings.skill());
        remember(last_);
    }
    play(context_, *next);
}

request::Play NewGame::ask(GameForm& form) {
    form.row_to_select.clear();
    return fill_in_form(context_.console, form,
                        [this](const Page& card) { return ask_on_card(context_, card); });
}

void NewGame::remember(const request::Play& game) {
    last_ = game;
    context_.session().send_once(request::Remember{encode(Request(last_))});
}

}  // namespace ttt::client
