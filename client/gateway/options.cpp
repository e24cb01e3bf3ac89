#include "client/gateway/options.hpp"

#include "common/system/command_line.hpp"
#include "common/system/data_directory.hpp"
#include "common/system/option_sources.hpp"

namespace ttt::gateway {
namespace {

constexpr int max_limit = 1'000'000;

constexpr const char* examples = R"(An option that isn't given here is taken from the environment, as in
TTT_SSH_MAX_VISITORS=50, or else from the --config file, as in max-visitors = 50.

Examples:
  ttt-ssh --with-server                               all that an evening needs
  ttt-ssh --server 127.0.0.1:7734 --proxy-protocol    for ttt-server --proxy-port 7734)";

void add_address(CLI::App& app, const std::string& name, auto& target, auto parse,
                 const std::string& description) {
    const auto store = [=, &target](const std::string& text) {
        const auto address = parse(text);
        if (!address) {
            throw CLI::ValidationError(name, address.error().message);
        }
        target = *address;
    };
    app.add_option_function<std::string>(name, store, description)->type_name("HOST[:PORT]");
}

}  // namespace

std::variant<GatewayOptions, int> parse_gateway_options(int argc, const char* const* argv) {
    GatewayOptions options;
    std::string settings_file;
    std::string state;
    CLI::App app{"Lets anyone play tic-tac-toe with an SSH client: it runs ttt-client for each visitor.",
                 "ttt-ssh"};
    app.footer(examples);
    app.set_version_flag("--version", "ttt-ssh " TTT_VERSION);
    add_file(app, "--config", settings_file, "Read options from this file")->configurable(false);
    add_file(app, "--host", options.host, "Address to listen on (default: every interface)")
        ->type_name("ADDR");
    add_number(app, "--port", options.port, 0, 65535, "TCP port; 0 picks a free one (default: 2222)");
    add_address(
        app, "--public-address", options.public_address,
        [](const std::string& text) { return parse_address(text, 0); },
        "The address that friends are told to use");
    add_address(app, "--server", options.server, client::Addresses::parse,
                "The game's server, after tls:// for TLS; or several, with commas (default: localhost)");
    add_file(app, "--ca", options.ca_file, "For TLS, trust the certificates in this PEM file");
    add_switch(app, "--proxy-protocol", options.sends_proxy_header,
               "Tell the server each visitor's address; --server must be its --proxy-port");
    add_switch(app, "--with-server", options.runs_server,
               "Run a ttt-server too, with any settings from its TTT_ variables");
    add_file(app, "--state", state, "The host key and visitors' tokens (default: $XDG_DATA_HOME/ttt/ssh)")
        ->type_name("FOLDER");
    add_number(app, "--max-visitors", options.max_visitors, 1, max_limit,
               "Connections in all (default: 500)");
    add_number(app, "--max-per-address", options.max_per_address, 1, max_limit,
               "Connections from one address (default: 100)");
    add_number(app, "--max-identities", options.max_identities, 0, max_limit,
               "Visitors' keys to remember (default: 10000)");
    add_number(app, "--login-seconds", options.login_time, 1, max_limit,
               "Time to authenticate and begin (default: 120)");
    add_number(app, "--idle-seconds", options.idle_time, 1, max_limit,
               "Time with nothing typed and nothing shown (default: 3600)");
    app.final_callback([&] {
        fill_from_other_sources(app, "TTT_SSH_", settings_file);
        if (options.runs_server && app.count("--server") > 0) {
            throw CLI::ValidationError("--with-server takes the place of --server");
        }
        if (!options.ca_file.empty() && !options.server.tls()) {
            throw CLI::ValidationError("--ca", "it is for TLS, so it needs --server tls://HOST");
        }
    });
    if (const auto status = parse_command_line(app, argc, argv)) {
        return *status;
    }
    options.state = state.empty() ? data_directory() / "ssh" : std::filesystem::absolute(state);
    options.ca_file = options.ca_file.empty() ? "" : std::filesystem::absolute(options.ca_file);
    return options;
}

}  // namespace ttt::gateway
