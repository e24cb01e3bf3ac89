#include "client/bots/program.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "common/charset.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

using namespace std::chrono_literals;

constexpr Duration between_looks = 20ms;
constexpr Duration longest_oversight = 200ms;
constexpr Duration time_to_settle = 20ms;
constexpr Duration time_to_end = 200ms;
constexpr Duration usual_start = 50ms;
constexpr std::int64_t mebibyte = std::int64_t{1024} * 1024;
constexpr int max_output_mib = 64;
constexpr std::size_t max_processes = 64;

// A turn ends after this many times its limit, however long the program has waited for a core.
constexpr int longest_stretch = 10;

Fault too_much_memory(int memory_mib) {
    return {fmt::format("used more than {} MiB of memory", memory_mib)};
}

// Wall time, minus the time that the program waited for a core. Threads that crowd each other out gain no
// time, since their CPU time counts too.
Duration own_time(Duration elapsed, const Usage& before, const Usage& now) {
    const Duration waited = now.waiting_for_cpu - before.waiting_for_cpu;
    return std::min(elapsed,
                    std::max({elapsed - waited, now.on_cpu - before.on_cpu, elapsed / longest_stretch}));
}

}  // namespace

std::optional<Fault> validate_size(const ProcessTree& tree, const Usage& usage, int memory_mib) {
    if (tree.members().size() > max_processes) {
        return Fault{fmt::format("had more than {} processes", max_processes)};
    }
    const std::int64_t limit = memory_mib * mebibyte;
    return usage.memory_bytes > limit &&
                   (tree.members().size() == 1 || tree.proportional_memory_bytes() > limit)
               ? std::optional(too_much_memory(memory_mib))
               : std::nullopt;
}

struct Program::Turn {
    IsAnswer is_answer = nullptr;  // null while no question is open
    Instant began = SteadyClock::now();
    Duration waited{};  // time spent waiting for a core, as far as is known
    std::int64_t bytes_printed = 0;
    std::string last_line;
    std::optional<std::string> answer;
    std::optional<Instant> seemed_done_at;
    std::int64_t bytes_by_then = 0;

    Instant earliest_end(const TimeLimit& limit) const {
        return std::min(began + waited + limit.for_move + limit.for_starting, limit.on_server);
    }
};

Expected<std::string, Fault> Program::ask(std::string_view question, const TimeLimit& limit,
                                          IsAnswer is_answer) {
    const Duration excused = is_started() ? Duration() : usual_start;
    Process& process = wake();
    if (!process.write(question)) {
        return Fault{"doesn't read its input"};
    }
    Turn turn{is_answer};
    const Totals before = totals_;
    auto fault = await_answer(process, turn, limit);
    fault = fault ? fault : await_next_read(process, turn, limit);
    totals_.elapsed +=
        std::max(turn.seemed_done_at.value_or(SteadyClock::now()) - turn.began - excused, Duration());
    totals_ = fault && fault->is_timeout ? before : totals_;
    answers_ += fault ? 0 : 1;
    if (fault) {
        flush_lines();
        return std::move(*fault);
    }
    return turn.answer.value_or("");
}

Duration Program::time_used() const {
    return std::max(totals_.elapsed - totals_.waited, totals_.elapsed / longest_stretch);
}

void Program::count_waits(const Usage& usage) {
    const Duration own = own_wait_for_cpu();
    totals_.waited +=
        std::max(usage.waiting_for_cpu - std::exchange(waits_counted_, usage.waiting_for_cpu), Duration()) +
        own - std::exchange(own_waits_counted_, own);
}

// A program that polls, as Node.js does, is watched a moment longer in its first turns. If it prints during
// that moment, it is watched in every turn.
bool Program::is_done(Process& process, Turn& turn) {
    constexpr int turns_to_watch = 3;
    const auto awaits = process.status() ? ProcessTree::Awaits::yes : process.tree().awaits_input();
    if (awaits != ProcessTree::Awaits::probably) {
        return awaits == ProcessTree::Awaits::yes || (!reads_promptly_ && !process.tree().usage().is_running);
    }
    const Instant now = SteadyClock::now();
    if (!turn.seemed_done_at) {
        listen(process, turn, now);
        turn.seemed_done_at = now;
        turn.bytes_by_then = turn.bytes_printed;
    }
    const bool has_printed = turn.bytes_printed > turn.bytes_by_then;
    prints_late_ = prints_late_ || has_printed;
    return has_printed || now >= turn.seemed_done_at.value_or(now) + time_to_settle ||
           (answers_ >= turns_to_watch && !prints_late_);
}

std::optional<Fault> Program::await_answer(Process& process, Turn& turn, const TimeLimit& limit) {
    const auto next_look = [&](Instant now) {
        return std::clamp<Instant>(turn.earliest_end(limit), now + 1ms, now + between_looks);
    };
    for (Instant look_at = next_look(turn.began); !turn.answer;) {
        listen(process, turn, look_at);
        const Instant now = SteadyClock::now();
        // If the client was suspended, the program may have been waiting for us to read.
        if (now - look_at > longest_oversight) {
            turn.began += now - look_at;
            look_at = next_look(now);
        }
        if (!turn.answer && (process.status() || now >= look_at)) {
            limit.check_in();
            if (auto fault = fault_of(process, turn, limit)) {
                return fault;
            }
            look_at = next_look(now);
        }
    }
    return std::nullopt;
}

// Whatever the program prints before it reads again, such as a repeated move, belongs to this turn. A program
// that doesn't read again within the turn's time gets only a moment in later turns.
std::optional<Fault> Program::await_next_read(Process& process, Turn& turn, const TimeLimit& limit) {
    const Instant until = std::max(SteadyClock::now() + (2 * time_to_settle),
                                   reads_promptly_ ? turn.earliest_end(limit) : turn.began);
    ProcessTree& tree = process.tree();
    for (Duration pause = 10us;; pause = std::min<Duration>(2 * pause, 2ms)) {
        const bool has_finished = is_done(process, turn);
        const Instant now = SteadyClock::now();
        const bool is_late = !has_finished && now >= until;
        const bool freezes = (has_finished || is_late) && between_ == BetweenQuestions::frozen;
        reads_promptly_ = reads_promptly_ && !is_late;
        if (freezes) {
            tree.freeze();
        }
        if (freezes || now - measured_at_ >= between_looks) {
            limit.check_in();
            if (auto fault = measure(process)) {
                return fault;
            }
        }
        if (has_finished || is_late) {
            return std::nullopt;
        }
        listen(process, turn, now + pause);
    }
}

std::optional<Fault> Program::measure(Process& process) {
    measured_at_ = SteadyClock::now();
    process.tree().refresh();
    used_ = process.tree().usage();
    count_waits(used_);
    return validate_size(process.tree(), used_, memory_mib_);
}

std::optional<int> Program::status_before_question() const {
    return process_ && process_->has_unread_input() ? process_->status() : std::nullopt;
}

void Program::stop(std::string_view last_words) {
    if (process_ && !last_words.empty() && process_->write(last_words)) {
        process_->tree().resume();
        Turn ending;
        while (!process_->status() && SteadyClock::now() < ending.began + time_to_end) {
            listen(*process_, ending, ending.began + time_to_end);
        }
    }
    process_.reset();
    flush_lines();
}

Process& Program::wake() {
    if (!process_) {
        used_ = {};
        waits_counted_ = {};
        return process_.emplace(launch_);
    }
    constexpr int reads_of_a_full_pipe = 64;
    Turn between_turns;  // output since the last answer doesn't answer this question
    for (int reads = 0; reads < reads_of_a_full_pipe; ++reads) {
        const std::int64_t before = between_turns.bytes_printed;
        listen(*process_, between_turns, between_turns.began);
        if (between_turns.bytes_printed == before) {
            break;
        }
    }
    flush_lines();
    if (between_ == BetweenQuestions::frozen) {
        process_->tree().resume();
    }
    return *process_;
}

void Program::listen(Process& process, Turn& turn, Instant deadline) {
    const auto take = [&](std::string_view bytes) {
        const std::string line = *decode_text(bytes, "UTF-8");
        const bool is_answer = turn.is_answer != nullptr && turn.is_answer(line);
        if (is_answer && !turn.answer) {
            turn.answer = line;
        } else {
            surplus_answers_ += is_answer ? 1 : 0;
            turn.last_line = line;
            log_.add_line(line);
        }
    };
    const Process::Output output = process.read(deadline);
    turn.bytes_printed += std::ssize(output.standard) + std::ssize(output.errors);
    errors_.feed(output.errors, [this](std::string_view line) { log_.add_line(line); });
    output_.feed(output.standard, take);
    if (process.status()) {
        output_.flush(take);
    }
}

std::optional<Fault> Program::fault_of(Process& process, Turn& turn, const TimeLimit& limit) {
    if (const auto& status = process.status()) {
        return Fault{end_text(*status) + (*status == 0 ? ", and printed no move" : "")};
    }
    if (turn.bytes_printed > max_output_mib * mebibyte) {
        return Fault{fmt::format("printed more than {} MiB of output, and no move", max_output_mib)};
    }
    const Instant now = SteadyClock::now();
    process.tree().refresh();
    const Usage usage = process.tree().usage();
    count_waits(usage);
    if (process.tree().anonymous_file_bytes() > memory_mib_ * mebibyte) {
        return too_much_memory(memory_mib_);
    }
    if (auto error = validate_size(process.tree(), usage, memory_mib_)) {
        return error;
    }
    const Duration taken = own_time(now - turn.began, used_, usage);
    turn.waited = now - turn.began - taken;
    if (const auto allowed = limit.for_move + limit.for_starting; taken >= allowed) {
        return Fault{fmt::format("ran out of time: took more than {} ms{}", allowed.count(),
                                 why_no_answer(process, turn, usage)),
                     true};
    }
    return now >= limit.on_server
               ? std::optional(Fault{
                     "ran out of time on the match's clock" + why_no_answer(process, turn, usage), true})
               : std::nullopt;
}

std::string Program::why_no_answer(const Process& process, const Turn& turn, const Usage& usage) const {
    if (turn.bytes_printed > mebibyte) {
        return ", and printed more than 1 MiB of output";
    }
    if (process.has_unread_input()) {
        return ", and never read its input";
    }
    if (!output_.unfinished().empty()) {
        return ", and printed " + excerpt(output_.unfinished()) + " with no end of line, as a prompt does";
    }
    if (!turn.last_line.empty()) {
        return "; its last line, " + excerpt(turn.last_line) + ", is no move";
    }
    return usage.is_running ? "" : ", and was waiting: does it read just one line, and flush its move?";
}

void Program::flush_lines() {
    for (LineCutter* stream : {&output_, &errors_}) {
        stream->flush([this](std::string_view line) { log_.add_line(line); });
    }
}

}  // namespace ttt::client
