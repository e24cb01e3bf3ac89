#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "client/shared/pages/notation.hpp"
#include "common/time.hpp"
#include "protocol/match.hpp"

// What there is to see, with nothing said about where it goes. All of its text is printable.
namespace ttt::client {

struct MenuEntry {
    std::string key;    // a number, or a letter or word of its own
    std::string word;   // chooses the entry, as `key` does
    std::string label;  // an entry without a label works but isn't shown
};

struct MenuScreen {
    std::string title;
    std::vector<MenuEntry> entries;
    std::string usual;  // the word that Enter gives
};

struct Note {
    std::string text;
    std::optional<int> ms_left;  // the time left of what the note announces, when it was made
};

// How a game stood after a move.
struct ScorePoint {
    std::size_t move = 0;
    std::optional<double> for_x;  // from 0 to 1
    bool is_turning = false;
};

// How a match ended. The full screen shows it in place of the notes.
struct ResultCard {
    std::string headline;
    std::vector<std::string> lines;
};

// Moves that are drawn on the board as numbers.
struct NumberedLine {
    std::vector<Position> moves;
    Symbol first_mover = Symbol::x;

    struct Mark {
        char digit = '1';
        Symbol side = Symbol::x;
    };
    std::optional<Mark> mark_at(Position cell) const;
};

struct MatchScreen {
    std::string title;
    std::string subtitle;  // round, score and what it takes to win
    State state;
    Wording wording;
    std::optional<int> own_seat;
    bool is_own_turn = false;
    bool is_new_game = false;
    bool is_same_board = false;      // the board is unchanged from the previous screen
    std::vector<std::string> rules;  // of a variant, on its first screen
    std::vector<Note> notes;         // what happened, and whose turn it is
    std::optional<ResultCard> result_card;

    std::vector<std::string> moves;     // of the round, numbered
    std::size_t moves_made = SIZE_MAX;  // how many of `moves` are on the board

    bool is_replay = false;
    std::string round_label;         // "Game 2 of 9", if it isn't a match's round
    std::string progress;            // "move 2 of 7"
    std::vector<ScorePoint> scores;  // of the whole round
    std::vector<std::string> review;
    bool has_remark = false;         // on the last move
    std::vector<Position> mistakes;  // among the marks on the board
    NumberedLine best_line;

    // What a player would type to choose the cell.
    std::string line_for(Position cell) const;
    CellNames cell_names() const { return {state.settings, wording}; }
};

// What a key or a chosen row does on the full screen: it gives the dialog a line, as typing would.
struct Action {
    enum class Place : std::uint8_t { list_of_keys, bottom_line, result_card };

    std::string key;   // a character, or Enter, Esc, Left, Right, Down, Home or End; a row may have none
    std::string word;  // empty for a row that can't be chosen
    std::string meaning;
    Place place = Place::bottom_line;
    std::string question;        // if there is one, its answer is typed, and follows the word after a space
    bool is_adjustable = false;  // Left and Right give the word with " -" and " +"

    bool operator==(const Action&) const = default;
};

struct TextTable {
    // The heading of a first column whose cells are answers to the question.
    static constexpr std::string_view choice_heading = "#";
    static constexpr int column_gap = 2;

    struct Column {
        enum class Look : std::uint8_t { plain, strong, faint, key };

        std::string heading;
        bool is_numeric = false;
        Look look = Look::plain;
        int least_width = 0;
        bool is_optional = false;  // a narrow window leaves it out
        bool is_elastic =
            false;  // it never widens the card: a text is cut short, or in the selected row wrapped
    };

    std::vector<Column> columns;
    std::vector<std::vector<std::string>> rows;
    std::vector<Action> actions;  // one for each row, or none

    void add(std::vector<std::string> row, Action action);
    std::vector<std::string> headings() const;
    std::vector<int> widths() const;
    int width() const;  // with the gaps between its columns
    void drop_column(std::size_t index);
};

// A table of players, with a line for each of its abbreviations.
struct Chart {
    TextTable table;
    std::vector<std::string> legend;

    int width() const;
    int height() const {
        return static_cast<int>(1 + table.rows.size() + (legend.empty() ? 0 : 1 + legend.size()));
    }
    std::size_t name_column() const { return table.columns.front().heading == "Rank" ? 1 : 0; }
};

// A tournament as a projector shows it.
struct TournamentScreen {
    struct Board {
        State state;
        Instant received_at;
    };

    struct Invitation {
        std::vector<std::string> commands;  // at least one; the code follows each
        std::string code;
        std::vector<std::string> entrants;  // the latest first
    };

    std::string title;
    Note status;
    Instant made_at;
    std::optional<Invitation> invitation;  // until the start
    Chart standings;
    std::optional<Chart> grid;    // a crosstable or a bracket, for where there is room
    std::optional<Chart> series;  // after the end
    std::vector<Board> boards;
    bool has_ended = false;
    std::vector<std::string> winners;  // a line for each place
};

struct Trend {
    std::string label;
    std::vector<double> values;    // oldest first; never empty
    bool counts_mistakes = false;  // in each game; otherwise the values are ratings

    double mean() const;
};

// Lines, tables and trends, top to bottom.
struct Page {
    std::vector<std::variant<std::string, TextTable, Trend>> blocks;
    bool is_over_board = false;  // the page covers a board, which the player can go back to

    // On the full screen a page with a title is a card, in a frame.
    std::string title;
    std::vector<std::string> tabs;
    std::size_t tab = 0;
    std::int64_t offset = 0;  // of its first row in a long list
    std::string selected;     // the word of the row that is selected at first; else it is the first row
    bool has_logo = false;

    // The actions of the rows that can be chosen, from the top.
    std::vector<Action> actions() const;
};

struct KeyHint {
    std::string key;
    std::string meaning;

    bool operator==(const KeyHint&) const = default;
};

// What a dialog is waiting for the player to type.
struct Prompt {
    enum class Kind : std::uint8_t {
        text,
        choice,  // one of a few answers, with no other way on
        cell,    // a row, a column or both
        secret,  // text that is never shown
        aside,   // no question is due, but a command would be heard
    };

    std::string question;
    Kind kind = Kind::text;
    std::optional<int> ms_left;
    std::vector<KeyHint> words;         // the words that can be typed besides an answer
    std::optional<std::string> escape;  // the line that backs out, if one does
    bool is_in_match = false;

    // Lines shown before and after the question, such as the other half of a question about a cell.
    std::string earlier;
    std::string later;
    std::optional<int> row;
    // The full screen completes the start of one of these words to the first that matches.
    std::vector<std::string> completions;

    // With keys, the full screen takes single keys instead of a line, and shows `earlier` but no question.
    std::vector<Action> keys;
    // What a paste, a digit or a capital begins to type.
    std::optional<Action> typing;
    bool can_navigate = false;  // the keys that lead to home's screens work here

    bool operator==(const Prompt&) const = default;
};

struct Status {
    std::string server;
    std::string player;  // empty before signing in
    bool is_connected = true;
};

}  // namespace ttt::client
