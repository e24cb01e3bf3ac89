#include "server/options.hpp"

#include "common/data_directory.hpp"
#include "protocol/command_line.hpp"

namespace ttt {
namespace {

constexpr int max_grace_seconds = 7 * 24 * 3600;
constexpr int max_limit = 100'000'000;

constexpr const char* examples = R"(For a limit, 0 means none.

Examples:
  ttt-server                     serve everyone who can reach this machine
  ttt-server --host 127.0.0.1    serve this machine alone
  ttt-server reset-token Ada     let Ada choose a new token)";

void add_net_options(CLI::App& app, NetOptions& net) {
    app.add_option("--host", net.host, "Address to listen on (default: every interface)")->type_name("ADDR");
    add_number(app, "--port", net.port, 0, 65535, "TCP port; 0 picks a free one (default: 7733)");
    add_number(app, "--rate", net.requests_per_second, 0, max_limit,
               "Requests a second on one connection (default: 200)");
    add_number(app, "--max-per-address", net.max_per_address, 0, max_limit,
               "Connections from one address; 0 lifts every limit by address (default: 256)");
    add_number(app, "--max-connections", net.max_connections, 0, max_limit,
               "Connections in all (default: as many as there are descriptors)");
    auto* certificate =
        add_file(app, "--tls-cert", net.tls_certificate, "Speak TLS with this PEM certificate chain");
    auto* key = add_file(app, "--tls-key", net.tls_key, "The certificate's PEM key; SIGHUP reloads both");
    certificate->needs(key);
    key->needs(certificate);
}

}  // namespace

std::variant<ServerOptions, int> parse_server_options(int argc, const char* const* argv) {
    ServerOptions options;
    std::string database;
    auto grace_seconds = options.policy.grace.count();

    CLI::App app("The tic-tac-toe server: it runs the matches, plays the computer and keeps the stats.",
                 "ttt-server");
    app.footer(examples);
    app.set_version_flag("--version", "ttt-server " TTT_VERSION);
    app.require_subcommand(0, 1);
    const auto add_database = [&](CLI::App& command) {
        add_file(command, "--db", database, "The database (default: $XDG_DATA_HOME/ttt/server.db)");
    };
    add_database(app);
    add_net_options(app, options.net);
    add_number(app, "--grace", grace_seconds, 0, max_grace_seconds,
               "Seconds that a player may stay away from a match; 0 for no limit (default: 120)");

    app.add_flag_callback("--no-chat", [&] { options.policy.chat = false; }, "Turn chat off");

    auto* reset = app.add_subcommand("reset-token", "Free a name for its next sign-in, keeping its stats");
    add_database(*reset);
    reset->add_option("NAME", options.player, "The player's name")->required();

    if (const auto status = parse_command_line(app, argc, argv)) {
        return *status;
    }
    if (reset->parsed()) {
        options.command = ServerOptions::Command::reset_token;
    }
    options.database = database.empty() ? data_directory() / "server.db" : std::filesystem::path(database);
    options.policy.grace = std::chrono::seconds(grace_seconds);
    options.policy.limit_by_address = options.net.max_per_address != 0;
    return options;
}

}  // namespace ttt
