#include <algorithm>

#include <fmt/core.h>

#include "client/shared/pages/match_pages.hpp"
#include "client/shared/pages/notation.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/pages/swap2_notes.hpp"

namespace ttt::client {
namespace {

// The symbols are drawn by lot when the match begins, so whoever moves first is shown as X.
TextTable position_table(const Opening& opening, const Settings& settings, const Wording& wording) {
    const int origin = wording.origin;
    const bool has_letters = has_stones(settings);
    TextTable table{{{"", true}}};
    for (int col = 0; col < settings.size; ++col) {
        table.columns.push_back(
            {has_letters ? std::string(1, column_letter(col)) : std::to_string(col + origin)});
    }
    for (int row = origin; const std::string& marks : game_after(opening, settings)->board().rows()) {
        auto& cells = table.rows.emplace_back(1, std::to_string(row++));
        for (const char mark : marks) {
            cells.emplace_back(1, mark);
        }
    }
    return table;
}

}  // namespace

Page offer_page(const OfferEntry& offer, const Wording& wording) {
    const Settings& settings = offer.settings;
    Page page{{fmt::format("{} offers {}.", offer.name, terms_text(offer, wording))}};
    page.title = "Terms";
    if (offer.openings.empty()) {
        page.blocks.emplace_back(settings.second ? "You move first." : offer.name + " moves first.");
        if (settings.is_swap2()) {
            std::ranges::move(swap2_explanation(), std::back_inserter(page.blocks));
        }
        return page;
    }
    // Each opening serves two rounds, and after the last the first comes again.
    const int played = std::min(static_cast<int>(offer.openings.size()), (settings.rounds + 1) / 2);
    for (int index = 0; index < played; ++index) {
        const Opening& opening = offer.openings[index];
        page.blocks.emplace_back(
            fmt::format("Round {} begins with {}.", (2 * index) + 1,
                        opening.empty() ? "an empty board" : CellNames{settings, wording}.list(opening)));
    }
    const Opening& first = offer.openings.front();
    const bool is_own_move = settings.second == (first.size() % 2 == 0);
    page.blocks.emplace_back(fmt::format(
        "Your marks in round 1 are shown as {}, whichever you get. Next, {}:", settings.second ? "X" : "O",
        is_own_move ? "you move" : offer.name + " moves"));
    page.blocks.emplace_back(position_table(first, settings, wording));
    return page;
}

}  // namespace ttt::client
