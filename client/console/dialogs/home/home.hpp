#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "client/console/cards/cards.hpp"
#include "client/console/cards/game_form.hpp"
#include "client/console/dialogs/context.hpp"

// The full screen's dialogs outside a match. Each returns to home, or throws `Navigation` or `Cancelled`.
namespace ttt::client {

inline constexpr const char* catch_up_word = "unfinished";

// Passes the event to the sitting. Throws `Navigation` if a reconnection has found a match or an offer.
void follow_event(DialogContext& context, const Message& event);

struct CardDialog {
    std::function<Prompt()> show;  // shows the card, and is called again after each event
    std::function<void()> fetch;   // optional; called first, and again every few seconds
};

// Returns the first line that is no command and leads to no other card.
std::string ask_on_card(DialogContext& context, const CardDialog& dialog);
std::string ask_on_card(DialogContext& context, const Page& card, std::vector<Action> keys = {});

// Changes the offset for the words of `add_paging`, and ignores any other word.
void turn_page(const std::string& word, std::int64_t& offset);

// The card for a new game, and the game that was last begun from it, which the server keeps with the name.
class NewGame {
public:
    explicit NewGame(DialogContext& context) : context_(context) { recall(); }

    // Call when a player has signed in.
    void recall();

    const request::Play& last() const { return last_; }

    void ask_and_play(std::optional<Opponent> opponent = std::nullopt);
    void ask_and_challenge(const std::string& name);
    void play_original();
    void play_next_step();

private:
    request::Play ask(GameForm& form);
    void remember(const request::Play& game);

    DialogContext& context_;
    request::Play last_;
    GameForm form_;
};

// Fetches the progress, unless it is known and no search can change it.
void refresh(DialogContext& context, std::optional<PlayerProgress>& progress);

People fetch_people(DialogContext& context, request::Page page);
void show_people(DialogContext& context, NewGame& new_game);
void show_tournaments(DialogContext& context);
void show_stats_tabs(DialogContext& context);
void show_learn(DialogContext& context, Category board_to_explore);

}  // namespace ttt::client
