#include "client/shared/pages/match_pages.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "client/shared/pages/notation.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/pages/swap2_notes.hpp"
#include "client/shared/pages/variants.hpp"
#include "common/game/game.hpp"

namespace ttt::client {

std::vector<std::string> numbered_moves(std::span<const Position> moves, const CellNames& names) {
    std::vector<std::string> entries;
    for (const Position cell : moves) {
        entries.push_back(fmt::format("{}. {}", entries.size() + 1, names.short_name(cell)));
    }
    return entries;
}

Page moves_page(const MatchScreen& screen) {
    const bool names_round = !screen.wording.is_full_screen || screen.state.settings.rounds > 1;
    const std::string heading =
        names_round ? fmt::format("The moves of round {}", screen.state.round) : "The moves";
    Page page{{screen.moves.empty() ? "No moves to show." : heading}, true};
    for (std::size_t index = 0; index < screen.moves.size(); index += 2) {
        const bool has_answer = index + 1 < screen.moves.size();
        page.blocks.emplace_back(has_answer
                                     ? fmt::format("{:<22}{}", screen.moves[index], screen.moves[index + 1])
                                     : screen.moves[index]);
    }
    return page;
}

Page match_help_page(const State& state, const Wording& wording) {
    const int origin = wording.origin;
    const std::string lettered = cell_name({1, 2}, state.settings.size, origin);
    Page page{.is_over_board = true};
    const Variant variant = state.settings.variant;
    for (const auto& lines : {rules_of(variant).explanation(state.settings.win), traits_of(variant).legend}) {
        page.blocks.insert(page.blocks.end(), lines.begin(), lines.end());
    }
    if (state.settings.is_swap2()) {
        std::ranges::move(swap2_explanation(), std::back_inserter(page.blocks));
    }
    const bool shows_letters =
        wording.is_full_screen ? has_stones(state.settings) : has_column_letters(state.settings.size);
    page.blocks.emplace_back(
        fmt::format("Type the row and then the column, or both at once: {0} {1} or {0},{1}{2}", origin + 1,
                    origin + 2, shows_letters ? " or " + lettered : ""));
    if (wording.is_full_screen && state.settings.traits().has_small_boards) {
        page.blocks.emplace_back("\"O next\" marks where the cursor's move would send O.");
    }
    const auto add = [&](bool applies, const char* word, const char* meaning) {
        if (applies) {
            page.blocks.emplace_back(fmt::format("  {:<11}{}", word, meaning));
        }
    };
    add(state.settings.is_swap2(), "x, o", "choose that side; black and white do too");
    add(true, "back", "take back the row");
    add(true, "moves", "list this round's moves");
    add(!wording.is_full_screen || is_remote(state.opponent), "say TEXT", "chat with your opponent");
    add(is_remote(state.opponent), "mute", "hide the chat; unmute shows it again");
    add(state.opponent != Opponent::computer, "draw",
        wording.is_full_screen ? "offer or accept a tie; decline refuses"
                               : "offer a tie of this round or accept one; decline refuses");
    add(state.opponent == Opponent::computer && is_local(state), "hint", "ask for a best move");
    add(is_local(state), "undo", "take back your last move");
    add(is_local(state), "pause", "set the match aside, as Esc does");
    add(true, "resign", "give up the whole match");
    add(true, "quit",
        wording.is_full_screen ? "leave now, without resigning"
                               : "leave now; you are told what becomes of the match");
    return page;
}

}  // namespace ttt::client
