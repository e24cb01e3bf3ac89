#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "tests/simulation/client.hpp"
#include "tests/support/memory_backend.hpp"
#include "tests/support/test_database.hpp"

namespace ttt::server {

// The host's subcommands. They write to the store and to any twin, behind the server's back.
class SimulatedHost {
public:
    SimulatedHost(MemoryBackend& backend, std::optional<TestDatabase>& twin,
                  std::vector<SimulatedClient>& clients, Random& random)
        : backend_(backend), twin_(twin), clients_(clients), random_(random) {}

    void ban(const SimulatedClient& client);
    void unban(const SimulatedClient& client);
    void reset_token(const SimulatedClient& owner);
    void rename_to(const char* name);
    void change_name();

    // Silences, announces, begins a season, and ends or transfers a tournament.
    void keep_order(const SimulatedClient& client, const Gossip& gossip, std::int64_t now);

private:
    void command(const std::function<void(Backend&)>& action);

    MemoryBackend& backend_;
    std::optional<TestDatabase>& twin_;
    std::vector<SimulatedClient>& clients_;
    Random& random_;
};

}  // namespace ttt::server
