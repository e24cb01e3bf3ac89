#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "common/game/openings.hpp"
#include "common/game/swap2.hpp"
#include "common/name.hpp"
#include "protocol/match.hpp"
#include "server/core/matches/terms.hpp"
#include "server/core/puzzles/learner.hpp"
#include "server/core/tournaments/stored_tournament.hpp"

// What is kept of a match, and the changes that bring it up to date.
namespace ttt::server {

// A match's key inside the server. Clients know its random id instead.
using MatchKey = std::int64_t;

// Who holds which symbol in a round. A match's outcome is in the symbols of its last round.
struct Sides {
    Symbol player1_symbol = Symbol::x;

    Symbol symbol_of(Seat seat) const { return seat == seat_one ? player1_symbol : other(player1_symbol); }
    Seat seat_of(Symbol symbol) const { return symbol == player1_symbol ? seat_one : seat_two; }
};

// All that is settled when a match begins.
struct MatchSetup {
    MatchKey key = 0;
    std::string id;
    Terms terms;
    Settings settings;
    std::array<Name, 2> players;
    Symbol player1_symbol = Symbol::x;  // in every round, unless the players choose their sides
    std::int64_t started_at = 0;        // Unix seconds
    Openings openings;

    Seat seat_of(const Name& player) const {
        return players[seat_one].key == player.key ? seat_one : seat_two;
    }
    const Name& opponent_of(const Name& player) const { return players[other(seat_of(player))]; }

    // Rounds count from 1.
    Sides sides(int round, const std::optional<SideChoice>& choice) const;
    Game empty_game(int round) const {
        return Game(settings, sides(round, {}).symbol_of(settings.starter(round)));
    }
    const Opening& opening(int round) const { return opening_of_round(openings, round); }
};

// Rounds won, by seat.
struct Score {
    std::array<int, 2> won{};
    int lost_by_both = 0;

    void add(Sides sides, const std::optional<Outcome>& of_round);
    Outcome outcome(Sides in_last_round) const;
};

// Milliseconds that a move took. Nothing for a move of the opening, or where the time isn't known.
using MoveTime = std::optional<int>;

struct Round {
    std::vector<Position> moves;  // including the opening
    std::optional<Outcome> outcome;
    std::vector<MoveTime> times;  // one for each move; or none, in an old record
    bool is_agreed = false;       // the players agreed to a tie
    std::optional<std::string> note;
    std::optional<SideChoice> choice;
};

// What is kept of a match in play besides its rounds.
struct MatchNotes {
    bool is_assisted = false;  // by a hint or an undo
    int moves_undone = 0;
    bool is_paused = false;
    int turn_ms = 0;  // the turn's time so far, when a local match's clock was stopped

    int pause_number = 0;  // orders a player's paused matches: the highest is the latest

    bool operator==(const MatchNotes&) const = default;
};

struct StoredMatch {
    MatchSetup setup;
    std::vector<Round> rounds;  // at least one; only the last can be without an outcome
    std::optional<Outcome> outcome;
    std::optional<std::int64_t> ended_at;
    MatchNotes notes;
    std::optional<CallOff> call_off;  // if its tournament called it off

    // The round with that number, as far as it went. Nothing if its moves can't have led to its outcome.
    std::optional<Game> game(int round) const;

    Sides sides(int round) const { return setup.sides(round, rounds.at(round - 1).choice); }
    Sides last_sides() const { return sides(static_cast<int>(rounds.size())); }

    // How many of the round's moves were set, or placed before a side was chosen.
    std::size_t opening_length(int round) const;

    Score score() const;
};

// Why no server could have stored this match, if none could. Only a valid match may be used.
MaybeError validate(const StoredMatch& match);

// The first round begins with the match, on its opening.
struct MatchBegan {
    MatchSetup setup;
};

// What an ended round changes.
struct RoundCredit {
    std::array<bool, 2> streaks{true, true};  // by seat
    bool head_to_head = true;                 // against the computer, this is the record on a profile
    bool totals = true;                       // if false, the round changes nothing at all
    bool is_victory = false;                  // a person has beaten the computer unaided
};

// A round began, gained or lost moves, had its sides chosen, or ended.
struct RoundChanged {
    MatchKey match = 0;
    int number = 1;
    Round round;

    // No database needs the cause. The metrics count moves by it, and the tests' back end checks each kind of
    // change.
    enum class Cause : std::uint8_t { move, start, undo, cut_short, choice };
    Cause cause = Cause::move;
    RoundCredit credit;
    Sides sides;
};

struct NotesChanged {
    MatchKey match = 0;
    MatchNotes notes;
};

struct MatchEnded {
    MatchSetup setup;
    Outcome outcome;
    std::int64_t ended_at = 0;  // Unix seconds
    std::optional<CallOff> call_off;
    Sides sides;  // of the last round

    bool changes_ratings() const { return setup.terms.is_rated && outcome != called_off; }
};

// The change is dropped if the host has reset the name's token since the player signed in. If it replaces a
// password, all the name's tokens end but `token`.
struct PasswordSet {
    Name player;
    std::string hash;
    std::string token;  // empty for none
    std::int64_t token_resets = 0;
};

struct TextRemembered {
    Name player;
    std::string text;
};

struct InviteChanged {
    std::string phrase;  // empty for none
};

struct KeyMade {
    std::string pem;  // the server's own private key
};

// The core has heard of the host's name changes up to this number. A name in an earlier record means whoever
// had it before them, and in a later record whoever has it now.
struct NamesChanged {
    std::int64_t last_change = 0;
};

using Record = std::variant<MatchBegan, RoundChanged, NotesChanged, MatchEnded, TournamentMade,
                            ProgressChanged, EntrantChanged, PairingChanged, PasswordSet, TextRemembered,
                            InviteChanged, KeyMade, RoundSearched, PuzzleTried, NamesChanged>;

}  // namespace ttt::server
