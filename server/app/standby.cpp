#include "server/app/standby.hpp"

#include <spdlog/spdlog.h>

#include "common/text.hpp"
#include "server/app/logging.hpp"
#include "server/app/ports.hpp"

namespace ttt::server {
namespace {

constexpr std::chrono::milliseconds time_between_tries{100};

// The pause gives another standby the first chance to lead, and spares a database that is in trouble.
constexpr std::chrono::milliseconds pause_after_trouble{500};

}  // namespace

Standby::Standby(const std::string& database, const Metrics& metrics)
    : candidate_(candidate_for(database, warn_of_storage)),
      metrics_(metrics),
      signals_(loop_, SIGINT, SIGTERM) {
    signals_.async_wait([this](asio::error_code, int) { is_told_to_stop_ = true; });
}

std::unique_ptr<LeadingBackend> Standby::await_lead() {
    for (loop_.poll(); !is_told_to_stop_; loop_.poll()) {
        try {
            if (auto backend = candidate_->try_to_lead()) {
                reason_.reset();
                return backend;
            }
            stand_by("another server leads");
            loop_.run_for(time_between_tries);
        } catch (const Unavailable& trouble) {
            stand_by(trouble.what());
            loop_.run_for(pause_after_trouble);
        }
    }
    return nullptr;
}

void Standby::lost_lead(const std::string& cause) {
    if (loop_.poll(); !is_told_to_stop_) {
        spdlog::warn("no longer leading: {}", printable(cause));
        reason_ = cause;
        print_standing_by(metrics_.address());
        loop_.run_for(pause_after_trouble);
    }
}

void Standby::stand_by(const std::string& reason) {
    if (!reason_) {
        print_standing_by(metrics_.address());
    }
    if (std::exchange(reason_, reason) != reason) {
        warn_of_storage("standing by: " + reason);
    }
}

}  // namespace ttt::server
