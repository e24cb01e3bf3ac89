#include "client/shared/pages/layout.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "client/shared/pages/notation.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/pages/variants.hpp"
#include "client/shared/review/review_pages.hpp"
#include "client/shared/tournaments/tournament_pages.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

// A piece is three columns wide. A won small board's big mark is cut into such pieces.
std::string cell_piece(const State& state, Position cell, const NumberedLine& line) {
    if (state.settings.traits().has_small_boards) {
        const Position board = ultimate::small_board_of(cell);
        const Position place = ultimate::place_of(cell);
        if (const char winner = state.boards[board.row][board.col]; winner == 'X' || winner == 'O') {
            return fmt::format("   {} ", big_mark(winner).at(place.row))
                .substr(std::size_t{3} * place.col, 3);
        }
    }
    if (const auto mark = line.mark_at(cell); mark && state.board[cell.row][cell.col] == '*') {
        return {' ', ' ', mark->digit};
    }
    return {' ', cell == state.fading ? '~' : ' ', shown_mark(state, cell)};
}

std::string own_mark_line(const MatchScreen& screen) {
    if (!screen.own_seat || !screen.is_new_game || screen.state.result || screen.state.swap2) {
        return "";
    }
    return fmt::format("You are {}.\n", name_of(screen.state.players[*screen.own_seat].symbol));
}

std::string clocks_line(const State& state) {
    const auto& [one, two] = state.players;
    if (!one.clock_left_ms || !two.clock_left_ms) {
        return "";
    }
    return fmt::format("Clocks: {} {}, {} {}\n", one.name, running_clock_text(*one.clock_left_ms), two.name,
                       running_clock_text(*two.clock_left_ms));
}

}  // namespace

std::string board_text(const State& state, int origin, const NumberedLine& numbered) {
    const int size = state.settings.size;
    const auto is_after_border = [&](int index) {
        return state.settings.traits().has_small_boards && (index == 3 || index == 6);
    };
    const auto line_of = [&](const std::string& heading, const char* border, auto piece_at) {
        std::string line = fmt::format("{:>3}", heading);
        for (int col = 0; col < size; ++col) {
            line += fmt::format("{}{:>3}", is_after_border(col) ? border : "", piece_at(col));
        }
        return line + '\n';
    };
    std::string text = line_of("", "   ", [&](int col) { return col + origin; });
    for (int row = 0; row < size; ++row) {
        if (is_after_border(row)) {
            text += line_of("", "--+", [](int) { return "---"; });
        }
        text += line_of(std::to_string(row + origin), "  |",
                        [&](int col) { return cell_piece(state, {row, col}, numbered); });
    }
    return has_column_letters(size) ? text + line_of("", "   ", column_letter) : text;
}

bool is_tall(const MatchScreen& screen) {
    return screen.state.settings.size > 4;
}

std::string lay_out(const MenuScreen& screen) {
    std::string text = screen.title + '\n';
    for (const MenuEntry& entry : screen.entries) {
        if (!entry.label.empty()) {
            text += fmt::format("{:>3}  {:<13}{}\n", entry.key, entry.word, entry.label);
        }
    }
    return text;
}

std::string lay_out(const MatchScreen& screen) {
    const State& state = screen.state;
    const char* gap = is_tall(screen) ? "" : "\n";
    return fmt::format("{}\n{}\n{}{}{}{}{}{}",
                       screen.is_replay ? screen.title + ", " + screen.progress : screen.title,
                       screen.subtitle, gap, board_text(state, screen.wording.origin, screen.best_line), gap,
                       own_mark_line(screen), clocks_line(state), lay_out_notes(screen));
}

std::string lay_out_notes(const MatchScreen& screen) {
    std::string text;
    for (const std::string& line : screen.rules) {
        text += line + '\n';
    }
    for (const Note& note : screen.notes) {
        text += note_text(note, Duration::zero()) + '\n';
    }
    if (screen.moves_made == screen.scores.size()) {
        for (const std::string& line : score_graph(screen.scores)) {
            text += line + '\n';
        }
    }
    for (const std::string& remark : screen.review) {
        text += remark + '\n';
    }
    return text;
}

std::string lay_out(const TournamentScreen& screen) {
    const Chart& chart =
        screen.grid && screen.grid->table.width() <= page_width ? *screen.grid : screen.standings;
    Page page{{screen.title, note_text(screen.status, Duration::zero())}};
    if (const auto& invitation = screen.invitation) {
        for (const std::string& command : invitation->commands) {
            page.blocks.emplace_back("  " + command + ' ' + invitation->code);
        }
    }
    page.blocks.emplace_back(chart.table);
    page.blocks.insert(page.blocks.end(), chart.legend.begin(), chart.legend.end());
    page.blocks.insert(page.blocks.end(), screen.winners.begin(), screen.winners.end());
    if (screen.series) {
        page.blocks.insert(page.blocks.end(), {"", "The series"});
        add_in_parts(page, screen.series->table, 2);
    }
    return lay_out(page);
}

}  // namespace ttt::client
