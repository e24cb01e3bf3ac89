#include "client/console/dialogs/history/replay.hpp"

#include <utility>

#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/history/analysis_board.hpp"
#include "client/shared/connection/paging.hpp"
#include "client/shared/pages/match_pages.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/review/remarks.hpp"
#include "client/shared/review/review_pages.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

// A place in a replay. The caller must notice when the cursor passes the last fetched round.
struct Cursor {
    std::size_t round = 0;
    std::size_t moves = 0;

    void follow(const std::string& word, const Replay& replay, bool has_sequel) {
        const std::size_t length = replay.rounds[round].moves.size();
        const bool is_onward = word == "next" || word == "forward";
        // Only `next` goes past the very end, so that a held arrow key stops there.
        const bool has_more =
            word == "next" || has_sequel || replay.rounds[round].number < replay.rounds_played;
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

MatchScreen screen_at(const Replay& replay, Cursor cursor, const ReplayOptions& options,
                      const std::string& me = "") {
    MatchScreen screen = replay_screen(replay, cursor.round, cursor.moves, options.wording, me);
    if (!options.first_note.empty() && cursor.moves == 0) {
        screen.notes.insert(screen.notes.begin(), {options.first_note});
    }
    if (!options.label.empty()) {
        screen.round_label = options.label;
        screen.subtitle = options.label + "; " + board_name(replay.about.settings.category());
    }
    return screen;
}

class ReplayDialog {
public:
    ReplayDialog(Console& console, Replay replay, const ReplayOptions& options)
        : console_(console),
          replay_(std::move(replay)),
          options_(options),
          cursor_{static_cast<std::size_t>(options.first_round - 1)} {}

    Expected<ReplayEnd> run(const std::string& match) {
        while (!end_.was_stopped && (cursor_.round < replay_.rounds.size() || !is_complete(replay_))) {
            if (cursor_.round < replay_.rounds.size()) {
                step();
            } else if (auto error = add_next_page(console_.session(), {match}, replay_)) {
                return std::move(*error);
            } else if (options_.first_round > replay_.rounds_played) {
                return no_such_round(replay_);
            } else if (std::exchange(seeks_turning_, false)) {
                go_to_turning();
            }
        }
        return end_;
    }

private:
    const std::string& me() const { return console_.session().welcome().name; }

    // The player's own mistake in any round comes before the opponent's.
    void go_to_turning() {
        bool has_found_own = false;
        for (std::size_t round = 0; round < replay_.rounds.size(); ++round) {
            const std::optional<Symbol> own = symbol_of(me(), replay_, round);
            const auto index = turning_move(replay_.rounds[round], own);
            if (const bool is_own = index && replay_.rounds[round].moves[*index].symbol == own;
                index && (is_own || !has_found_own)) {
                cursor_ = {round, *index + 1};
                has_found_own = is_own;
            }
        }
    }

    Exploration exploration(bool is_retry) const {
        if (!is_retry || cursor_.moves == 0) {
            return {game()};
        }
        Exploration retry{.game = game(1), .hides_best = true, .retried = game().moves()};
        if (const auto& turning = replay_.rounds[cursor_.round].moves[cursor_.moves - 1].review.turning;
            turning && !turning->line.empty()) {
            retry.advised = retry.game.moves();
            retry.advised.push_back(turning->line.front());
        }
        return retry;
    }

    void step() {
        const MatchScreen screen = screen_at(replay_, cursor_, options_, me());
        console_.view().show(screen);
        std::string word = ask_step(screen);
        while (show_aside(word, screen)) {
            word = ask_step(screen);
        }
        if (word == "play" || word == "explore" || word == "retry") {
            end_.play_on = word == "play"
                               ? ask_how_to_play_on(console_, game())
                               : explore(console_, exploration(word == "retry"), options_.allows_playing);
            end_.was_stopped = end_.play_on.has_value();
        } else if (word == "stop") {
            end_.was_stopped = true;
        } else {
            cursor_.follow(word, replay_, options_.has_sequel);
        }
    }

    // Gives a word, or the number of a move.
    std::string ask_step(const MatchScreen& screen) {
        std::vector<MenuEntry> steps{{"b", "back"},  {"n", "next"},      {"e", "end"},     {"r", "round"},
                                     {"s", "stop"},  {"cancel", "stop"}, {"f", "forward"}, {"m", "moves"},
                                     {"g", "graph"}, {"hint", "best"},   {"p", "play"},    {"", "explore"},
                                     {"", "retry"}};
        for (std::size_t number = 0; number <= replay_.rounds[cursor_.round].moves.size(); ++number) {
            steps.push_back({"", std::to_string(number)});
        }
        return ask_choice(console_, steps, "next",
                          {.question = "Enter for the next move, or its number, back, end, round, moves, "
                                       "graph, best, retry, explore, play or stop",
                           .escape = "stop",
                           .keys = keys(screen.has_remark),
                           .typing = Action{.question = "Move"},
                           .can_navigate = true},
                          options_.on_event);
    }

    std::vector<Action> keys(bool has_remark) const {
        constexpr auto listed = Action::Place::list_of_keys;
        std::vector<Action> keys{{"Left", "back", "move"},
                                 {"Right", "forward", "move"},
                                 {"Enter", "next", "the next move", listed},
                                 {"Home", "0", "the start", listed},
                                 {"End", "end", "the result", listed}};
        if (options_.has_sequel || replay_.rounds[cursor_.round].number < replay_.rounds_played) {
            keys.push_back({"Down", "round", "next round"});
        }

        keys.push_back({"u", "retry", "retry this move", has_remark ? Action::Place::bottom_line : listed});
        keys.push_back({"e", "explore", "explore"});
        keys.push_back({"g", "graph", "graph"});
        keys.push_back({"h", "best", "best line", game().outcome() ? listed : Action::Place::bottom_line});
        if (options_.allows_playing) {
            keys.push_back({"x", "play", "play from here", listed});
        }
        keys.push_back({"Esc", "stop", "back"});
        return keys;
    }

    // Returns true if the word has been handled, and the replay stays where it is.
    bool show_aside(const std::string& word, const MatchScreen& screen) {
        View& view = console_.view();
        if (word == "moves") {
            view.show(moves_page(screen));
        } else if (word == "graph") {
            view.show(review_page(replay_, cursor_.round, options_.wording, me()));
        } else if (const char* why_not =
                       word == "best" || word == "play" ? why_not_to_study(word) : nullptr) {
            view.tell(why_not);
        } else if (word == "best") {
            const auto analysis = console_.session().ask(request::Analyse{request::GameSoFar::of(game())});
            if (analysis) {
                MatchScreen with_line = screen;
                with_line.best_line = {analysis->line, game().mover()};
                view.show(with_line);
            }
            view.tell(analysis ? analysis_text(*analysis, game().mover(), screen.cell_names())
                               : analysis.error().message);
        } else {
            return false;
        }
        return true;
    }

    const char* why_not_to_study(const std::string& word) const {
        if (word == "play" && !options_.allows_playing) {
            return "A match here would go into the results. Save the game with --sgf, and play on from that "
                   "file.";
        }
        return game().outcome() ? "The game is over here. Go back a move first." : nullptr;
    }

    Game game(std::size_t moves_back = 0) const {
        return replay_.rounds[cursor_.round]
            .game_after(cursor_.moves - moves_back, replay_.about.settings)
            .value_or(Game());
    }

    Console& console_;
    Replay replay_;
    const ReplayOptions& options_;
    Cursor cursor_;
    bool seeks_turning_ = options_.opens_at_turning;
    ReplayEnd end_;
};

}  // namespace

Error no_such_round(const Replay& replay) {
    return {ErrorCode::not_found, "That match had only " + counted(replay.rounds_played, "round") + "."};
}

Expected<ReplayEnd> step_through(Console& console, const std::string& match, const ReplayOptions& options) {
    return ReplayDialog(console, {}, options).run(match);
}

ReplayEnd step_through(Console& console, Replay replay, const ReplayOptions& options) {
    return granted(ReplayDialog(console, std::move(replay), options).run(""));
}

void print_round(View& view, const Replay& replay, std::size_t round, const ReplayOptions& options) {
    const MatchScreen screen = screen_at(replay, {round, replay.rounds[round].moves.size()}, options);
    view.show(screen);
    view.show(moves_page(screen));
}

}  // namespace ttt::client
