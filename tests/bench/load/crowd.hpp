#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "common/system/descriptor.hpp"
#include "common/time.hpp"
#include "protocol/line_buffer.hpp"
#include "protocol/wire.hpp"
#include "tests/bench/load/script.hpp"
#include "tests/bench/load/tls_client.hpp"

namespace ttt::load {

struct Bot {
    std::string name;
    Descriptor socket;
    std::unique_ptr<TlsClient> tls;
    LineBuffer lines{max_message_bytes};
    bool is_signed_in = false;
    Bot* opponent = nullptr;
    Script script;
};

// Many connections on one thread. A refusal, a wrong state, a lost connection or a stall throws.
class Crowd {
public:
    Crowd(int port, int size, bool uses_tls);

    // What a workload does at each turn of events. Between rounds, every bot says `next` by itself.
    std::function<void(Bot&)> on_signed_in = [](Bot&) {};
    std::function<void(Bot&)> on_state = [](Bot&) {};  // not for a repeat
    std::function<void(Bot&)> on_repeated_state = [](Bot&) {};
    std::function<void(Bot&, std::string_view)> on_other_message = [](Bot&, std::string_view) {};

    std::vector<Bot>& bots() { return bots_; }
    std::size_t index_of(const Bot& bot) const { return &bot - bots_.data(); }

    // Those that have reached the opponent.
    std::int64_t moves() const { return moves_; }

    void connect(Bot& bot);
    void sign_everyone_in();
    static void disconnect(Bot& bot);
    static void send(const Bot& bot, std::string request);

    // With clocks on, as in the public queue.
    static void pair(Bot& host, Bot& guest, int rounds);

    // Seats neighbours together, and returns when all have seen their first state.
    void pair_everyone(int rounds);

    void poll(std::chrono::milliseconds longest_wait);
    void run_until(const std::function<bool()>& is_done);

private:
    void receive(Bot& bot);
    void take(Bot& bot, std::string_view message);
    void take_state(Bot& bot, std::string_view state);

    int port_;
    bool uses_tls_;
    Descriptor epoll_;
    std::vector<Bot> bots_;
    std::vector<char> buffer_;
    std::int64_t sign_ins_ = 0;
    std::int64_t first_states_ = 0;
    std::int64_t moves_ = 0;
    Instant last_heard_ = SteadyClock::now();
};

}  // namespace ttt::load
