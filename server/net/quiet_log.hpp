#pragma once

#include <cstdint>
#include <utility>

#include <spdlog/spdlog.h>

#include "common/token_bucket.hpp"

namespace ttt::server {

// A log for events that clients can cause at will. Past its rate it only counts them.
class QuietLog {
public:
    QuietLog(spdlog::level::level_enum level, Rate rate) : level_(level), bucket_(rate) {}

    template <class... Arguments>
    void write(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        if (!bucket_.try_spend(SteadyClock::now())) {
            ++left_out_;
            return;
        }
        if (left_out_ > 0) {
            spdlog::log(level_, "{} more lines like these were left out", std::exchange(left_out_, 0));
        }
        spdlog::log(level_, format, std::forward<Arguments>(arguments)...);
    }

private:
    spdlog::level::level_enum level_;
    TokenBucket bucket_;
    std::int64_t left_out_ = 0;
};

}  // namespace ttt::server
