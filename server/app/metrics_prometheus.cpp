#include <mutex>
#include <unordered_map>

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include "common/text.hpp"
#include "server/app/metrics.hpp"
#include "server/net/http_server.hpp"

namespace ttt::server {
namespace {

using prometheus::Counter;
using prometheus::Family;
using prometheus::Gauge;
using prometheus::Histogram;

constexpr std::chrono::seconds health_patience{2};

double seconds_in(Duration duration) {
    return std::chrono::duration<double>(duration).count();
}

bool ends_with_a_move(Reason reason) {
    return !is_cut_short(reason) && reason != Reason::score;
}

class PrometheusMetrics final : public Metrics {
public:
    explicit PrometheusMetrics(const Address& address)
        : http_(address, [this](std::string_view path) { return page(path); }) {
        // A series that began at 1 would hide its first event from `rate`.
        for (int code = 0; code < static_cast<int>(ErrorCode::unknown); ++code) {
            refusals_of(static_cast<ErrorCode>(code));
        }
        for (int index = 0; index <= static_cast<int>(Reason::abort); ++index) {
            const auto reason = static_cast<Reason>(index);
            if (reason != Reason::score) {
                ended_by(games_, reason);
            }
            if (!ends_with_a_move(reason)) {
                ended_by(matches_, reason);
            }
        }
    }

    std::optional<Address> address() const override { return http_.address(); }

    void began_leading(const HealthCheck& check) override {
        const std::scoped_lock lock(check_mutex_);
        check_ = check;
        leading_.Set(1);
    }

    void stopped_leading() override {
        const std::scoped_lock lock(check_mutex_);
        check_ = nullptr;
        last_check_ = {};
        moves_asked_at_.clear();
        for (Gauge* gauge : {&leading_, &connections_, &live_matches_}) {
            gauge->Set(0);
        }
    }

    void connected() override { connections_.Increment(); }

    void requested(ConnectionId connection, const Request& request) override {
        if (request.is<request::Move>()) {
            moves_asked_at_[connection] = SteadyClock::now();
        }
    }

    void replied(ConnectionId connection, const Message& reply) override {
        const auto asked = moves_asked_at_.extract(connection);
        if (asked && reply.is<State>()) {
            move_seconds_.Observe(seconds_in(SteadyClock::now() - asked.mapped()));
        }
    }

    void disconnected(ConnectionId connection) override {
        connections_.Decrement();
        moves_asked_at_.erase(connection);
    }

    void refused(ErrorCode code) override { refusals_of(code).Increment(); }
    void set_live_matches(std::size_t count) override { live_matches_.Set(static_cast<double>(count)); }

    void committed(const Transaction& transaction, Duration taken) override {
        commit_seconds_.Observe(seconds_in(taken));
        for (const Record& record : transaction.records) {
            if (const auto* changed = std::get_if<RoundChanged>(&record)) {
                count(*changed);
            } else if (const auto* ended = std::get_if<MatchEnded>(&record)) {
                ended_by(matches_, ended->outcome.reason).Increment();
            }
        }
    }

    void searched(Duration taken) override { search_seconds_.Observe(seconds_in(taken)); }

private:
    void count(const RoundChanged& changed) {
        const Round& round = changed.round;
        if (changed.cause == RoundChanged::Cause::move) {
            moves_.Increment();
        }
        if (round.outcome) {
            ended_by(games_, round.outcome->reason).Increment();
        }
    }

    HttpServer::Response page(std::string_view path) {
        if (path == "/metrics") {
            return {200, prometheus::TextSerializer().Serialize(registry_.Collect()),
                    "text/plain; version=0.0.4; charset=utf-8"};
        }
        return path == "/healthz" ? health() : HttpServer::Response{404, "Try /metrics or /healthz.\n"};
    }

    // `checked` is kept until its failure has been read. Else only the library's own count would keep that
    // alive, which the thread sanitizer can't see.
    HttpServer::Response health() {
        std::shared_future<void> checked;
        try {
            checked = check_under_way();
            if (!checked.valid()) {
                return {503, "standing by\n"};
            }
            if (checked.wait_for(health_patience) != std::future_status::ready) {
                return {503, "storage doesn't answer\n"};
            }
            checked.get();
            return {200, "ok\n"};
        } catch (const std::exception& failure) {
            return {503, printable(failure.what()) + '\n'};
        }
    }

    // Requests share one check, so that checks can't pile up behind a stalled disk.
    std::shared_future<void> check_under_way() {
        const std::scoped_lock lock(check_mutex_);
        if (check_ &&
            (!last_check_.valid() || last_check_.wait_for(Duration::zero()) == std::future_status::ready)) {
            last_check_ = check_();
        }
        return last_check_;
    }

    Counter& refusals_of(ErrorCode code) { return refusals_.Add({{"code", std::string(name_of(code))}}); }

    static Counter& ended_by(Family<Counter>& results, Reason reason) {
        return results.Add({{"reason", std::string(name_of(reason))}});
    }

    Family<Counter>& counters(const std::string& name, const std::string& help) {
        return prometheus::BuildCounter().Name(name).Help(help).Register(registry_);
    }

    Gauge& gauge(const std::string& name, const std::string& help) {
        return prometheus::BuildGauge().Name(name).Help(help).Register(registry_).Add({});
    }

    Histogram& histogram(const std::string& name, const std::string& help) {
        const Histogram::BucketBoundaries seconds{0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025,
                                                  0.05,    0.1,    0.25,  0.5,    1,     2.5};
        return prometheus::BuildHistogram().Name(name).Help(help).Register(registry_).Add({}, seconds);
    }

    prometheus::Registry registry_;
    Gauge& leading_ = gauge("ttt_leading", "1 while this server leads, and 0 while it stands by.");
    Gauge& connections_ = gauge("ttt_connections", "Open connections to the game's port.");
    Gauge& live_matches_ = gauge("ttt_live_matches", "Matches in progress, without those asleep on disk.");
    Counter& moves_ = counters("ttt_moves_total", "Moves stored, the computer's included.").Add({});
    Family<Counter>& games_ = counters("ttt_game_results_total", "Rounds that have ended, by reason.");
    Family<Counter>& matches_ = counters("ttt_match_results_total", "Matches that have ended, by reason.");
    Family<Counter>& refusals_ = counters("ttt_refusals_total", "Errors sent to clients, by code.");
    Histogram& commit_seconds_ = histogram("ttt_commit_seconds", "Time to put one transaction on disk.");
    Histogram& move_seconds_ =
        histogram("ttt_move_seconds", "Time from reading a move to its state being ready to send.");
    Histogram& search_seconds_ =
        histogram("ttt_search_seconds", "Time spent finding a computer's move or a hint.");
    std::unordered_map<ConnectionId, Instant> moves_asked_at_;

    HealthCheck check_;
    std::mutex check_mutex_;
    std::shared_future<void> last_check_;
    HttpServer http_;  // declared last, since its threads use the other members
};

}  // namespace

std::unique_ptr<Metrics> serve_metrics(const Address& address) {
    return std::make_unique<PrometheusMetrics>(address);
}

}  // namespace ttt::server
