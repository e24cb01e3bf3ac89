#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <set>

#include "protocol/all.hpp"
#include "server/core/core.hpp"
#include "tests/support/fake_clock.hpp"
#include "tests/support/memory_backend.hpp"

namespace ttt::server {

inline constexpr const char* test_token = "0123456789abcdef";

// The first mover takes the top row.
inline constexpr std::array<Position, 5> first_wins{{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}}};

// Quick, and with its salt before the colon.
inline std::string test_hash(const HashJob& job) {
    return (job.like.empty() ? std::to_string(static_cast<std::uint64_t>(job.connection))
                             : job.like.substr(0, job.like.find(':'))) +
           ':' + job.password;
}

// The real core, with a clock that stands still and a store that commits at once.
class Rig {
public:
    explicit Rig(Policy policy = {});

    ConnectionId connect(const std::string& address = "192.0.2.1");
    ConnectionId sign_in(const std::string& name, const std::vector<std::string>& features = {});
    void disconnect(ConnectionId connection);

    // Nothing if the reply is being held.
    std::optional<Message> send(ConnectionId connection, const Request& request);

    template <class Reply>
    Reply ask(ConnectionId connection, const Request& request) {
        return send(connection, request).value().get<Reply>();
    }

    ErrorCode error(ConnectionId connection, const Request& request) {
        return ask<Error>(connection, request).code;
    }

    // Seats `one` as Player 1 against a friend, and empties both inboxes.
    State pair(ConnectionId one, ConnectionId two, const RequestedSettings& requested = {});

    // The first `count` moves of `first_wins`, in turn.
    State play(ConnectionId first, ConnectionId second, std::size_t count = first_wins.size());

    // Time passes with the server at work, or with it frozen.
    void advance(Duration duration);
    void stall(Duration duration) { clock_.advance(duration); }
    void change_date(Duration by) { clock_.change_date(by); }
    Instant now() const { return clock_.now(); }

    void restart();
    void restart(Policy policy);

    // Has the core act on what the host has done to the back end.
    void poll_host_changes();

    // Does the core's work until there is none.
    void settle();
    // The action comes after storage has been read, and before the core hears the answer.
    void during_each_query(std::function<void()> action) { during_each_query_ = std::move(action); }

    std::deque<Message>& pushed(ConnectionId connection) { return pushes_[connection]; }
    State last_state(ConnectionId connection) {
        return pushes_.at(connection).at(pushed(connection).size() - 1).get<State>();
    }
    // Takes all of that type that the connection has been pushed.
    template <class Type>
    std::vector<Type> take_pushed(ConnectionId connection) {
        std::vector<Type> taken;
        for (const Message& message : std::exchange(pushed(connection), {})) {
            if (const auto* typed = message.as<Type>()) {
                taken.push_back(*typed);
            }
        }
        return taken;
    }

    std::optional<Message> take_reply(ConnectionId connection);
    bool is_closed(ConnectionId connection) const { return closed_.contains(connection); }

    Core& core() { return *core_; }
    MemoryBackend& backend() { return backend_; }
    std::vector<SearchJob>& searches() { return searches_; }
    // Searches for mistakes are left undone until `finish_mistake_searches`, and then done at once until a
    // restart.
    std::vector<MistakeJob>& mistake_searches() { return mistake_searches_; }
    void finish_mistake_searches();
    const std::vector<std::string>& warnings() const { return warnings_; }
    Stats stats() { return backend_.stats({}).value(); }

private:
    void deliver(const Delivery& delivery);

    Policy policy_;
    FakeClock clock_;
    SeededRandom random_{1};
    MemoryBackend backend_;
    std::unique_ptr<Core> core_;
    std::uint64_t last_connection_ = 0;
    std::map<ConnectionId, Message> replies_;
    std::map<ConnectionId, std::deque<Message>> pushes_;
    std::set<ConnectionId> closed_;
    std::vector<SearchJob> searches_;
    std::vector<MistakeJob> mistake_searches_;
    bool finds_mistakes_ = false;
    std::vector<std::string> warnings_;
    std::function<void()> during_each_query_ = [] {};
};

}  // namespace ttt::server
