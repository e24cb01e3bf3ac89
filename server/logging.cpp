#include "server/logging.hpp"

#include <poll.h>
#include <unistd.h>

#include <climits>
#include <spdlog/async.h>
#include <spdlog/sinks/base_sink.h>

namespace ttt {
namespace {

constexpr std::size_t max_queued_lines = 512;

// Drops a line that standard error has no room for, so that a pipe which nobody reads can't keep the
// server from stopping.
class StandardErrorSink final : public spdlog::sinks::base_sink<spdlog::details::null_mutex> {
    void sink_it_(const spdlog::details::log_msg& message) override {
        constexpr int patience_ms = 200;
        pollfd output{STDERR_FILENO, POLLOUT, 0};
        stalled_ = ::poll(&output, 1, stalled_ ? 0 : patience_ms) <= 0;
        if (!stalled_) {
            spdlog::memory_buf_t line;
            formatter_->format(message, line);
            std::ignore = ::write(STDERR_FILENO, line.data(), std::min<std::size_t>(line.size(), PIPE_BUF));
        }
    }

    void flush_() override {}

    bool stalled_ = false;
};

}  // namespace

Logging::Logging() {
    spdlog::init_thread_pool(max_queued_lines, 1);
    spdlog::set_default_logger(spdlog::create_async_nb<StandardErrorSink>("ttt"));
    spdlog::set_pattern("%Y-%m-%d %H:%M:%S.%e %l: %v");
}

Logging::~Logging() {
    spdlog::shutdown();
}

// Names are safe to log: their rule admits no control character.
void EventLog::committed(const Transaction& transaction, const std::vector<SignInResult>& results) {
    for (const Record& record : transaction.records) {
        if (const auto* began = std::get_if<MatchBegan>(&record)) {
            events_.write("match {} began: {} against {}", began->setup.key, began->setup.players[0].text,
                          began->setup.players[1].text);
        } else if (const auto* ended = std::get_if<MatchEnded>(&record)) {
            const auto& [winner, reason] = ended->outcome;
            events_.write("match {} ended ({}): {} won", ended->match, name_of(reason),
                          winner ? name_of(*winner) : "nobody");
        }
    }
    for (const SignInResult& result : results) {
        if (result.verdict == SignInResult::Verdict::wrong_token) {
            wrong_tokens_.write("refused a wrong token for {}", result.name.text);
        } else if (result.verdict != SignInResult::Verdict::unregistered) {
            events_.write("{} signed in", result.name.text);
        }
    }
}

}  // namespace ttt
