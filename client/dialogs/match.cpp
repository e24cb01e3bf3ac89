#include "client/dialogs/match.hpp"

#include <utility>

#include <fmt/core.h>

#include "client/connection/endings.hpp"
#include "client/dialogs/input.hpp"
#include "client/pages/pages.hpp"
#include "client/pages/sentences.hpp"
#include "common/text.hpp"

namespace ttt {
namespace {

class MatchDialog {
public:
    MatchDialog(DialogContext& context, State state)
        : context_(context), session_(context.session()), state_(std::move(state)) {}

    void run() {
        context_.view().show(match_screen(nullptr, state_, context_.player_name(), context_.origin));
        context_.rematch_offer.reset();
        try {
            note_unfinished(state_.match);
            context_.show_ratings(state_);
            while (!state_.match_result) {
                if (const auto event = session_.take_event()) {
                    std::visit([&](const auto& typed) { on_event(typed); }, *event);
                } else {
                    converse();
                }
            }
        } catch (const Quit&) {
            context_.view().tell(leave_warning());
            throw;
        }
        note_unfinished(std::nullopt);
        context_.console.set_leave_warning({});
        context_.is_fresh_from_match = true;
        context_.last_match = state_.match;
        context_.last_opponent = opponent_of(state_, context_.player_name()).name;
        if (const auto summary = session_.ask_once<Summary>(request::Summary{state_.match})) {
            for (const std::string& line : summary_lines(*summary, state_)) {
                context_.view().tell(line);
            }
            context_.show_ratings(state_);
        }
    }

private:
    // So that the next start can say how it ended. Only a remote match can end without us.
    void note_unfinished(const std::optional<std::string>& match) {
        if (is_remote(state_.opponent) && std::exchange(context_.identity.match, match) != match) {
            context_.save_identity();
        }
    }

    void on_event(const State& state) {
        if (state.match != state_.match) {
            return;
        }
        context_.view().show(match_screen(&state_, state, context_.player_name(), context_.origin));
        context_.running_score.count_between(state_, state);
        if (state.ply != state_.ply || state.round != state_.round) {
            row_.reset();
            readiness_ = Readiness::not_ready;
        }
        state_ = state;
        received_at_ = SteadyClock::now();
    }

    // We have reconnected. If the match goes on, its state is pushed next.
    void on_event(const Welcome& welcome) {
        if (readiness_ == Readiness::told) {
            readiness_ = Readiness::ready;
        }
        if (welcome.match == state_.match) {
            context_.console.await_event();
        } else if (const auto refusal = session_.act(request::Show{state_.match})) {
            throw std::runtime_error("cannot go on with the match: " + refusal->message);
        }
    }

    void on_event(const Chat& chat) { context_.hear(chat); }

    void on_event(const Hint& hint) {
        context_.view().tell(fmt::format("Try {}.", cell_text(hint.cell, context_.origin)));
    }

    void on_event(const auto& /*other*/) {}

    void converse() {
        context_.console.set_leave_warning(leave_warning());
        if (is_leaving_) {
            confirm_leaving();
        } else if (is_my_turn(state_, context_.player_name())) {
            ask_for_move();
        } else if (state_.result) {
            between_rounds();
        } else if (state_.opponent == Opponent::computer) {
            context_.view().prompt(prompt_for(Prompt::Kind::aside));
            context_.console.await_event();
        } else {
            await_opponent("It isn't your turn yet.");
        }
    }

    void ask_for_move() {
        const int size = state_.settings.size;
        const auto line = context_.console.answer_or_event(cell_prompt());
        if (!line || obey(*line)) {
            return;
        }
        if (row_ && ascii_lower(*line) == "back") {
            row_.reset();
            return;
        }
        const auto numbers = parse_coordinates(*line, size, context_.origin);
        if (!numbers) {
            context_.view().tell(numbers.error().message);
        } else if (numbers->size() == 2) {
            move({numbers->front(), numbers->back()});
        } else if (row_) {
            move({*row_, numbers->front()});
        } else {
            row_ = numbers->front();
        }
    }

    // With the match and ply in it, a move that is sent twice is made once.
    void move(Position cell) {
        row_.reset();
        act(request::Move{cell, state_.match, state_.ply});
    }

    void between_rounds() {
        if (readiness_ == Readiness::not_ready && context_.view().is_interactive()) {
            const auto line = context_.console.answer_or_event(
                prompt_for(Prompt::Kind::text, fmt::format("Press Enter for round {}", state_.round + 1)));
            if (line && !obey(*line)) {
                readiness_ = Readiness::ready;
            }
        } else if (readiness_ != Readiness::told) {
            readiness_ =
                act(request::Next{state_.match, state_.round}) ? Readiness::told : Readiness::not_ready;
            if (is_remote(state_.opponent)) {
                context_.view().tell("Waiting for your opponent to be ready.");
            }
        } else if (is_remote(state_.opponent)) {
            await_opponent("Your opponent isn't ready yet.");
        } else {
            context_.console.await_event();
        }
    }

    void await_opponent(const std::string& excuse) {
        if (const auto line = context_.console.interjection(prompt_for(Prompt::Kind::aside));
            line && !obey(*line)) {
            context_.view().tell(excuse + " Type help to see what you can do.");
        }
    }

    // False if the line is no command.
    bool obey(const std::string& line) {
        const auto command = parse_command(line);
        if (!command) {
            return false;
        }
        switch (*command) {
            case MatchCommand::quit:
                // In plain mode it is final, as scripts expect. On a screen it may be a slip of Ctrl-C.
                if (!context_.view().is_full_screen()) {
                    throw Quit();
                }
                is_leaving_ = true;
                break;
            case MatchCommand::resign:
                act(request::Resign{state_.match});
                break;
            case MatchCommand::hint:
                act(request::Hint{state_.match});
                break;
            case MatchCommand::say:
                say(chat_text(line));
                break;
            case MatchCommand::mute:
            case MatchCommand::unmute:
                context_.set_muted(command == MatchCommand::mute);
                break;
            case MatchCommand::help:
                show_help();
        }
        return true;
    }

    // In plain mode, what was typed is still there to see.
    void say(const std::string& text) {
        if (act(request::Say{text}) && context_.view().is_full_screen()) {
            context_.view().show(Chat{state_.match, context_.player_name(), text});
        }
    }

    void show_help() {
        context_.view().show(Page{{
            fmt::format("Get {} marks in a line: across, down or diagonally. * is a free cell.",
                        state_.settings.win),
            fmt::format("Type the row and then the column, or both at once: {0} {1} or {0},{1}",
                        context_.origin + 1, context_.origin + 2),
            "  back       take back the row",
            "  say TEXT   chat with your opponent and any spectators",
            "  mute       hide the chat; unmute shows it again",
            "  hint       ask for a best move, against the computer",
            "  resign     give up the whole match",
            "  quit       leave now; you are told what becomes of the match",
        }});
    }

    bool act(const Request& request) {
        const auto refusal = session_.act(request);
        // These two mean that the match has moved on, which the events will show.
        if (refusal && refusal->code != ErrorCode::stale && refusal->code != ErrorCode::no_match) {
            context_.view().tell(refusal->message);
        }
        return !refusal;
    }

    Prompt prompt_for(Prompt::Kind kind, std::string question = {}) const {
        Prompt prompt{.question = std::move(question),
                      .kind = kind,
                      .words = {{"resign"}, {"help"}},
                      .is_in_match = true};
        if (is_remote(state_.opponent)) {
            prompt.words.insert(prompt.words.begin(), {"say", "TEXT"});
        } else if (state_.opponent == Opponent::computer && kind == Prompt::Kind::cell) {
            prompt.words.insert(prompt.words.begin(), {"hint"});
        }
        return prompt;
    }

    Prompt cell_prompt() const {
        const std::string range =
            fmt::format(" ({}-{})", context_.origin, context_.origin + state_.settings.size - 1);
        Prompt prompt = prompt_for(Prompt::Kind::cell, (row_ ? "Column" : "Row") + range);
        if (state_.ms_left) {
            prompt.ms_left = countdown(*state_.ms_left, SteadyClock::now() - received_at_);
        }
        if (row_) {
            prompt.row = row_;
            prompt.escape = "back";
            prompt.earlier = fmt::format("Row{}: {}", range, *row_ + context_.origin);
        } else {
            prompt.later = "Column" + range + ":";
        }
        return prompt;
    }

    std::string leave_warning() const { return farewell(state_, session_.welcome().grace_seconds); }

    void confirm_leaving() {
        const auto line = context_.console.answer_or_event(
            {.question = "Leave now? (yes or no) [no]", .escape = "no", .earlier = leave_warning()});
        if (line && (is_yes(*line) || parse_command(*line) == MatchCommand::quit)) {
            throw Quit();
        }
        is_leaving_ = !line;
    }

    enum class Readiness : std::uint8_t { not_ready, ready, told };

    DialogContext& context_;
    Session& session_;
    State state_;
    Instant received_at_ = SteadyClock::now();
    std::optional<int> row_;  // once it has been answered
    bool is_leaving_ = false;
    Readiness readiness_ = Readiness::not_ready;
};

}  // namespace

void play_match(DialogContext& context, const State& state) {
    MatchDialog(context, state).run();
}

}  // namespace ttt
