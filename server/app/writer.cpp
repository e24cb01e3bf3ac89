#include "server/app/writer.hpp"

#include <asio/packaged_task.hpp>

#include "common/text.hpp"

namespace ttt::server {
namespace {

constexpr std::chrono::seconds poll_interval{1};

}  // namespace

Writer::Writer(asio::io_context& loop, Backend& backend, CoreDriver& driver, Metrics& metrics)
    : backend_(backend), driver_(driver), metrics_(metrics), poll_timer_(loop) {
    poll_host_changes();
}

void Writer::commit(Transaction transaction) {
    auto task = [this, transaction = std::move(transaction)] {
        const Instant began = SteadyClock::now();
        auto results = backend_.commit(transaction);
        metrics_.committed(transaction, SteadyClock::now() - began);
        event_log_.committed(transaction, results);
        return [this, results = std::move(results)] { driver_.committed(results); };
    };
    commit_ = asio::post(thread_, std::packaged_task<void()>(driver_.with_result_on_loop(std::move(task))));
}

void Writer::await_commit(Duration limit) {
    if (commit_.valid() && commit_.wait_for(limit) == std::future_status::ready) {
        commit_.get();
    }
}

void Writer::check_health(const std::shared_ptr<std::promise<void>>& checked) {
    asio::post(thread_, [this, checked] {
        try {
            backend_.check_health();
            checked->set_value();
        } catch (...) {
            checked->set_exception(std::current_exception());
        }
    });
}

// Polls on the writer's thread, so that host changes and sign-ins are seen in the order in which they were
// stored.
void Writer::poll_host_changes() {
    auto task = [this] {
        return [this, changes = backend_.poll_host_changes()] {
            if (changes) {
                enforce(*changes);
            }
            poll_timer_.expires_after(poll_interval);
            poll_timer_.async_wait([this](asio::error_code) { poll_host_changes(); });
        };
    };
    asio::post(thread_, driver_.with_result_on_loop(task));
}

void Writer::enforce(const HostChanges& changes) {
    driver_.tell([&](Core& core) { core.host_changed(changes); });
    for (const std::string& text : changes.announcements) {
        spdlog::info("announced: {}", text);
    }
    for (const Name& player : changes.bans) {
        driver_.tell([&](Core& core) {
            if (core.banned(player)) {
                spdlog::info("put {} out: the name is banned", printable(player.text));
            }
        });
    }
    for (const HostChanges::TokenReset& reset : changes.token_resets) {
        driver_.tell([&](Core& core) {
            if (core.token_reset(reset)) {
                spdlog::info("put {} out: the token was reset", printable(reset.player.text));
            }
        });
    }
}

}  // namespace ttt::server
