#include "server/app/server.hpp"

#include "common/text.hpp"
#include "server/app/announce.hpp"
#include "server/app/jobs/job_runner.hpp"
#include "server/app/network.hpp"
#include "server/app/signals.hpp"
#include "server/app/writer.hpp"
#include "server/storage/open.hpp"

namespace ttt {
namespace {

// Only the wiring: it hands each kind of the core's work to the part that does it.
class Server {
public:
    Server(const ServerOptions& options, Backend& backend, const Recovery& recovery)
        : signals_(
              loop_, [this] { stop(); }, [this, &options] { reload(options.invite_file); }),
          driver_(loop_, options.policy, recovery, [this](Work work) { do_work(std::move(work)); }),
          metrics_(open_metrics(options.metrics)),
          network_(loop_, options.net, Greeting{.server = recovery.server_id, .features = all_features()},
                   driver_, *metrics_),
          writer_(loop_, backend, driver_, *metrics_),
          jobs_(backend, driver_, *metrics_) {
        spdlog::info("using {}; matches between people to resume: {}", printable(options.database.string()),
                     recovery.remote_matches.size());
        Address bound = network_.listener().address();
        bound.tls = !options.net.tls_certificate.empty();
        announce({bound, metrics_->address(), network_.listener().proxy_address()}, options.public_address);
    }

    void run() { loop_.run(); }

private:
    void do_work(Work work) {
        metrics_->set_live_matches(driver_.core().live_matches());
        if (work.transaction) {
            writer_.commit(std::move(*work.transaction));
        }
        jobs_.run(work);
        network_.deliver(work);
    }

    void reload(const std::string& invite_file) {
        network_.listener().reload_tls();
        if (invite_file.empty()) {
            return;
        }
        if (const auto phrase = read_invite(invite_file)) {
            driver_.tell([&](Core& core) { core.set_invite(*phrase); });
            spdlog::info("read the settings again: new names need {} invite phrase",
                         phrase->empty() ? "no" : "the");
        } else {
            spdlog::warn("kept the old invite phrase: {}", printable(phrase.error().message));
        }
    }

    void stop() {
        if (!driver_.is_stopping()) {
            spdlog::info("stopping; matches in progress will go on after a restart");
            driver_.stop([this] { network_.listener().shut_down(); });
        }
    }

    // The health check goes by way of the event loop, so that a stalled loop fails it too.
    std::unique_ptr<Metrics> open_metrics(const MetricsOptions& options) {
        if (!options.port) {
            return std::make_unique<Metrics>();
        }
        return serve_metrics({options.host, *options.port}, [this] {
            const auto checked = std::make_shared<std::promise<void>>();
            auto result = checked->get_future();
            asio::post(loop_, [this, checked] { writer_.check_health(checked); });
            return result;
        });
    }

    asio::io_context loop_{1};
    Signals signals_;
    CoreDriver driver_;
    std::unique_ptr<Metrics> metrics_;
    Network network_;

    // Last, so that their threads are joined before anything that they use is destroyed.
    Writer writer_;
    JobRunner jobs_;
};

}  // namespace

void serve(const ServerOptions& options) {
    const Logging logging(options.log);
    const std::unique_ptr<Backend> backend = open_backend(options.database, Role::server, warn_of_storage);
    Server server(options, *backend, backend->recover());
    server.run();
}

}  // namespace ttt
