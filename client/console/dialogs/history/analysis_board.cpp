#include "client/console/dialogs/history/analysis_board.hpp"

#include <utility>

#include <fmt/core.h>

#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/history/typed_move.hpp"
#include "client/console/dialogs/matches/matches.hpp"

namespace ttt::client {
namespace {

class AnalysisBoard {
public:
    AnalysisBoard(Console& console, Exploration start, bool allows_playing)
        : console_(console), exploration_(std::move(start)), allows_playing_(allows_playing) {}

    std::optional<request::Play> run() {
        show(true);
        while (!play_on_) {
            const std::string line = console_.answer(prompt()).value_or("");
            if (parse_command(line) == Command::cancel) {
                break;
            }
            obey(plain_form(line));
        }
        return play_on_;
    }

private:
    Game& game() { return exploration_.game; }
    std::size_t made() const { return exploration_.game.moves().size(); }

    // A search can take half a second, so a view that redraws shows the move at once.
    void show(bool is_first = false) {
        MaybeError error;
        if (!game().outcome() && !exploration_.analyses.contains(made())) {
            if (console_.is_full_screen()) {
                draw(std::exchange(is_first, false));
            }
            const auto analysis = console_.session().ask(request::Analyse{request::GameSoFar::of(game())});
            if (!analysis) {
                error = analysis.error();
            } else if (!game().validate(analysis->best)) {
                exploration_.analyses[made()] = *analysis;
            }
        }
        draw(is_first);
        if (error) {
            console_.view().tell(error->message);
        }
    }

    void draw(bool is_first) {
        screen_ = analysis_screen(exploration_, console_.wording());
        screen_.is_new_game = is_first && console_.is_full_screen();
        console_.view().show(screen_);
    }

    Prompt prompt() const {
        const Game& game = exploration_.game;
        Prompt prompt{.kind = game.outcome() ? Prompt::Kind::text : Prompt::Kind::cell,
                      .escape = "back",
                      .is_in_match = true};
        std::string words;
        const auto offer = [&](bool is_possible, const char* word) {
            if (is_possible) {
                prompt.words.push_back({word});
                prompt.completions.emplace_back(word);
                words += fmt::format(", {}", word);
            }
        };
        offer(!game.outcome(), "best");
        offer(made() > 0, "undo");
        offer(made() > 0, "clear");
        offer(!game.outcome() && allows_playing_, "play");
        prompt.words.push_back({"?", "help"});
        prompt.question =
            (game.outcome() ? "The game is over" : fmt::format("A cell for {}", name_of(game.mover()))) +
            console_.wording().advice(words + " or back");
        return prompt;
    }

    void obey(const std::string& line) {
        const auto command = parse_command(line);
        if (command == Command::undo || line == "clear") {
            keep_moves(line == "clear" || made() == 0 ? 0 : made() - 1);
        } else if (command == Command::help) {
            explain();
        } else if (obey_anywhere(console_, line)) {
            return;
        } else if (game().outcome()) {
            console_.view().tell("Type undo to take the last move back.");
        } else if (line == "best") {
            exploration_.analyses.contains(made()) ? move(exploration_.analyses.at(made()).best) : show();
        } else if (line == "play" && allows_playing_) {
            play_on_ = ask_how_to_play_on(console_, game());
            if (!play_on_) {
                show();
            }
        } else if (const auto cell = typed_move(console_, screen_, game(), line)) {
            move(*cell);
        }
    }

    void move(Position cell) {
        game().play(cell);
        exploration_.hides_best = false;
        show();
    }

    void keep_moves(std::size_t count) {
        game() = game().rewound_to(count);
        exploration_.analyses.erase(exploration_.analyses.upper_bound(count), exploration_.analyses.end());
        exploration_.hides_best = false;
        show();
    }

    void explain() {
        Page page{{"Move for both sides in turn. Nothing here counts as a match.",
                   "The numbers on the board are the best line from here.", "  best   make the best move",
                   "  undo   take back a move", "  clear  empty the board, to set up a position"},
                  true};
        if (allows_playing_) {
            page.blocks.emplace_back("  play   play on from here against the computer");
        }
        page.blocks.emplace_back("  back   leave the analysis, as Esc does");
        console_.view().show(page);
    }

    Console& console_;
    Exploration exploration_;
    bool allows_playing_;
    MatchScreen screen_;
    std::optional<request::Play> play_on_;
};

}  // namespace

std::optional<request::Play> explore(Console& console, Exploration start, bool allows_playing) {
    return AnalysisBoard(console, std::move(start), allows_playing).run();
}

// Player 1 holds X against the computer, so whoever takes O's place sees the marks swapped.
std::optional<request::Play> ask_how_to_play_on(Console& console, const Game& game) try {
    const request::GameSoFar so_far = request::GameSoFar::of(game);
    request::Play play{.opponent = Opponent::computer, .settings = so_far.board};
    play.from = so_far.moves.empty() ? std::nullopt : std::optional(so_far.moves);
    play.settings.second = so_far.moves.size() % 2 == 1;
    play.settings.set_skill(ask_skill(
        console, game.settings().category(),
        game.mover() == Symbol::x ? "You play on for X. How strong an opponent?"
                                  : "You play on for O, whose marks become X. How strong an opponent?"));
    return play;
} catch (const Cancelled&) {
    return std::nullopt;
}

}  // namespace ttt::client
