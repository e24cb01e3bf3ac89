#include "client/bots/runner.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "client/bots/languages.hpp"

namespace ttt::client {
namespace {

std::optional<const char*> what_is_wrong(Position cell, const State& state) {
    if (!Board(state.settings.size).contains(cell)) {
        return "is off the board";
    }
    if (state.board[cell.row][cell.col] != static_cast<char>(Cell::empty)) {
        return "is taken";
    }
    if (state.settings.traits().has_small_boards && std::ranges::count(state.legal, cell) == 0) {
        return "is in the wrong small board";
    }
    return std::nullopt;
}

}  // namespace

State state_of(const Game& game, const std::string& match, int round) {
    State state{.match = match, .round = round, .settings = game.settings()};
    state.players[round % 2].symbol = Symbol::o;  // the seat that doesn't begin
    state.show(game);
    return state;
}

Runner::Runner(const Bot& bot, int memory_mib, BotLog& log, BetweenQuestions between)
    : bot_(bot),
      program_(bot.launch, memory_mib, log, between),
      protocol_(make_brain(bot.language, program_)) {}

Expected<Decision, Fault> Runner::move(const State& state, const TimeLimit& limit) {
    if (bot_.status != BotStatus::ready) {
        return Fault{bot_.error};
    }
    auto decision = decide(state, limit);
    if (decision) {
        return decision;
    }
    if (!speaks_codingame_) {
        speaks_codingame_ = bot_.language == Language::ttt && !did_nothing_ &&
                            codingame::can_play(state.settings) &&
                            plays_as_on_codingame(state.settings, limit);
    }
    Fault fault = decision.error();
    fault.message.insert(
        0, *speaks_codingame_ ? "seems to be for CodinGame (put codingame: before it), and " : "");
    return fault;
}

// Gives another process the first turns of a game in that protocol. A bot for Ultimate may have been entered
// for 3x3, and would then move off the board.
bool Runner::plays_as_on_codingame(Settings settings, const TimeLimit& limit) const {
    constexpr int turns = 3;
    Bot twin = bot_;
    twin.language = Language::codingame;
    BotLog log = BotLog::in_memory();
    Runner runner(twin, program_.memory_mib(), log, BetweenQuestions::frozen);
    const TimeLimit brief{.for_move = std::min(limit.for_move, std::chrono::milliseconds(1000)),
                          .on_server = limit.on_server,
                          .check_in = limit.check_in};
    settings.early_tie = false;
    Game game(settings);
    for (int turn = 0; turn < turns; ++turn) {
        const auto decision = runner.decide(state_of(game, "trial"), brief);
        if (!decision) {
            return runner.has_printed_a_move() && settings.is_classic() &&
                   plays_as_on_codingame({.variant = Variant::majority, .size = 9}, limit);
        }
        game.play(decision->cell);
        if (turn + 1 < turns) {
            game.play(game.legal_moves().front());
        }
    }
    // A bot that answers every line with any move may have been lucky.
    return runner.program_.surplus_answers() <= turns;
}

Expected<Decision, Fault> Runner::decide(const State& state, const TimeLimit& limit) {
    const auto choice = protocol_->choose(state, limit);
    did_nothing_ = !choice && program_.status_before_question() == 0;
    if (!choice) {
        program_.stop();
        return choice.error();
    }
    has_printed_a_move_ = true;
    Decision decision = choice->decision;
    if (decision.side) {
        return decision;
    }
    if (const auto wrong = what_is_wrong(decision.cell, state)) {
        return Fault{fmt::format("played {}, which {}", choice->printed, *wrong)};
    }
    if (state.swap2 &&
        !state.swap2->can_move()) {  // a program that knows nothing of swap2 takes the side that is to move
        decision.side = state.turn;
    }
    return decision;
}

}  // namespace ttt::client
