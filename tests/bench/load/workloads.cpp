#include "tests/bench/load/workloads.hpp"

#include <algorithm>

#include "common/game/settings.hpp"
#include "common/random.hpp"
#include "tests/bench/load/crowd.hpp"
#include "tests/bench/load/pacer.hpp"

namespace ttt::load {
namespace {

using namespace std::chrono_literals;

void repeat_for(Duration length, std::string_view what, auto step) {
    const Instant began = SteadyClock::now();
    for (Duration spent{}; spent < length; spent = SteadyClock::now() - began) {
        step();
        show_progress(what, spent.count(), length.count());
    }
}

void play_for(Crowd& crowd, Duration length, std::string_view what) {
    repeat_for(length, what, [&] { crowd.poll(10ms); });
}

void move_if_own_turn(const Bot& bot) {
    if (bot.script.is_own_turn()) {
        Crowd::send(bot, bot.script.move_request());
    }
}

bool have_both_finished(const Bot& bot) {
    return bot.script.is_match_over() && bot.opponent->script.is_match_over();
}

// `step` plays for a moment.
Report measure_cpu(const ServerProcess& server, const Crowd& crowd, const Scale& scale, auto step) {
    repeat_for(Duration(1s) * scale.seconds / 5, "warming up", step);
    const Instant began = SteadyClock::now();
    const Duration cpu_before = server.cpu_time();
    const std::int64_t moves_before = crowd.moves();
    repeat_for(1s * scale.seconds, "playing", step);
    const double cpu_ms = milliseconds_in(server.cpu_time() - cpu_before);
    const double wall_ms = milliseconds_in(SteadyClock::now() - began);
    const auto moves = static_cast<double>(crowd.moves() - moves_before);
    if (moves == 0) {
        throw std::runtime_error("no move was made");
    }
    return {{"pairs", scale.pairs},
            {"moves_per_s", std::lround(1000 * moves / wall_ms)},
            {"server_cpu_us_per_move", rounded(1000 * cpu_ms / moves)},
            {"server_cores", rounded(cpu_ms / wall_ms)}};
}

// Each match then has two moves behind it, which both of its players have seen.
void seat_and_open(Crowd& crowd) {
    std::size_t done = 0;
    crowd.on_state = [&](Bot& bot) {
        if (bot.script.ply() < 2) {
            move_if_own_turn(bot);
        } else {
            ++done;
        }
    };
    crowd.sign_everyone_in();
    crowd.pair_everyone(max_rounds);
    crowd.run_until([&] { return done == crowd.bots().size(); });
    crowd.on_state = [](Bot&) {};
}

}  // namespace

Report run_matches(ServerProcess& server, const Scale& scale) {
    server.start();
    Crowd crowd(server.port(), 2 * scale.pairs, scale.uses_tls);
    crowd.on_state = [](Bot& bot) {
        move_if_own_turn(bot);
        if (have_both_finished(bot)) {
            Crowd::pair(bot, *bot.opponent, max_rounds);
        }
    };
    crowd.sign_everyone_in();
    crowd.pair_everyone(max_rounds);
    return measure_cpu(server, crowd, scale, [&] { crowd.poll(10ms); });
}

Report run_singles(ServerProcess& server, const Scale& scale) {
    server.start();
    Crowd crowd(server.port(), std::max(scale.names, 2 * scale.pairs), scale.uses_tls);
    std::vector<Bot*> resting;
    SeededRandom random(1);
    const auto draw = [&]() -> Bot& {
        std::swap(resting[random.below(resting.size())], resting.back());
        Bot& bot = *resting.back();
        resting.pop_back();
        return bot;
    };
    const auto begin_match = [&] {
        Bot& host = draw();
        Crowd::pair(host, draw(), 1);
    };
    crowd.on_signed_in = [&](Bot& bot) { resting.push_back(&bot); };
    crowd.on_state = [&](Bot& bot) {
        move_if_own_turn(bot);
        if (have_both_finished(bot)) {
            resting.insert(resting.end(), {&bot, bot.opponent});
            begin_match();
        }
    };
    crowd.sign_everyone_in();
    for (int count = 0; count < scale.pairs; ++count) {
        begin_match();
    }
    Report report = measure_cpu(server, crowd, scale, [&] { crowd.poll(10ms); });
    report["names"] = crowd.bots().size();
    return report;
}

Report run_idle(ServerProcess& server, const Scale& scale) {
    server.start();
    const double before_kib = server.resident_kib();
    Crowd crowd(server.port(), 2 * scale.pairs, scale.uses_tls);
    seat_and_open(crowd);
    return {{"players", 2 * scale.pairs},
            {"empty_server_kib", before_kib},
            {"kib_per_player", rounded((server.resident_kib() - before_kib) / (2 * scale.pairs))}};
}

Report run_paced(ServerProcess& server, const Scale& scale) {
    const Report disk = disk_sync_times(server.folder());
    server.start();
    Crowd crowd(server.port(), 2 * scale.pairs, scale.uses_tls);
    crowd.sign_everyone_in();
    crowd.pair_everyone(max_rounds);
    Pacer pacer(crowd);
    Report report = measure_cpu(server, crowd, scale, [&] { pacer.step(); });
    pacer.require_none_older_than(5s);
    report.update({{"connections", 2 * scale.pairs},
                   {"moves", summary_of(pacer.take_waits())},
                   {"generator_delay", summary_of(pacer.own_delays())},
                   {"disk_sync", disk}});
    return report;
}

Report run_restart(ServerProcess& server, const Scale& scale) {
    server.start();
    Crowd crowd(server.port(), 2 * scale.pairs, scale.uses_tls);
    seat_and_open(crowd);
    server.kill();
    std::ranges::for_each(crowd.bots(), Crowd::disconnect);

    std::vector<bool> has_resumed(crowd.bots().size());
    std::size_t resumed = 0;
    crowd.on_repeated_state = [&](Bot& bot) {
        resumed += has_resumed[crowd.index_of(bot)] ? 0 : 1;
        has_resumed[crowd.index_of(bot)] = true;
    };
    const Instant began = SteadyClock::now();
    server.start();
    const Instant listening = SteadyClock::now();
    crowd.sign_everyone_in();
    crowd.run_until([&] { return resumed == crowd.bots().size(); });
    return {{"matches", scale.pairs},
            {"listening_ms", milliseconds_in(listening - began)},
            {"all_resumed_ms", milliseconds_in(SteadyClock::now() - began)}};
}

// Every pair comes under new names. One in four leaves in mid-match, for the server to clear up.
Report run_churn(ServerProcess& server, const Scale& scale) {
    server.start({"--grace", "2"});
    Crowd crowd(server.port(), 2 * scale.pairs, scale.uses_tls);
    std::int64_t visitors = 0;
    SeededRandom random(1);
    const auto replace = [&](Bot& bot) {
        Crowd::disconnect(bot);
        bot.name = "Visitor " + std::to_string(++visitors);
        crowd.connect(bot);
    };
    crowd.on_signed_in = [&](Bot& bot) {
        if (Bot& neighbour = crowd.bots()[crowd.index_of(bot) ^ 1U]; neighbour.is_signed_in) {
            Crowd::pair(bot, neighbour, 1);
        }
    };
    crowd.on_state = [&](Bot& bot) {
        const bool walks_out = bot.script.ply() == 4 && bot.script.is_own_turn() && random.below(4) == 0;
        if (walks_out || have_both_finished(bot)) {
            replace(*bot.opponent);
            replace(bot);
        } else {
            move_if_own_turn(bot);
        }
    };
    std::ranges::for_each(crowd.bots(), replace);
    Report report{{"resident_kib", Report::array()}, {"log_kib", Report::array()}};
    for (int tenth = 1; tenth <= 10; ++tenth) {
        play_for(crowd, Duration(1s) * scale.seconds / 10, "part " + std::to_string(tenth) + " of 10");
        report["resident_kib"].push_back(server.resident_kib());
        if (const std::string log = server.database() + "-wal"; std::filesystem::exists(log)) {
            report["log_kib"].push_back(std::filesystem::file_size(log) / 1024);
        }
    }
    report["visitors"] = visitors;
    report["moves"] = crowd.moves();
    return report;
}

}  // namespace ttt::load
