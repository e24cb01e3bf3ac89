#include <algorithm>
#include <iostream>

#include "common/system/command_line.hpp"
#include "common/system/sockets.hpp"
#include "tests/bench/load/workloads.hpp"

namespace ttt::load {
namespace {

struct Workload {
    const char* name;
    const char* description;
    Report (*run)(ServerProcess&, const Scale&);
    Scale scale;
};

int run(int argc, const char* const* argv) {
    std::array<Workload, 7> workloads{{
        {"matches", "CPU a move, in 99-round matches played flat out", run_matches, {}},
        {"singles", "The same in matches of one round, paired afresh among --names", run_singles, {}},
        {"idle", "Memory for each seated player", run_idle, {.pairs = 5000}},
        {"paced",
         "Latency and CPU a move, with each match making a move a second",
         run_paced,
         {.pairs = 9000, .seconds = 30}},
        {"restart", "Time for everyone to resume after kill -9", run_restart, {.pairs = 9000}},
        {"churn", "Memory and log size while players come and go", run_churn, {.seconds = 600}},
        {"archive",
         "Size, start and queries of a database of --games",
         run_archive,
         {.pairs = 1000, .names = 100'000}},
    }};
    const std::filesystem::path own_folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    std::string program = own_folder / "ttt-server";
    std::string folder = own_folder;
    std::string database;
    CLI::App app("Starts a ttt-server on loopback, puts it under load, checks every state and prints JSON.",
                 "ttt-load");
    app.require_subcommand(1);
    for (Workload& workload : workloads) {
        CLI::App& command = *app.add_subcommand(workload.name, workload.description);
        const auto add = [&](const std::string& name, int& target, int lowest, int highest,
                             const std::string& what) {
            add_number(command, name, target, lowest, highest,
                       what + " (default: " + std::to_string(target) + ")");
        };
        // A paced match lasts 891 seconds, and `archive` has two timed parts.
        const int longest = workload.run == run_archive ? 400 : 700;
        add("--pairs", workload.scale.pairs, 1, 100'000, "Matches at once");
        add("--seconds", workload.scale.seconds, 1, longest, "Length of a timed part");
        add("--names", workload.scale.names, 2, 1'000'000, "Players, for singles and archive");
        add("--games", workload.scale.games, 1, 100'000'000, "Stored games, for archive");
        command.add_flag("--tls", workload.scale.uses_tls, "Every player sends start_tls");
        add_file(command, "--keep", workload.scale.archive,
                 "For archive: keep its games here, or take them from here");
        add_file(command, "--server", program, "The server (default: the one beside this program)");
        add_file(command, "--folder", folder, "Where the database goes (default: beside this program)")
            ->type_name("DIR");
        add_file(command, "--db", database, "An empty PostgreSQL database to use instead")->type_name("URI");
    }
    if (const auto status = parse_command_line(app, argc, argv)) {
        return *status;
    }
    const Workload& chosen =
        *std::ranges::find_if(workloads, [&](const Workload& one) { return app.got_subcommand(one.name); });
    raise_descriptor_limit();
    ServerProcess server(program, folder, database);
    Report report{{"workload", chosen.name}, {"tls", chosen.scale.uses_tls}};
    report.update(chosen.run(server, chosen.scale));
    std::cout << report.dump() << '\n';
    return 0;
}

}  // namespace
}  // namespace ttt::load

int main(int argc, char** argv) try {
    return ttt::load::run(argc, argv);
} catch (const std::exception& error) {
    std::cerr << "ttt-load: " << ttt::printable(error.what()) << '\n';
    return 1;
}
