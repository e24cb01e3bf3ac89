#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/history/analysis_board.hpp"
#include "client/console/dialogs/history/typed_move.hpp"
#include "client/console/dialogs/puzzles/puzzles.hpp"
#include "client/shared/puzzles/puzzle_pages.hpp"

namespace ttt::client {
namespace {

class PuzzleDialog {
public:
    PuzzleDialog(DialogContext& context, PosedPuzzle puzzle, PuzzleSource source)
        : context_(context), console_(context.console), attempt_{std::move(puzzle), source} {}

    // Returns true if the player wants the next puzzle.
    bool run() {
        show(true);
        while (true) {
            const std::string word = attempt_.is_over() ? ask_what_next() : ask_for_move();
            if (word == "next" || word == "back") {
                return word == "next";
            }
            obey(word);
        }
    }

private:
    void show(bool is_first = false) {
        screen_ = puzzle_screen(attempt_, console_.wording());
        screen_.is_new_game = is_first && console_.is_full_screen();
        console_.view().show(screen_);
    }

    // Returns a line that isn't one of the commands that work anywhere.
    std::string ask_for_move() {
        const Prompt prompt{.question = fmt::format("A cell for {}{}", name_of(attempt_.game().mover()),
                                                    console_.wording().advice(", answer or back")),
                            .kind = Prompt::Kind::cell,
                            .words = {{"answer"}},
                            .escape = "back",
                            .is_in_match = true,
                            .completions = {"answer"}};
        while (true) {
            const std::string line = plain_form(console_.answer(prompt).value_or(""));
            const auto command = parse_command(line);
            if (command == Command::cancel) {
                return "back";
            }
            if (command == Command::help || command == Command::hint) {
                console_.view().tell("Any move that keeps the result is right. To give up, type answer.");
            } else if (!obey_anywhere(console_, line)) {
                return line == "next" ? "" : line;
            }
        }
    }

    std::string ask_what_next() {
        const bool can_show_answer = !attempt_.is_solved && !attempt_.shows_answer;
        std::vector<MenuEntry> entries{{"n", "next"}, {"r", "retry"},     {"e", "explore"},
                                       {"b", "back"}, {"cancel", "back"}, {"stop", "back"}};
        Prompt prompt{
            .question = fmt::format("Enter for the next puzzle, or {}retry, explore or back",
                                    can_show_answer ? "answer, " : ""),
            .escape = "back",
            .keys = {{"Enter", "next", "next puzzle"}, {"u", "retry", "retry"}, {"e", "explore", "explore"}},
            .can_navigate = true};
        if (can_show_answer) {
            entries.push_back({"a", "answer"});
            prompt.keys.push_back({"h", "answer", "answer"});
        }
        prompt.keys.push_back({"Esc", "back", "back"});
        return ask_choice(console_, entries, "next", prompt, [this](const Message& event) {
            context_.sitting.note(event);
            return false;
        });
    }

    void obey(const std::string& word) {
        if (!attempt_.is_over()) {
            const auto move =
                word == "answer" ? std::nullopt : typed_move(console_, screen_, attempt_.game(), word);
            if (move || word == "answer") {
                submit(move);
            }
            return;
        }
        if (word == "explore") {
            const Game game = attempt_.game();
            const auto wrong = attempt_.shows_answer ? std::nullopt : attempt_.wrong_move;
            explore(console_, {wrong ? game.with(*wrong) : game}, false);
        } else if (word == "retry") {
            attempt_ = {attempt_.puzzle, attempt_.source,
                        attempt_.is_solved ? std::vector<Position>() : attempt_.moves};
        } else {
            attempt_.shows_answer = true;
        }
        show(word == "explore");
    }

    // Without a move, the player gives up.
    void submit(std::optional<Position> move) {
        request::Solve solve{attempt_.puzzle.puzzle, attempt_.moves, !move};
        if (move) {
            solve.moves.push_back(*move);
        }
        const auto verdict = context_.session().ask(solve);
        if (!verdict) {
            console_.view().tell(verdict.error().message);
            return;
        }
        if (const std::optional<Position> reply = verdict->reply) {
            solve.moves.push_back(*reply);
        }
        if (!fits(*verdict, solve.moves) || (verdict->correct && !move)) {
            console_.view().tell("The server's verdict doesn't fit this puzzle.");
            return;
        }
        if (verdict->correct) {
            attempt_.moves = solve.moves;
            attempt_.is_solved = verdict->done;
            attempt_.continuation = continuation();
        } else {
            attempt_.wrong_move = move;
            attempt_.answer = verdict->right;
            attempt_.shows_answer = !move;
        }
        if (!std::exchange(has_verdict_, true)) {
            attempt_.consequence = consequence_of(verdict->correct);
        } else if (!verdict->correct && !attempt_.consequence.empty()) {
            attempt_.consequence = "Your first move is the one that counts.";
        }
        show();
    }

    std::vector<Position> continuation() {
        const Game game = attempt_.game();
        if (!attempt_.is_solved || attempt_.puzzle.goal != Goal::win || game.outcome()) {
            return {};
        }
        const auto analysis = context_.session().ask_once(request::Analyse{request::GameSoFar::of(game)});
        const bool is_win = analysis && analysis->outcome == Prospect::loss && game.after(analysis->line);
        return is_win ? analysis->line : std::vector<Position>();
    }

    bool fits(const PuzzleVerdict& verdict, const std::vector<Position>& moves) const {
        const Game game = attempt_.game();
        const auto after = game.rewound_to(attempt_.puzzle.moves.size()).after(moves);
        return after && (verdict.done || !after->outcome()) &&
               std::ranges::none_of(verdict.right,
                                    [&](Position cell) { return game.validate(cell).has_value(); });
    }

    std::string consequence_of(bool is_correct) {
        if (!is_correct) {
            return attempt_.source == PuzzleSource::mine ? "This puzzle comes back tomorrow." : "";
        }
        const PlayerProgress progress =
            context_.session().ask_once(request::Progress{}).value_or(PlayerProgress());
        return fmt::format("Your streak is {}.",
                           progress_on(progress, attempt_.puzzle.settings.category()).score.streak);
    }

    DialogContext& context_;
    Console& console_;
    Attempt attempt_;
    MatchScreen screen_;
    bool has_verdict_ = false;
};

}  // namespace

MaybeError solve_puzzles(DialogContext& context, request::Puzzle wanted) {
    while (true) {
        const auto puzzle = context.session().ask(wanted);
        if (!puzzle) {
            return puzzle.error();
        }
        if (!PuzzleDialog(context, *puzzle, wanted.from).run()) {
            return std::nullopt;
        }
        wanted.from = wanted.from == PuzzleSource::daily ? PuzzleSource::any : wanted.from;
    }
}

void offer_puzzles(DialogContext& context, const request::Puzzle& wanted) {
    if (const MaybeError error = solve_puzzles(context, wanted)) {
        context.view().tell(error->message);
    }
}

}  // namespace ttt::client
