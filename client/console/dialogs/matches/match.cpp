#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "client/console/dialogs/console/questions.hpp"
#include "client/console/dialogs/matches/matches.hpp"
#include "client/console/dialogs/matches/move_log.hpp"
#include "client/shared/connection/endings.hpp"
#include "client/shared/pages/match_pages.hpp"
#include "client/shared/pages/sentences.hpp"
#include "client/shared/pages/strength_scale.hpp"
#include "client/shared/pages/swap2_notes.hpp"
#include "client/shared/pages/variants.hpp"
#include "client/shared/review/reasons.hpp"

namespace ttt::client {
namespace {

// After a wait this long a player may have looked away, so the bell announces their turn.
constexpr std::chrono::seconds long_wait{10};

class MatchDialog {
public:
    MatchDialog(DialogContext& context, State state)
        : context_(context), session_(context.session()), state_(std::move(state)) {}

    void run(const std::string& introduction) {
        const std::optional<State> newer = context_.console.notifications().begin_playing(state_.match);
        show(nullptr, state_);
        if (!introduction.empty()) {
            context_.view().alert(introduction);
        }
        if (newer && newer != state_) {
            on_event(*newer);
        }
        context_.sitting.forget_rematch_offer();
        try {
            note_unfinished(state_.match);
            context_.show_ratings(state_);
            while (!state_.match_result && !is_set_aside_) {
                if (const auto event = session_.take_event()) {
                    dispatch(*event);
                } else {
                    converse();
                }
            }
        } catch (const Quit&) {
            context_.view().tell(leave_warning());
            throw;
        } catch (const PairingBegan&) {
            context_.console.set_leave_warning({});
            if (is_local(state_)) {  // the server has set a local match aside
                context_.sitting.match_set_aside(state_.match);
            }
            throw;
        }
        context_.view().withdraw(introduction);
        note_unfinished(std::nullopt);
        context_.console.set_leave_warning({});
        if (!is_set_aside_) {
            context_.sitting.match_ended(state_);
            context_.show_summary(state_);
            suggest_next_step();
        }
    }

private:
    void suggest_next_step() {
        const auto next = context_.sitting.next_step();
        if (!next || context_.console.is_full_screen()) {  // the result card has a key for it
            return;
        }
        const Skill skill = next->settings.skill();
        context_.view().tell(fmt::format("Try {0} next: type n at the menu, or use --{1}{0}. The scale: {2}.",
                                         skill.text(), skill.strength ? "" : "level ",
                                         scale_text(skill, state_.settings.category())));
    }

    void show(const State* before, const State& state) {
        screen_ = move_log_.with_moves(
            session_, match_screen(before, state, context_.player_name(), context_.wording()));
        if (before != nullptr && before->swap2 && !state.swap2) {
            stones_at_choice_ = before->stone_count();
            choice_note_ = state.turn && !is_mine(state) ? choice_text(state, before->acting_seat()) : "";
        } else if (!choice_note_.empty() &&
                   context_.console.is_full_screen()) {  // a quick move would hide the choice
            screen_.notes.insert(screen_.notes.begin(), {std::exchange(choice_note_, "")});
        }
        context_.view().show(screen_);
    }

    // The match is saved so that the next start can say how it ended. Only a remote match can end without us.
    void note_unfinished(const std::optional<std::string>& match) {
        if (!is_local(state_) && std::exchange(context_.account.identity.match, match) != match) {
            context_.account.save_identity();
        }
    }

    void dispatch(const Message& event) {
        if (const auto* state = event.as<State>()) {
            on_event(*state);
        } else if (const auto* welcome = event.as<Welcome>()) {
            on_event(*welcome);
        } else if (const auto* chat = event.as<Chat>()) {
            hear(context_.console, *chat);
        } else if (const auto* hint = event.as<Hint>()) {
            on_event(*hint);
        }
    }

    void on_event(const State& state) {
        if (state.match != state_.match) {
            return;
        }
        show(&state_, state);
        context_.sitting.running_score().count_between(state_, state);
        received_at_ = SteadyClock::now();
        if (state.ply != state_.ply || state.round != state_.round || state.turn != state_.turn ||
            state.swap2 != state_.swap2) {
            if (!is_mine(state_) && is_mine(state) && received_at_ - turn_began_at_ >= long_wait) {
                context_.view().ring();
            }
            turn_began_at_ = received_at_;
            row_.reset();
            readiness_ = Readiness::not_ready;
            has_warned_of_time_ = false;
        }
        state_ = state;
    }

    // A Welcome means a reconnection. If the match goes on, its state is pushed next.
    void on_event(const Welcome& welcome) {
        if (readiness_ == Readiness::told) {
            readiness_ = Readiness::ready;
        }
        state_.draw_offer.reset();  // a restart ends an offer, which must not pass for a refusal
        context_.sitting.set_has_paused_match(welcome.paused.has_value());
        if (welcome.match == state_.match) {
            context_.console.await_event();
        } else if (welcome.paused == state_.match) {
            is_set_aside_ = true;
        } else if (const auto error = session_.act(request::Show{state_.match})) {
            throw std::runtime_error("cannot go on with the match: " + error->message);
        }
    }

    void on_event(const Hint& hint) {
        const CellNames names = screen_.cell_names();
        if (hint.symbol) {
            context_.view().tell(
                fmt::format("Try choosing {}, whose chances seem better.", name_of(*hint.symbol)));
            return;
        }
        const auto game = move_log_.game(state_.settings, state_.turn.value_or(Symbol::x));
        std::string reason = game && !game->validate(hint.cell) ? why_good(*game, hint.cell) : "";
        if (state_.swap2) {
            reason = "It leads to a position that favours neither side.";
        }
        context_.view().tell(fmt::format("Try {}{}.{}{}", names.in_sentence(hint.cell), names.tag(hint.cell),
                                         reason.empty() ? "" : " ", reason));
        if (Board(state_.settings.size).contains(hint.cell)) {
            context_.view().aim_at(hint.cell);
        }
    }

    bool is_mine(const State& state) const { return is_my_turn(state, context_.player_name()); }

    void converse() {
        context_.console.set_leave_warning(leave_warning());
        if (to_confirm_) {
            confirm(*to_confirm_);
        } else if (is_mine(state_)) {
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
        const auto line =
            context_.console.answer_or_event(must_choose() ? side_prompt() : cell_prompt(), time_to_warn());
        if (!line && SteadyClock::now() >= time_to_warn()) {
            has_warned_of_time_ = true;
            context_.view().tell("Your time is running out.");
            context_.view().ring();
        }
        if (!line || obey(*line) || choose_side(*line)) {
            return;
        }
        const auto numbers =
            parse_coordinates(with_column_as_number(*line), state_.settings.size, context_.wording().origin);
        if (!numbers) {
            context_.view().tell(
                row_ && has_lettered_columns()
                    ? fmt::format("Type a letter from a to {}.", column_letter(state_.settings.size - 1))
                    : numbers.error().message);
        } else if (numbers->size() == 2) {
            move({numbers->front(), numbers->back()});
        } else if (row_) {
            move({*row_, numbers->front()});
        } else if (const auto why_not = why_not_in_row(state_, numbers->front())) {
            context_.view().tell(*why_not);
        } else {
            row_ = numbers->front();
        }
    }

    bool can_choose() const { return state_.swap2 && state_.swap2->can_choose(); }
    bool must_choose() const { return state_.swap2 && !state_.swap2->can_move(); }

    // False if the line is left to be read as a cell. After a row, "o" is a column.
    bool choose_side(const std::string& line) {
        const auto side = state_.swap2 && !row_ ? parse_side(line) : std::nullopt;
        if (side) {
            act(request::Choose{*side, state_.match, state_.ply});
        } else if (must_choose()) {
            context_.view().tell("Type x or o to choose your side, or help.");
        }
        return side || must_choose();
    }

    bool has_lettered_columns() const {
        return context_.console.is_full_screen() && has_stones(state_.settings);
    }

    std::string with_column_as_number(const std::string& line) const {
        const std::string text = plain_form(line);
        const bool is_letter =
            row_ && has_lettered_columns() && text.size() == 1 && text >= "a" && text <= "z";
        return is_letter ? std::to_string(text.front() - column_letter(0) + context_.wording().origin) : line;
    }

    // The warning comes only as the clock crosses the threshold, and not on each later turn.
    Instant time_to_warn() const {
        const int spare_ms = state_.ms_left.value_or(0) - low_time_ms(state_.settings);
        const bool is_due = spare_ms > 0 && !has_warned_of_time_ && context_.input().is_interactive();
        return is_due ? received_at_ + std::chrono::milliseconds(spare_ms) : never;
    }

    // The request names the match and ply, so a move that is sent twice is made once.
    void move(Position cell) {
        row_.reset();
        if (const auto why_not = why_not_at(state_, cell)) {
            context_.view().tell(*why_not);
        } else {
            act(request::Move{cell, state_.match, state_.ply});
        }
    }

    void between_rounds() {
        if (readiness_ == Readiness::not_ready && context_.input().is_interactive()) {
            const auto line = context_.console.answer_or_event(
                prompt_for(Prompt::Kind::text, fmt::format("Press Enter for round {}", state_.round + 1)));
            if (line && (line->empty() || is_yes(*line))) {
                readiness_ = Readiness::ready;
            } else if (line && !obey(*line)) {
                context_.view().tell("Press Enter alone when you are ready, or type help.");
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
        if (const auto line = context_.console.read_unprompted_line(prompt_for(Prompt::Kind::aside));
            line && !obey(*line)) {
            context_.view().tell(excuse + " Type help to see what you can do.");
        }
    }

    // False if the line is no command.
    bool obey(const std::string& line) {
        const auto command = parse_command(line);
        if (command && !obey_chat_command(context_.console, line)) {
            const bool needs_confirming = (command == Command::quit && context_.console.confirms_quit()) ||
                                          (command == Command::resign && context_.input().is_interactive());
            needs_confirming ? void(to_confirm_ = command) : carry_out(*command);
        }
        return command.has_value();
    }

    void carry_out(Command command) {
        switch (command) {
            case Command::quit:
                throw Quit();
            case Command::resign:
                act(request::Resign{state_.match});
                break;
            case Command::hint:
                act(request::Hint{state_.match});
                break;
            case Command::draw:
            case Command::decline:
                act(request::Draw{state_.match, state_.round, command == Command::decline});
                break;
            case Command::undo:
                act(request::Undo{state_.match, state_.ply});
                break;
            case Command::pause:
                is_set_aside_ = report(session_.set_aside(state_.match));
                if (is_set_aside_) {
                    context_.sitting.match_set_aside(state_.match);
                }
                break;
            case Command::moves:
                context_.view().show(moves_page(screen_));
                break;
            case Command::cancel:
                if (!std::exchange(row_, std::nullopt)) {
                    context_.view().tell("There is no row to take back. Type help to see how to leave.");
                }
                break;
            default:
                context_.view().show(match_help_page(state_, context_.wording()));
        }
    }

    // The match keeps running while the question is open.
    void confirm(Command command) {
        const bool is_quit = command == Command::quit;
        const auto line = context_.console.answer_or_event(
            {.question = is_quit ? "Leave now? (yes or no) [no]" : "Resign the match? (yes or no) [no]",
             .escape = "no",
             .earlier = is_quit ? leave_warning() : ""});
        if (!line) {
            return;
        }
        to_confirm_.reset();
        is_yes(*line) || parse_command(*line) == command ? carry_out(command) : void(obey(*line));
    }

    bool act(const Request& request) { return report(session_.act(request)); }

    // True if there is no error.
    bool report(const MaybeError& error) {
        // `stale` and `no_match` mean that the match has moved on, which the events will show.
        if (error && error->code != ErrorCode::stale && error->code != ErrorCode::no_match) {
            context_.view().tell(error->message);
        }
        return !error;
    }

    bool has_move_to_undo() const {
        const std::string_view own = name_of(state_.players[0].symbol);
        const auto has_own_mark = [&](const std::string& row) { return row.find(own) != std::string::npos; };
        const std::size_t stones = state_.stone_count();
        const bool is_guests = state_.opponent == Opponent::guest;
        if (state_.swap2) {
            return stones > 0 && (is_guests || stones != first_swap2_stones);
        }
        if (state_.settings.is_swap2()) {  // O moves first after the choice
            return stones > stones_at_choice_ + (is_guests || state_.players[0].symbol == Symbol::o ? 0 : 1);
        }
        return state_.last &&
               (state_.opponent == Opponent::guest || std::ranges::any_of(state_.board, has_own_mark));
    }

    Prompt prompt_for(Prompt::Kind kind, std::string question = {}) const {
        Prompt prompt{.question = std::move(question), .kind = kind, .is_in_match = true};
        const bool is_with_a_person = is_remote(state_.opponent);
        if (is_with_a_person) {
            prompt.words.push_back({"/", "chat"});
        }
        if (is_with_a_person && state_.turn) {  // not completed, since `d` may mean `decline`
            prompt.words.push_back({"draw"});
        }
        const auto offer = [&](bool is_possible, const char* word) {
            if (is_possible) {
                prompt.words.push_back({word});
                prompt.completions.emplace_back(word);
            }
        };
        const bool is_local_turn = is_local(state_) && is_mine(state_);
        offer(is_local_turn && state_.opponent == Opponent::computer, "hint");
        offer(is_local_turn && has_move_to_undo(), "undo");
        offer(!is_local(state_), "resign");
        prompt.words.push_back({"?", "help"});
        prompt.completions.emplace_back("help");
        if (is_local(state_)) {
            prompt.escape = "pause";
        }
        return prompt;
    }

    // Returns the range of rows or columns in which a move can be made, such as " (4-6)".
    std::string range_of(int Position::* coordinate) const {
        std::pair range{0, state_.settings.size - 1};
        if (has_open_small_board(state_)) {
            const auto [lowest, highest] = std::ranges::minmax(state_.legal, {}, coordinate);
            range = {lowest.*coordinate, highest.*coordinate};
        }
        return fmt::format(" ({}-{})", context_.wording().origin + range.first,
                           context_.wording().origin + range.second);
    }

    Prompt turn_prompt(Prompt::Kind kind, const std::string& question) const {
        Prompt prompt = prompt_for(kind, question);
        if (can_choose() && !row_) {
            prompt.words.insert(prompt.words.begin(), {"x o", "choose"});
        }
        if (state_.ms_left) {
            prompt.ms_left = countdown(*state_.ms_left, SteadyClock::now() - received_at_);
        }
        return prompt;
    }

    Prompt side_prompt() const { return turn_prompt(Prompt::Kind::text, "Your side (x or o)"); }

    Prompt cell_prompt() const {
        const std::string rows =
            (can_choose() && !row_ ? "Your side (x or o), or row" : "Row") + range_of(&Position::row);
        const std::string columns =
            has_lettered_columns() ? fmt::format("Column (a-{})", column_letter(state_.settings.size - 1))
                                   : "Column" + range_of(&Position::col);
        Prompt prompt = turn_prompt(Prompt::Kind::cell, row_ ? columns : rows);
        if (row_) {
            prompt.row = row_;
            prompt.escape = "back";
            prompt.earlier = fmt::format("{}: {}", rows, *row_ + context_.wording().origin);
        } else {
            prompt.later = columns + ":";
        }
        return prompt;
    }

    std::string leave_warning() const {
        return context_.is_sparring ? "This match with your bot isn't kept."
                                    : farewell(state_, session_.welcome().grace_seconds);
    }

    enum class Readiness : std::uint8_t { not_ready, ready, told };

    DialogContext& context_;
    ClientSession& session_;
    State state_;
    MoveLog move_log_;
    MatchScreen screen_;
    Instant received_at_ = SteadyClock::now();
    Instant turn_began_at_ = received_at_;
    std::optional<int> row_;  // set once the player has given the row
    std::optional<Command> to_confirm_;
    std::size_t stones_at_choice_ = most_swap2_stones;
    std::string choice_note_;  // to be shown once more
    Readiness readiness_ = Readiness::not_ready;
    bool has_warned_of_time_ = false;
    bool is_set_aside_ = false;
};

}  // namespace

void play_match(DialogContext& context, const State& state, const std::string& introduction) {
    MatchDialog(context, state).run(introduction);
}

}  // namespace ttt::client
