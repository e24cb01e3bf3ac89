#pragma once

#include <vector>

#include "server/app/log_options.hpp"
#include "server/core/backend.hpp"
#include "server/net/quiet_log.hpp"

namespace ttt::server {

// Sends the log to standard error from a thread of its own, for as long as it lives. If nobody reads
// there, lines are dropped and the game goes on.
class Logging {
public:
    explicit Logging(const LogOptions& options);
    Logging(const Logging&) = delete;
    Logging& operator=(const Logging&) = delete;
    ~Logging();
};

// Logs a storage failure that the server survives. Any thread may call it.
void warn_of_storage(const std::string& trouble);

// Logs sign-ins, matches and new tournaments for the operator.
class EventLog {
public:
    void committed(const Transaction& transaction, const std::vector<SignInResult>& results);

private:
    QuietLog events_{spdlog::level::info, {200, std::chrono::seconds(1)}};
    QuietLog wrong_tokens_{spdlog::level::warn, {10, std::chrono::seconds(10)}};
};

}  // namespace ttt::server
