#pragma once

#include <map>
#include <string>

#include "server/core/outbox.hpp"
#include "tests/simulation/client.hpp"
#include "tests/simulation/fairness.hpp"
#include "tests/simulation/privacy.hpp"
#include "tests/simulation/simulation.hpp"
#include "tests/support/memory_backend.hpp"

namespace ttt::server {

// Checks each message that the core sends against the promises, and counts what the run has covered.
class Observer {
public:
    Observer(Coverage& coverage, MemoryBackend& backend, Fairness& fairness, bool is_server_closed)
        : coverage_(coverage), backend_(backend), fairness_(fairness), privacy_(is_server_closed) {}

    void sent(const SimulatedClient& client, const Request& request);

    // Call `check` once, and then `check_for` for each client, before that client takes the message.
    void check(const Delivery& delivery);
    void check_for(const SimulatedClient& client, const Delivery& delivery);

    // The latest state that was told of each match must still be in the store.
    void check_last_states() const;

private:
    void check_told(const State& state, const Delivery& delivery);
    void check_puzzle_reply(const SimulatedClient& client, const Message& reply);
    void check_privacy(const SimulatedClient& client, const Delivery& delivery);
    bool is_reply_to_onlooker(const Delivery& delivery) const;

    Coverage& coverage_;
    MemoryBackend& backend_;
    Fairness& fairness_;
    Privacy privacy_;
    std::map<ConnectionId, bool> is_looking_on_;  // by its latest request, even once it has closed
    std::map<std::string, State> last_told_;
};

}  // namespace ttt::server
