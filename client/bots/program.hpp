#pragma once

#include <functional>
#include <optional>

#include "client/bots/bot_log.hpp"
#include "client/bots/process/process.hpp"
#include "common/error.hpp"
#include "common/line_cutter.hpp"

namespace ttt::client {

// Called now and then during a wait, which it may end by throwing.
using CheckIn = std::function<void()>;

struct TimeLimit {
    std::chrono::milliseconds for_move{};
    std::chrono::milliseconds for_starting{};  // added to the time for the move
    Instant on_server = never;                 // the server's deadline, which overrides the other limits
    CheckIn check_in = [] {};
};

// What a program did wrong, in words that follow its name.
struct Fault {
    std::string message;
    bool is_timeout = false;
};

// The tree must be freshly refreshed, and `usage` must come from that tree.
std::optional<Fault> validate_size(const ProcessTree& tree, const Usage& usage, int memory_mib);

// A program is frozen between questions, so that it takes no CPU time from other bots, unless the next
// question comes at once.
enum class BetweenQuestions : std::uint8_t { frozen, awake };

// Puts questions to a program that can't be trusted to answer.
class Program {
public:
    Program(Launch launch, int memory_mib, BotLog& log, BetweenQuestions between)
        : launch_(std::move(launch)), memory_mib_(memory_mib), log_(log), between_(between) {}

    int memory_mib() const { return memory_mib_; }
    bool is_started() const { return process_.has_value(); }

    // The total time of all questions, without timeouts, the program's and our waits for a core, and the
    // usual cost of each start. One thread must ask all the questions.
    Duration time_used() const;

    using IsAnswer = bool (*)(std::string_view line);

    // Returns the first line of standard output that is an answer. Starts the program if need be.
    Expected<std::string, Fault> ask(std::string_view question, const TimeLimit& limit, IsAnswer is_answer);

    // Counts the lines that would have been answers, had they come first in their turn.
    std::int64_t surplus_answers() const { return surplus_answers_; }

    // The wait status, if the program has ended and left the last question unread.
    std::optional<int> status_before_question() const;

    // If `last_words` are given, the program gets a moment to act on them.
    void stop(std::string_view last_words = {});

private:
    struct Turn;

    Process& wake();
    std::optional<Fault> await_answer(Process& process, Turn& turn, const TimeLimit& limit);
    std::optional<Fault> await_next_read(Process& process, Turn& turn, const TimeLimit& limit);
    bool is_done(Process& process, Turn& turn);
    std::optional<Fault> measure(Process& process);
    void count_waits(const Usage& usage);
    void listen(Process& process, Turn& turn, Instant deadline);
    std::optional<Fault> fault_of(Process& process, Turn& turn, const TimeLimit& limit);
    std::string why_no_answer(const Process& process, const Turn& turn, const Usage& usage) const;
    void flush_lines();

    Launch launch_;
    int memory_mib_;
    BotLog& log_;
    BetweenQuestions between_;
    std::optional<Process> process_;
    LineCutter output_;
    LineCutter errors_;
    Usage used_;  // the usage before this turn
    Instant measured_at_;

    struct Totals {
        Duration elapsed{};
        Duration waited{};
    };

    Totals totals_;
    Duration waits_counted_{};  // this process's waits for a core that are already counted
    Duration own_waits_counted_ = own_wait_for_cpu();
    int answers_ = 0;
    std::int64_t surplus_answers_ = 0;
    bool prints_late_ = false;  // the program has printed after it seemed to wait for input
    bool reads_promptly_ = true;
};

}  // namespace ttt::client
