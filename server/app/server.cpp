#include "server/app/server.hpp"

#include <csignal>
#include <utility>

#include <asio/post.hpp>
#include <asio/signal_set.hpp>
#include <asio/thread_pool.hpp>

#include "common/system/crypto.hpp"
#include "common/text.hpp"
#include "server/ai/computer.hpp"
#include "server/app/announce.hpp"
#include "server/app/logging.hpp"
#include "server/app/metrics.hpp"
#include "server/app/replay.hpp"
#include "server/app/worker_pool.hpp"
#include "server/core/core.hpp"
#include "server/net/listener.hpp"
#include "server/storage/sqlite/sqlite_store.hpp"

namespace ttt {
namespace {

using StopAt = std::atomic<Instant>;

constexpr std::chrono::seconds ban_poll_interval{1};

class SystemClock final : public Clock {
public:
    Instant now() const override { return SteadyClock::now(); }
    std::int64_t unix_seconds() const override { return std::time(nullptr); }
};

// One core is left for the event loop and the disk.
int search_workers() {
    return std::clamp(static_cast<int>(std::thread::hardware_concurrency()) - 1, 1, 4);
}

// Joins the core to the sockets, the disk and the computer. The core is touched on the event loop's
// thread alone: other threads are handed values, and post values back.
class Server final : private Listener::Handler {
public:
    explicit Server(const ServerOptions& options) : Server(options, open_sqlite_store(options.database)) {}

    void run() {
        await_signal();
        poll_bans();
        schedule_work();
        loop_.run();
    }

private:
    Server(const ServerOptions& options, std::unique_ptr<Store>&& store)
        : Server(options, store->recover(), std::move(store)) {}

    Server(const ServerOptions& options, const Recovery& recovery, std::unique_ptr<Store>&& store)
        : store_(std::move(store)),
          reader_(open_sqlite_reader(options.database)),
          core_(options.policy, clock_, random_, recovery),
          listener_(loop_, options.net, Greeting{.server = recovery.server_id}, *this),
          metrics_(open_metrics(options.metrics)) {
        spdlog::info("using {}, with {} matches between people to resume",
                     printable(options.database.string()), recovery.remote_matches.size());
        const auto endpoint = listener_.endpoint();
        announce({endpoint.address().to_string(), endpoint.port(), !options.net.tls_certificate.empty()},
                 options.public_address, metrics_->address());
    }

    // The check goes by way of the event loop, so that a stalled loop fails it too.
    std::unique_ptr<Metrics> open_metrics(const MetricsOptions& options) {
        if (!options.port) {
            return std::make_unique<Metrics>();
        }
        return serve_metrics({options.host, *options.port}, [this] {
            const auto check =
                std::make_shared<std::packaged_task<void()>>([this] { store_->check_health(); });
            auto checked = check->get_future();
            asio::post(loop_, [this, check] { asio::post(writer_thread_, [check] { (*check)(); }); });
            return checked;
        });
    }

    void connected(ConnectionId connection, const std::string& address) override {
        metrics_->connected();
        tell_core([&] { core_.connected(connection, address); });
    }

    void requested(ConnectionId connection, const Request& request) override {
        metrics_->requested(connection, request);
        tell_core([&] { core_.requested(connection, request); });
    }

    void refused(ErrorCode code) override { metrics_->refused(code); }

    void disconnected(ConnectionId connection) override {
        metrics_->disconnected(connection);
        tell_core([&] { core_.disconnected(connection); });
    }

    // A stopping server lets nothing new happen. It only finishes the commits that it owes.
    void tell_core(auto event) {
        if (!stopping_) {
            event();
            schedule_work();
        }
    }

    // Posted behind every handler that is ready, so that all their changes share one commit.
    void schedule_work() {
        if (!std::exchange(work_scheduled_, true)) {
            asio::post(loop_, [this] {
                work_scheduled_ = false;
                do_work(core_.take_work());
            });
        }
    }

    void do_work(Work work) {
        metrics_->set_live_matches(core_.live_matches());
        if (work.transaction) {
            commit(std::move(*work.transaction));
        }
        for (const JobOwner owner : work.cancelled) {
            reader_thread_.cancel(owner);
            quick_thinker_.cancel(owner);
            deep_thinkers_.cancel(owner);
        }
        for (const SearchJob& job : work.searches) {
            search(job);
        }
        for (const ReviewJob& job : work.reviews) {
            review(job);
        }
        for (const QueryJob& job : work.queries) {
            query(job);
        }
        for (const Delivery& delivery : work.deliveries) {
            deliver(delivery);
        }
        listener_.flush();
        if (!stopping_) {
            await_deadline();
        } else if (core_.is_settled() && !std::exchange(said_goodbye_, true)) {
            listener_.shut_down();
        }
    }

    // Makes a task for another thread, whose result is a function to run back on the event loop.
    // An exception is thrown again there, and ends the server with nothing more told to anyone.
    auto and_back(auto task) {
        return [this, task = std::move(task)](const auto&... arguments) {
            try {
                asio::post(loop_, task(arguments...));
            } catch (...) {
                asio::post(loop_, [failure = std::current_exception()] { std::rethrow_exception(failure); });
            }
        };
    }

    auto answering(ConnectionId connection, Answer answer) {
        return [this, connection, answer = std::move(answer)] {
            tell_core([&] { core_.answered(connection, answer); });
        };
    }

    void commit(Transaction transaction) {
        auto task = [this, transaction = std::move(transaction)] {
            const Instant began = SteadyClock::now();
            auto results = store_->commit(transaction);
            metrics_->committed(transaction, SteadyClock::now() - began);
            event_log_.committed(transaction, results);
            return [this, results = std::move(results)] {
                core_.committed(results);
                schedule_work();
            };
        };
        asio::post(writer_thread_, and_back(std::move(task)));
    }

    // On the writer's thread, so that a ban and a sign-in are seen in the order in which they were stored.
    void poll_bans() {
        auto task = [this] { return [this, players = store_->poll_bans()] { enforce_bans(players); }; };
        asio::post(writer_thread_, and_back(task));
    }

    void enforce_bans(const std::vector<Name>& players) {
        for (const Name& player : players) {
            tell_core([&] {
                if (core_.banned(player)) {
                    spdlog::info("put {} out: the name is banned", player.text);
                }
            });
        }
        ban_timer_.expires_after(ban_poll_interval);
        ban_timer_.async_wait([this](asio::error_code) { poll_bans(); });
    }

    void query(const QueryJob& job) {
        auto task = [this, job](const StopAt&) {
            return answering(job.connection, answer_query(*reader_, job));
        };
        reader_thread_.start(job.connection, and_back(std::move(task)));
    }

    void search(const SearchJob& job) {
        auto task = [this, job](const StopAt& stop_at) {
            SeededRandom random(job.seed);
            Budget budget(stop_at);
            const Instant began = SteadyClock::now();
            const Position cell = choose_move(job.game, job.level, random, budget);
            metrics_->searched(SteadyClock::now() - began);
            return [this, job, cell] { tell_core([&] { core_.searched(job, cell); }); };
        };
        thinkers_for(job.game.settings().size, job.level).start(job.owner, and_back(task));
    }

    void review(const ReviewJob& job) {
        auto task = [this, job](const StopAt& stop_at) {
            Budget budget(stop_at);
            return answering(job.connection, reviewed_replay(job.subject, budget));
        };
        thinkers_for(job.subject.match.setup.settings.size, Level::hard)
            .start(job.connection, and_back(std::move(task)));
    }

    WorkerPool& thinkers_for(int size, Level level) {
        return level == Level::hard && size > Board::min_size ? deep_thinkers_ : quick_thinker_;
    }

    void deliver(const Delivery& delivery) {
        const std::string encoded = encode(delivery.message);
        if (const auto* error = std::get_if<Error>(&delivery.message)) {
            metrics_->refused(error->code);
        }
        if (delivery.reply_to) {
            metrics_->replied(*delivery.reply_to, delivery.message);
            listener_.reply(*delivery.reply_to, encoded);
        }
        for (const ConnectionId connection : delivery.push_to) {
            listener_.push(connection, encoded);
            if (delivery.then_close) {
                listener_.finish(connection);
            }
        }
        for (const ConnectionId watcher : delivery.watchers) {
            listener_.push_at_leisure(watcher, encoded);
        }
    }

    // The timer is only ever moved earlier. Waking for nothing is cheaper than setting it after each move.
    void await_deadline() {
        if (core_.next_deadline() >= timer_due_) {
            return;
        }
        timer_due_ = core_.next_deadline();
        timer_.expires_at(timer_due_);
        timer_.async_wait([this](asio::error_code cancelled) {
            if (!cancelled) {
                timer_due_ = never;
                tell_core([&] { core_.expire(); });
            }
        });
    }

    void await_signal() {
        signals_.async_wait([this](asio::error_code, int signal) {
            if (signal == SIGHUP) {
                listener_.reload_tls();
            } else if (!std::exchange(stopping_, true)) {
                spdlog::info("stopping; matches in progress will go on after a restart");
                schedule_work();
            }
            await_signal();
        });
    }

    std::unique_ptr<Store> store_;
    std::unique_ptr<StoreReader> reader_;
    EventLog event_log_;  // the writer thread's
    SystemClock clock_;
    SecureRandom random_;
    Core core_;

    asio::io_context loop_{1};
    asio::signal_set signals_{loop_, SIGINT, SIGTERM, SIGHUP};
    asio::steady_timer timer_{loop_};
    Instant timer_due_ = never;
    asio::steady_timer ban_timer_{loop_};
    Listener listener_;
    std::unique_ptr<Metrics> metrics_;
    bool work_scheduled_ = false;
    bool stopping_ = false;
    bool said_goodbye_ = false;

    // Last, so that they are joined before anything that they use is destroyed.
    asio::thread_pool writer_thread_{1};
    WorkerPool reader_thread_{1};
    WorkerPool quick_thinker_{1};  // so that a simple move never queues behind a long search
    WorkerPool deep_thinkers_{search_workers(), WorkerPool::Priority::background};
};

}  // namespace

void serve(const ServerOptions& options) {
    const Logging logging(options.log);
    Server(options).run();
}

}  // namespace ttt
