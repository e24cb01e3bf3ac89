#include "client/dialogs/replay.hpp"

#include "client/connection/all_pages.hpp"
#include "client/dialogs/input.hpp"
#include "client/dialogs/questions.hpp"
#include "client/pages/match_pages.hpp"
#include "client/pages/review.hpp"
#include "client/pages/sentences.hpp"
#include "common/text.hpp"

namespace ttt {
namespace {

// A place in a replay. Moving past the last round that has been fetched is the caller's to notice.
struct Cursor {
    std::size_t round = 0;
    std::size_t moves = 0;

    void follow(const std::string& word, const Replay& replay) {
        const std::size_t length = replay.rounds[round].moves.size();
        const bool is_onward = word == "next" || word == "forward";
        // Only `next` goes past the very end, so that a held arrow key stops there.
        const bool has_more = word == "next" || replay.rounds[round].number < replay.rounds_played;
        if (const auto number = parse_integer(word)) {
            moves = *number;
        } else if (word == "round" || (is_onward && moves == length)) {
            *this = has_more ? Cursor{round + 1, 0} : Cursor{round, length};
        } else if (word == "end") {
            moves = length;
        } else if (is_onward) {
            ++moves;
        } else if (moves > 0) {
            --moves;
        } else if (round > 0) {
            *this = {round - 1, replay.rounds[round - 1].moves.size()};
        }
    }
};

// Gives a word, or the number of a move.
std::string ask_step(Console& console, const MatchScreen& screen) {
    std::vector<MenuEntry> steps{{"b", "back"}, {"n", "next"},      {"e", "end"},     {"r", "round"},
                                 {"s", "stop"}, {"cancel", "stop"}, {"f", "forward"}, {"m", "moves"}};
    for (std::size_t number = 0; number <= screen.moves.size(); ++number) {
        steps.push_back({"", std::to_string(number)});
    }
    while (true) {
        std::string word =
            ask_choice(console, steps, "next",
                       {.question = "Enter for the next move, or its number, back, end, round, moves or stop",
                        .kind = Prompt::Kind::step,
                        .escape = "stop"});
        if (word != "moves") {
            return word;
        }
        console.view().show(moves_page(screen));
    }
}

}  // namespace

Error no_such_round(const Replay& replay) {
    return {ErrorCode::not_found, "That match had only " + counted(replay.rounds_played, "round") + "."};
}

std::optional<Error> step_through(Console& console, const std::string& match, int origin, int first_round) {
    Replay replay;
    for (Cursor cursor{static_cast<std::size_t>(first_round - 1)};
         cursor.round < replay.rounds.size() || !is_complete(replay);) {
        if (cursor.round >= replay.rounds.size()) {
            if (auto refusal = add_next_page(console.session(), {match}, replay)) {
                return refusal;
            }
            if (first_round > replay.rounds_played) {
                return no_such_round(replay);
            }
            continue;
        }
        const MatchScreen screen = replay_screen(replay, cursor.round, cursor.moves, origin);
        console.view().show(screen);
        const std::string word = ask_step(console, screen);
        if (word == "stop") {
            break;
        }
        cursor.follow(word, replay);
    }
    return std::nullopt;
}

}  // namespace ttt
