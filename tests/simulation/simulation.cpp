#include "tests/simulation/simulation.hpp"

#include <algorithm>
#include <utility>

#include "server/core/core.hpp"
#include "tests/simulation/audit.hpp"
#include "tests/simulation/client.hpp"
#include "tests/simulation/fairness.hpp"
#include "tests/simulation/host.hpp"
#include "tests/simulation/observer.hpp"
#include "tests/simulation/pending_jobs.hpp"
#include "tests/simulation/tournaments.hpp"
#include "tests/support/fake_clock.hpp"
#include "tests/support/require.hpp"
#include "tests/support/rig.hpp"
#include "tests/support/test_database.hpp"

namespace ttt::server {
namespace {

using namespace std::chrono_literals;

constexpr int steps = 8000;
constexpr std::chrono::seconds grace = 20s;

class World {
public:
    World(const Scenario& scenario, Coverage& coverage)
        : scenario_(scenario),
          coverage_(coverage),
          random_(scenario.seed),
          disk_sloth_(1 + random_.below(8)) {
        // More clients than names, so that they take each other's over.
        for (const char* name : {"Ada", "Bo", "Cy", "Di", "ADA"}) {
            clients_.push_back({.name = name});
        }
        gossip_.has_tournaments = scenario.seed % 3 == 0;
        if (scenario.has_twin) {
            twin_.emplace();
        }
        start_server();
        write({.sign_ins = {{{}, *parse_name("Bo"), clients_[1].hello().token}}});  // before anyone guesses
        settle();
    }

    void run() {
        for (int step = 0; step < steps; ++step) {
            take_step();
            if (random_.below(2) == 0) {
                collect_work(random_.below(4) > 0);
            }
        }
        wind_down();
        require(core_->empty() && core_->next_deadline() == never, "something is left in memory");
        observer_.check_last_states();
        audit_final_totals(backend_);
        audit_records(backend_);
        audit_own_puzzles(backend_);
        audit_tournaments(backend_, coverage_);
        if (twin_) {
            audit_twin(backend_, twin_->server());
            host_.ban(clients_[random_.below(clients_.size())]);
            audit_twin(backend_, twin_->server());
        }
        coverage_.games += backend_.stats({}).value().games;
    }

private:
    void take_step() {
        SimulatedClient& client = clients_[random_.below(clients_.size())];
        // In half of the runs the faults are rarer, so that matches get further.
        const bool is_spared = scenario_.seed % 2 == 0 && random_.below(5) > 0;
        const auto roll = random_.below(is_spared ? 929 : 1000);
        if (is_spared && roll < 200) {
            hurry(client);
        } else if (roll < 350) {
            act(client);
        } else if (roll < 640) {
            client.receive_one(gossip_);
        } else if (roll < 650) {
            dawdle(client);
        } else if (roll < 850) {
            if (random_.below(disk_sloth_) == 0) {
                finish_commit();
            }
        } else if (roll < 900) {
            jobs_.finish_query(*core_);
        } else if (roll < 929) {
            jobs_.finish_other_than_queries(*core_);
        } else {
            disturb(client, roll);
        }
    }

    // The rarer steps: what the host does, and the faults.
    void disturb(SimulatedClient& client, std::size_t roll) {
        if (roll < 930) {
            random_.below(2) == 0 ? host_.reset_token(client)
                                  : host_.keep_order(client, gossip_, clock_.unix_seconds());
        } else if (roll < 932) {
            random_.below(3) == 0 && scenario_.seed % 5 < 2 ? host_.change_name() : host_.ban(client);
        } else if (roll < 942) {
            host_.unban(client);
        } else if (roll < 960) {
            poll_host_changes();
        } else if (roll < 975) {
            pass_time(random_.below(5) == 0 ? 25s : 1s);
        } else if (roll < 985) {
            stall(random_.below(4) == 0 ? 40s : 1s);
        } else if (roll < 998) {
            disconnect(client);
            if (roll < 987) {
                pry(client);
            }
        } else {
            crash();
            if (random_.below(2) == 0) {
                leave_alone();
            }
        }
    }

    // With the server keeping up.
    void pass_time(Duration duration) {
        const Instant end = clock_.now() + duration;
        while (clock_.now() < end) {
            for (collect_work(); committing_ || written_; collect_work()) {
                finish_commit();
            }
            const Duration step = std::clamp(core_->next_deadline(), clock_.now(), end) - clock_.now();
            clock_.advance(step);
            fairness_.time_passed(step);
            core_->expire(clock_.now());
        }
    }

    // Of the process, or of whatever commit is under way. The timer may go off before any input is read.
    void stall(Duration duration) {
        clock_.advance(duration);
        clock_.change_date(random_.below(2) == 0 ? 2h : -2h);
        fairness_.time_passed(100ms);
        if (random_.below(2) == 0) {
            core_->expire(clock_.now());
        }
    }

    // A match that has got far enough to be lost is rare, so its deadlines are sought out.
    void dawdle(const SimulatedClient& client) {
        const std::optional<State>& state = client.latest;
        if (!state || state->match_result || state->ply < 2 ||
            (client.is_in_local_match() && !state->ms_left)) {
            return;
        }
        for (int step = 0; step < 12; ++step) {
            random_.below(3) == 0 ? stall(15s) : pass_time(3s);
        }
    }

    void hurry(SimulatedClient& client) {
        settle();
        while (!client.inbox.empty()) {
            client.receive_one(gossip_);
        }
        act(client);
    }

    // On a closed server, a stranger who has come by a tournament's code looks around.
    void pry(SimulatedClient& client) {
        if (!is_closed() || !gossip_.tournament) {
            return;
        }
        connect(client);
        std::vector<Request> requests{request::Follow{gossip_.tournament->about.code, true},
                                      request::Stats{}};
        const auto& matches = backend_.matches();
        for (auto match = matches.rbegin(); match != matches.rend() && requests.size() < 6; ++match) {
            requests.emplace_back(request::Show{match->second.setup.id});
        }
        for (const Request& request : requests) {
            if (client.connection && !client.owed_reply) {
                send(client, request);
                settle();
            }
        }
    }

    void act(SimulatedClient& client) {
        if (!client.connection) {
            connect(client);
        } else if (!client.owed_reply && client.inbox.empty()) {
            send(client, client.next_request(random_, gossip_));
        }
    }

    void connect(SimulatedClient& client) {
        client.connection = ConnectionId{++last_connection_};
        core_->connected(*client.connection, "192.0.2.1");
    }

    void send(SimulatedClient& client, const Request& request) {
        client.sent(request);
        observer_.sent(client, request);
        core_->requested(client.connection.value(), request);
    }

    void disconnect(SimulatedClient& client) {
        if (client.connection) {
            core_->disconnected(*client.connection);
        }
        client.forget_connection();
    }

    // Also stands for a failed commit, which stops the server and may or may not have reached the disk.
    void crash() {
        ++coverage_.crashes;
        coverage_.crashes_in_swap2 +=
            std::ranges::count_if(clients_,
                                  [](const SimulatedClient& client) {
                                      return client.latest && client.latest->swap2 && client.latest->last;
                                  }) > 0
                ? 1
                : 0;
        if (committing_ && random_.below(2) == 0) {
            write(*committing_);
        }
        committing_.reset();
        written_.reset();
        jobs_.clear();
        for (SimulatedClient& client : clients_) {
            client.forget_connection();
        }
        start_server();
    }

    // With nobody connected, no tournament gets any further.
    void leave_alone() {
        if (!gossip_.has_tournaments) {
            return;
        }
        settle();
        const Recovery before = stored_now();
        settle_after(3min);
        coverage_.holds += audit_held(before, backend_);
    }

    Recovery stored_now() const {
        Recovery stored{.tournaments = backend_.all_tournaments()};
        for (const auto& [key, match] : backend_.matches()) {
            stored.remote_matches.push_back(match);
        }
        return stored;
    }

    // Only the first server is told the phrase.
    bool is_closed() const { return scenario_.seed % 4 == 3; }

    void start_server() {
        if (twin_) {
            twin_->restart();
        }
        const Recovery recovery = twin_ ? twin_->server().recover() : backend_.recover();
        fairness_.restarted(recovery);
        core_.emplace(Policy{.grace = grace,
                             .invite = is_closed() && !core_ ? club_phrase : "",
                             .largest_field_paired_at_once = 3},
                      clock_, random_, recovery);
    }

    std::vector<SignInResult> write(const Transaction& transaction) {
        auto results = backend_.commit(transaction);
        return twin_ ? twin_->server().commit(transaction) : results;
    }

    // The writer thread looks between commits, so its news comes after that of any earlier commit.
    void poll_host_changes() {
        if (written_) {
            return;
        }
        const HostChanges changes = backend_.poll_host_changes().value();
        if (twin_) {
            twin_->server().poll_host_changes();
        }
        coverage_.changed_names += std::ssize(changes.name_changes);
        core_->host_changed(changes);
        for (const HostChanges::TokenReset& reset : changes.token_resets) {
            coverage_.resets += core_->token_reset(reset) ? 1 : 0;
        }
        for (const Name& player : changes.bans) {
            if (core_->banned(player)) {
                ++coverage_.bans;
            }
            require(!core_->banned(player), "a banned player is still connected or seated");
        }
    }

    // The store's answer takes a step of its own to reach the core, as it does between threads.
    void finish_commit() {
        if (committing_) {
            written_ = write(*std::exchange(committing_, std::nullopt));
        } else if (written_) {
            core_->committed(*std::exchange(written_, std::nullopt));
        }
    }

    void collect_work(bool may_commit = true) {
        Work work = core_->take_work(may_commit);
        if (work.transaction) {
            require(!committing_ && !written_, "two commits are under way");
            committing_ = std::move(work.transaction);
            if (scenario_.tell_before_commit && committing_->sign_ins.empty()) {
                core_->committed({});
                work.deliveries = core_->take_work().deliveries;
            }
        }
        jobs_.take_from(work);
        for (const Delivery& delivery : work.deliveries) {
            deliver(delivery);
        }
    }

    void deliver(const Delivery& delivery) {
        observer_.check(delivery);
        for (SimulatedClient& client : clients_) {
            observer_.check_for(client, delivery);
            if (client.connection && client.connection == delivery.reply_to) {
                client.replied(delivery.message);
            }
            const auto copies = [&](const auto& recipients) {
                return client.connection ? std::ranges::count(recipients, *client.connection) : 0;
            };
            require(copies(delivery.push_to) + copies(delivery.watchers) <= 1, "a message was sent twice");
            if (copies(delivery.watchers) > 0) {
                client.watched(delivery.message);
            }
            if (copies(delivery.push_to) > 0) {
                client.pushed(delivery.message);
                if (delivery.then_close) {
                    coverage_.takeovers += delivery.message.get<Error>().code == ErrorCode::replaced ? 1 : 0;
                    disconnect(client);
                }
            }
        }
    }

    void settle() {
        for (collect_work(); committing_ || written_ || !jobs_.empty(); collect_work()) {
            finish_commit();
            jobs_.finish_query(*core_);
            jobs_.finish_other_than_queries(*core_);
        }
    }

    void settle_after(Duration duration) {
        pass_time(duration);
        settle();
    }

    // Remote matches and offers must now end by themselves. Local ones wait to be given up.
    void wind_down() {
        settle();
        host_.rename_to(changing_names[0]);
        poll_host_changes();
        for (int seconds = 0; seconds < 2 + longest_wait_for_a_try.count(); ++seconds) {
            settle_after(1s);
        }
        for (SimulatedClient& client : clients_) {
            require(!client.owed_reply, "a request was never answered");
            require(!client.watching || backend_.find_match(client.watching->match).value().outcome ==
                                            client.watching->match_result,
                    "a watcher missed the end");
            require(!client.awaits_computer(), "the computer never moved");
            require(!client.is_welcome || backend_.stats({client.name}), "a banned player was never told");
            require(
                !client.is_welcome || client.came_by_password || client.token_sent == client.token_version,
                "a reset token is still signed in");
        }
        for (SimulatedClient& client : clients_) {
            disconnect(client);
        }
        for (int minutes = 0; minutes < 60; ++minutes) {
            settle_after(1min);
        }
        settle_after(longest_open + 1min);
        require(core_->empty(), "something stays in memory with nobody connected");
        for (SimulatedClient& client : clients_) {
            host_.unban(client);
            host_.reset_token(client);  // since a change of password may have ended it
            connect(client);
            std::vector<Request> requests{request::Use{{"variants"}}, client.hello(), request::Resign{}};
            for (std::size_t i = 0; i < max_paused_matches; ++i) {
                requests.insert(requests.end(), {request::Unpause{}, request::Resign{}});
            }
            for (const Request& request : requests) {
                send(client, request);
                settle();
            }
            disconnect(client);
        }
        settle();
    }

    const Scenario& scenario_;
    Coverage& coverage_;
    SeededRandom random_;
    std::size_t disk_sloth_;
    FakeClock clock_;
    Fairness fairness_{grace};
    MemoryBackend backend_;
    std::optional<TestDatabase> twin_;
    std::optional<Core> core_;

    std::optional<Transaction> committing_;
    std::optional<std::vector<SignInResult>> written_;
    PendingJobs jobs_{backend_, random_};
    Observer observer_{coverage_, backend_, fairness_, is_closed()};
    std::vector<SimulatedClient> clients_;
    std::uint64_t last_connection_ = 0;
    Gossip gossip_;
    SimulatedHost host_{backend_, twin_, clients_, random_};
};

}  // namespace

void simulate(const Scenario& scenario, Coverage& coverage) {
    World(scenario, coverage).run();
}

}  // namespace ttt::server
