#include "server/app/server.hpp"

#include <malloc.h>

#include "common/text.hpp"
#include "server/app/jobs/job_runner.hpp"
#include "server/app/network.hpp"
#include "server/app/ports.hpp"
#include "server/app/signals.hpp"
#include "server/app/standby.hpp"
#include "server/app/writer.hpp"

namespace ttt::server {
namespace {

constexpr std::chrono::milliseconds longest_wait_for_commit{1};

// Left to itself, glibc raises these limits to fit the largest block so far, and then keeps the memory of one
// huge batch for good.
void give_large_blocks_back() {
#ifdef __GLIBC__
    constexpr int large_block = 512 * 1024;
    ::mallopt(M_MMAP_THRESHOLD, large_block);
    ::mallopt(M_TRIM_THRESHOLD, 2 * large_block);
#endif
}

Policy policy_for(const ServerOptions& options, const LeadingBackend& backend) {
    Policy policy = options.policy;
    policy.time_to_notice = backend.time_to_notice();
    return policy;
}

// A new key is on disk before any client sees it, since clients would refuse a different key later.
std::string stored_or_new_key(Backend& backend, const Recovery& recovery) {
    if (!recovery.tls_key.empty()) {
        return recovery.tls_key;
    }
    std::string pem = ServerKey::make();
    backend.commit({.records = {KeyMade{pem}}});
    return pem;
}

// One turn as the leader, and only the wiring: it hands each kind of the core's work to the part that does
// it. Whatever must carry over to the next turn is written to the options.
class Server {
public:
    Server(ServerOptions& options, LeadingBackend& backend, const Recovery& recovery, Metrics& metrics)
        : options_(options),
          backend_(backend),
          metrics_(metrics),
          key_(stored_or_new_key(backend, recovery)),
          signals_(
              loop_, [this] { stop(); }, [this] { reload(); }),
          driver_(loop_, policy_for(options, backend), recovery,
                  [this](Work work) { do_work(std::move(work)); }),
          network_(loop_, options.net, key_, greeting_from(recovery.server_id), driver_, metrics_),
          writer_(loop_, backend, driver_, metrics_),
          jobs_(backend, driver_, metrics_) {
        spdlog::info("using {}; matches to resume: {}", printable(shown_name(options.database)),
                     recovery.remote_matches.size());
        say_who_may_join();
        spdlog::info("the server's key is {}", key_.fingerprint());
        Address bound = network_.listener().address();
        bound.tls = !options.net.tls_certificate.empty();
        const std::optional<Address> proxy = network_.listener().proxy_address();
        options_.net.port = bound.port;
        options_.net.proxy_port = proxy ? std::optional(proxy->port) : std::nullopt;
        metrics_.began_leading([this] { return check_health(); });
        print_ports({bound, metrics_.address(), proxy}, options.public_address);
    }
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    // Giving up the lead ends any wait for the database on the other threads.
    ~Server() {
        metrics_.stopped_leading();
        backend_.hand_over();
    }

    // The core's replies all wait for the commit that is under way. So a loop with nothing to do waits for it
    // too, and then takes the requests together, rather than be woken for each.
    void run() {
        while (loop_.run_one() > 0) {
            loop_.poll();
            writer_.await_commit(longest_wait_for_commit);
        }
    }

private:
    // After a freeze, what is in memory may be out of date. So nothing is told until the lead is certain.
    void do_work(Work work) {
        if (!has_handed_over_) {
            backend_.confirm_lead();
        }
        metrics_.set_live_matches(driver_.core().live_matches());
        if (work.transaction) {
            writer_.commit(std::move(*work.transaction));
        }
        for (const std::string& warning : work.warnings) {
            warnings_.write("{}", warning);
        }
        jobs_.run(work);
        network_.deliver(work);
    }

    void say_who_may_join() const {
        if (!driver_.core().wants_invite()) {
            spdlog::info(
                "anyone who reaches this server may join, and read its stats; --invite PHRASE closes it");
        } else {
            spdlog::info("only those with the invite phrase may join, or read anything{}",
                         options_.policy.invite.empty()
                             ? ". It is the last one that was given; --no-invite opens the server"
                             : "");
        }
    }

    void reload() {
        network_.listener().reload_tls();
        if (options_.settings_file.empty()) {
            return;
        }
        if (const auto policy = read_policy_again(options_)) {
            options_.policy.invite = policy->invite;
            options_.policy.has_no_invite = policy->has_no_invite;
            if (policy->has_no_invite || !policy->invite.empty()) {
                driver_.tell([&](Core& core) { core.set_invite(policy->invite); });
            }
            spdlog::info("read the settings again");
            say_who_may_join();
        } else {
            spdlog::warn("kept the old invite phrase: {}", printable(policy.error().message));
        }
    }

    void stop() {
        if (!driver_.is_stopping()) {
            spdlog::info("stopping; matches in progress will go on after a restart");
            driver_.stop([this] {
                network_.listener().shut_down();
                has_handed_over_ = true;
                backend_.hand_over();
            });
        }
    }

    // The check goes by way of the event loop, so that a stalled loop fails it too.
    std::future<void> check_health() {
        const auto checked = std::make_shared<std::promise<void>>();
        auto result = checked->get_future();
        asio::post(loop_, [this, checked] {
            driver_.is_stopping()
                ? checked->set_exception(std::make_exception_ptr(std::runtime_error("stopping")))
                : writer_.check_health(checked);
        });
        return result;
    }

    ServerOptions& options_;
    LeadingBackend& backend_;
    Metrics& metrics_;
    ServerKey key_;
    bool has_handed_over_ = false;
    QuietLog warnings_{spdlog::level::warn, {10, std::chrono::seconds(10)}};
    asio::io_context loop_{ASIO_CONCURRENCY_HINT_UNSAFE_IO};  // other threads only post to it
    Signals signals_;
    CoreDriver driver_;
    Network network_;

    // Declared last, so that their threads are joined before anything that they use is destroyed.
    Writer writer_;
    JobRunner jobs_;
};

}  // namespace

void serve(ServerOptions options) {
    give_large_blocks_back();
    const Logging logging(options.log);
    const std::unique_ptr<Metrics> metrics =
        options.metrics.port ? serve_metrics({options.metrics.host, *options.metrics.port})
                             : std::make_unique<Metrics>();
    std::optional<ReservedPorts> reserved;
    if (is_postgres(options.database)) {
        reserved.emplace(options.net);
    }
    Standby standby(options.database, *metrics);
    while (std::unique_ptr<LeadingBackend> backend = standby.await_lead()) {
        try {
            reserved.reset();
            Server(options, *backend, backend->recover(), *metrics).run();
            return;
        } catch (const Unavailable& loss) {
            backend.reset();
            reserved.emplace(options.net);
            standby.lost_lead(loss.what());
        }
    }
}

}  // namespace ttt::server
