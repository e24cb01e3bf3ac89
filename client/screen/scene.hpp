#pragma once

#include <array>
#include <deque>
#include <optional>
#include <string>

#include "client/pages/screens.hpp"
#include "client/screen/picture.hpp"
#include "common/time.hpp"
#include "protocol/messages.hpp"

namespace ttt {

// All that the full-screen view has been told, and what the player is in the middle of.
struct Scene {
    enum class Content : std::uint8_t { nothing, menu, match, page };

    Content content = Content::nothing;
    MenuScreen menu;
    MatchScreen match;
    Page page;
    Instant match_shown_at;

    Status status;
    std::array<std::string, 2> ratings;
    std::deque<Chat> chat;
    std::deque<std::string> notices;
    Prompt prompt;

    std::string input;
    std::optional<Position> cursor;       // on the board, once the arrows have been used
    std::optional<std::size_t> selected;  // in the menu, likewise
    int scroll = 0;                       // of the page

    // A player can aim on the opponent's turn too.
    bool can_aim() const {
        return prompt.is_in_match && prompt.kind != Prompt::Kind::text && match.state.turn;
    }
    bool shows_menu() const { return content == Content::menu && prompt.kind == Prompt::Kind::choice; }
};

// Fills the picture, whose window is set. Gives how far the page can be scrolled.
int draw_scene(Picture& picture, const Scene& scene, Instant now);

}  // namespace ttt
