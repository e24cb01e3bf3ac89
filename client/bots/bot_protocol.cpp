#include "client/bots/bot_protocol.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "client/bots/languages.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

// Shortens what the program printed, so that it fits in a note.
std::string in_brief(std::string_view move) {
    constexpr std::size_t longest = 30;
    std::string text(trimmed(move).substr(0, longest));
    std::ranges::replace(text, '\t', ' ');
    return text;
}

bool is_move(std::string_view line) {
    return parse_move_line(line).has_value();
}

bool is_move_or_side(std::string_view line) {
    return parse_swap2_line(line).has_value();
}

using Round = std::pair<std::string, int>;  // a match, and a round of it

class OwnProtocol final : public BotProtocol {
public:
    explicit OwnProtocol(Program& program) : program_(program) {}

    Expected<Choice, Fault> choose(const State& state, TimeLimit limit) override {
        const bool was_started = program_.is_started();
        limit.for_starting = was_started ? std::chrono::milliseconds() : time_to_start;
        const auto ask = [&] {
            return program_.ask(turn_line(state, whole_ms(limit.for_move)), limit,
                                state.swap2 && state.swap2->can_choose() ? is_move_or_side : is_move);
        };
        const bool is_new_round =
            std::exchange(round_, {state.match, state.round}) != Round{state.match, state.round};
        auto line = ask();
        // A program may make one move per run, or may have crashed after its last round was decided.
        if (const auto status = program_.status_before_question();
            !line && was_started && status && (status == 0 || is_new_round)) {
            program_.stop();
            limit.for_starting = is_new_round ? time_to_start : std::chrono::milliseconds();
            line = ask();
        }
        if (!line) {
            return line.error();
        }
        return Choice{parse_swap2_line(*line).value_or(Decision()), in_brief(*line)};
    }

private:
    Program& program_;
    Round round_;
};

// Each round has a process of its own, which is told only the opponent's moves.
class CodinGameProtocol final : public BotProtocol {
public:
    explicit CodinGameProtocol(Program& program) : program_(program) {}

    Expected<Choice, Fault> choose(const State& state, TimeLimit limit) override {
        if (!codingame::can_play(state.settings)) {
            return Fault{"plays only 3x3 and Ultimate"};
        }
        const std::size_t marks = state.stone_count();
        const bool goes_on = program_.is_started() && round_ == Round{state.match, state.round};
        if (goes_on && marks == marks_) {  // the server lost the move in a crash
            return answer_;
        }
        if (goes_on ? marks != marks_ + 2 : marks > 1) {
            return Fault{std::string(codingame::started_too_late)};
        }
        if (!goes_on) {
            program_.stop();
            round_ = {state.match, state.round};
            limit.for_starting = time_to_start;
        }
        const auto line = program_.ask(codingame::turn_lines(state), limit, [](std::string_view text) {
            return codingame::parse_answer(text).has_value();
        });
        if (!line) {
            return line.error();
        }
        const Position cell = codingame::parse_answer(*line).value_or(Position());
        marks_ = marks;
        answer_ = {{cell}, fmt::format("{} {}", cell.row, cell.col)};
        return answer_;
    }

    void round_ended() override { program_.stop(); }

private:
    Program& program_;
    Round round_;
    std::size_t marks_ = 0;  // on the board when `answer_` was given
    Choice answer_;
};

// Each round has a process of its own, since engines differ in what RESTART and a second START do.
class GomocupProtocol final : public BotProtocol {
public:
    explicit GomocupProtocol(Program& program) : program_(program) {}

    Expected<Choice, Fault> choose(const State& state, TimeLimit limit) override {
        if (!gomocup::can_play(state.settings)) {
            return Fault{"plays only five in a row"};
        }
        std::string request;
        if (Round round{state.match, state.round}; round != round_ || !program_.is_started()) {
            round_ = std::move(round);
            limit.for_starting = time_to_start;
            if (auto fault = start(state.settings, limit)) {
                return std::move(*fault);
            }
            request = gomocup::limits_lines(state.settings, program_.memory_mib());
        }
        const std::size_t stones = state.stone_count();
        if (state.swap2 && (stones == 0 || state.swap2->can_choose())) {
            return ask_about_swap2(request, state, limit);
        }
        if (const auto planned = planned_.find(stones); planned != planned_.end()) {
            return planned->second;
        }
        auto line = ask(request + gomocup::move_request(state, known_, whole_ms(limit.for_move)), limit);
        if (line && reply_in(*line).kind == Kind::suggestion) {
            line = ask(gomocup::acceptance_of(reply_in(*line).cell), limit);
        }
        if (!line) {
            return line.error();
        }
        const gomocup::Reply reply = reply_in(*line);
        if (reply.kind != Kind::move) {
            return Fault{"answered " + excerpt(*line)};
        }
        known_ = Board::from_rows(state.board, state.settings.win);
        if (known_.contains(reply.cell) && known_.at(reply.cell) == Cell::empty) {
            known_.place(reply.cell, state.turn.value_or(Symbol::x));
        }
        return Choice{{reply.cell}, in_brief(*line)};
    }

    void round_ended() override { program_.stop("END\r\n"); }

private:
    using Kind = gomocup::Reply::Kind;

    static gomocup::Reply reply_in(std::string_view line) {
        return gomocup::parse_reply(line).value_or(gomocup::Reply());
    }

    std::optional<Fault> start(const Settings& settings, const TimeLimit& limit) {
        round_ended();
        known_ = Board(settings.size, settings.win);
        planned_.clear();
        const auto line =
            program_.ask(fmt::format("START {}\r\n", settings.size), limit,
                         [](std::string_view text) { return gomocup::parse_reply(text).has_value(); });
        if (!line) {
            return Fault{"didn't answer START, but " + line.error().message, line.error().is_timeout};
        }
        return reply_in(*line).kind == Kind::ok
                   ? std::nullopt
                   : std::optional(Fault{"answered START with " + excerpt(*line)});
    }

    // One answer stands for up to three of our actions. SWAP takes X, and a single stone takes O and is its
    // move.
    Expected<Choice, Fault> ask_about_swap2(const std::string& request, const State& state,
                                            const TimeLimit& limit) {
        const auto line =
            program_.ask(request + gomocup::swap2_request(state, whole_ms(limit.for_move), wants_sides_),
                         limit, [](std::string_view text) {
                             return gomocup::parse_swap2_reply(text) || reply_in(text).kind == Kind::error ||
                                    ascii_upper(trimmed(text)).starts_with("UNKNOWN");
                         });
        if (!line) {
            return Fault{"didn't answer SWAP2BOARD, but " + line.error().message, line.error().is_timeout};
        }
        const std::size_t stones = state.stone_count();
        if (stones > 0 && reply_in(*line).kind == Kind::error && !std::exchange(wants_sides_, true)) {
            round_ended();
            return choose(state, limit);
        }
        const auto cells = gomocup::parse_swap2_reply(*line);
        const std::size_t most = stones == first_swap2_stones ? 2 : 1;
        if (!cells || (stones == 0 ? cells->size() != first_swap2_stones : cells->size() > most)) {
            return Fault{"answered SWAP2BOARD with " + excerpt(*line)};
        }
        planned_.clear();
        for (const Position cell : *cells) {
            planned_.emplace(stones + planned_.size(), Choice{{cell}, in_brief(*line)});
        }
        return cells->size() > 1 ? planned_.at(stones)
                                 : Choice{{.side = cells->empty() ? Symbol::x : Symbol::o}, in_brief(*line)};
    }

    // Some engines say OK to INFO too.
    Expected<std::string, Fault> ask(const std::string& request, const TimeLimit& limit) {
        return program_.ask(request, limit,
                            [](std::string_view line) { return reply_in(line).kind != Kind::ok; });
    }

    Program& program_;
    Round round_;
    Board known_;
    bool wants_sides_ = false;               // Rapfi refuses SWAP2BOARD's stones as the protocol gives them
    std::map<std::size_t, Choice> planned_;  // from an answer to SWAP2BOARD, by the stones before each
};

}  // namespace

std::unique_ptr<BotProtocol> make_brain(Language language, Program& program) {
    if (language == Language::gomocup) {
        return std::make_unique<GomocupProtocol>(program);
    }
    if (language == Language::codingame) {
        return std::make_unique<CodinGameProtocol>(program);
    }
    return std::make_unique<OwnProtocol>(program);
}

}  // namespace ttt::client
