#include "server/app/options.hpp"

#include <algorithm>
#include <cstdlib>

#include <arpa/inet.h>

#include "common/system/command_line.hpp"
#include "common/system/data_directory.hpp"
#include "common/system/option_sources.hpp"
#include "server/storage/open.hpp"
#include "server/storage/sqlite/migrations.hpp"

namespace ttt::server {
namespace {

using Command = ServerOptions::Command;

constexpr int max_grace_seconds = 7 * 24 * 3600;
constexpr int max_limit = 100'000'000;

constexpr const char* examples =
    R"(For a limit, 0 means none. An option that isn't given here is taken from the
environment, as in TTT_MAX_CONNECTIONS=100, or else from the --config file, as in
max-connections = 100.

Examples:
  ttt-server                         serve everyone who can reach this machine
  ttt-server --host 127.0.0.1        serve this machine alone
  ttt-server --invite "red fox"      let in only those who know the phrase
  ttt-server backup friday.db        copy the database, even while it is in use
  ttt-server reset-token Ada         lock Ada's old computer out)";

// A phrase that folds away to nothing would let in anyone who typed a space.
std::string not_blank(const std::string& phrase) {
    return name_key(phrase).empty() ? "it must be UTF-8 text, and not blank" : "";
}

// Taken for a file's name, a mistyped URI would put its password in messages, and on the disk.
bool looks_like_a_connection(const std::string& text) {
    const auto has = [&](std::string_view part) { return text.find(part) != std::string::npos; };
    const bool has_credentials =
        !text.starts_with('/') && text.find('@', text.find(':')) != std::string::npos;
    const bool has_scheme = text.starts_with("postgres") && (has(":") || has("//") || has("@"));
    std::error_code ignored;
    return (has("://") || has("password=") || has("dbname=") || has_credentials || has_scheme) &&
           !std::filesystem::exists(text, ignored);
}

std::string file_or_uri(const std::string& text) {
    return is_postgres(text) || !looks_like_a_connection(text)
               ? ""
               : "it must be a file, or begin with postgresql://";
}

std::string only_file(const std::string& text) {
    return looks_like_a_connection(text) ? "it must be a file; a database's URI goes after --db" : "";
}

std::string ip_address(const std::string& text) {
    in6_addr parsed{};
    const bool is_valid = text == "localhost" || ::inet_pton(AF_INET, text.c_str(), &parsed) == 1 ||
                          ::inet_pton(AF_INET6, text.c_str(), &parsed) == 1;
    return is_valid ? "" : "'" + text + "' is not an IPv4 or IPv6 address";
}

// Hides a URI in an error, which may quote an argument that was meant for --db.
std::string without_uris(const std::string& complaint) {
    const auto secret = std::min(complaint.find("://"), complaint.find("password="));
    const bool may_hold_one =
        secret != std::string::npos && complaint.find_first_of("@=", secret) != std::string::npos;
    return may_hold_one ? "a database's URI, which isn't shown here, goes only after --db" : complaint;
}

class Parser {
public:
    Parser() {
        app_.footer(examples);
        app_.set_version_flag("--version", "ttt-server " TTT_VERSION ", protocol " +
                                               std::to_string(protocol_version) + ", schema " +
                                               std::to_string(sqlite::schema_version()));
        app_.require_subcommand(0, 1);
        add_file(app_, "--config", options_.settings_file, "Read options from this file")
            ->configurable(false);
        add_file(app_, "--db", options_.database,
                 "An SQLite file (default: $XDG_DATA_HOME/ttt/server.db), or postgresql://USER@HOST/NAME")
            ->type_name("DB")
            ->check(file_or_uri);
        add_net_options();
        add_number(app_, "--grace", options_.policy.grace, 0, max_grace_seconds,
                   "Seconds that a player may stay away from a match; 0 for no limit (default: 120)");
        add_switch(app_, "--no-chat", options_.policy.chat, "Turn chat off", false);
        app_.add_option(
                "--invite", options_.policy.invite,
                "Only those with this phrase may join or read, from now on; SIGHUP reloads it from --config")
            ->type_name("PHRASE")
            ->check(not_blank);
        add_switch(app_, "--no-invite", options_.policy.has_no_invite,
                   "Forget the last invite phrase, and let anyone in");
        add_number(app_, "--metrics-port", options_.metrics.port, 0, 65535,
                   "Serve /healthz and Prometheus /metrics over HTTP on this port");
        app_.add_option("--metrics-host", options_.metrics.host,
                        "IP address for that port (default: 127.0.0.1)")
            ->type_name("ADDR")
            ->check(ip_address);
        add_choice(app_, "--log-level", options_.log.level, "info (the default), warning or error");
        add_choice(app_, "--log-format", options_.log.format, "text (the default) or json");
        add_command(Command::backup, "backup",
                    "Write a consistent copy of the database to the new SQLite file OUT", "OUT")
            .get_option("OUT")
            ->check(only_file);
        CLI::App& restore =
            add_command(Command::restore, "restore", "Fill a new database from the SQLite file IN", "IN");
        restore.get_option("IN")->check(only_file);
        restore.add_flag(
            "--replace", options_.replaces,
            "Over a stopped server's database, keeping its members, bans, key and invite phrase");
        add_command(Command::players, "players", "List the members")
            .add_flag("--csv", options_.wants_csv, "As CSV");
        add_command(Command::rename, "rename", "Give a member another name, with all that is theirs", "OLD")
            .add_option("NEW", options_.new_name)
            ->required()
            ->check(not_empty);
        add_command(Command::erase, "delete", "Erase a name and free it; its games stay, as (deleted)",
                    "NAME");
        add_command(Command::reset_token, "reset-token",
                    "End a name's password and tokens, and print a recovery code for its owner", "NAME")
            .add_flag("--code")
            ->description("Makes no difference");
        add_command(Command::ban, "ban", "Put a name out, and hide it from the lists", "NAME");
        add_command(Command::unban, "unban", "Let a banned name back in, with its stats", "NAME");
        add_command(Command::silence, "silence", "Stop a name from chatting and challenging", "NAME");
        add_command(Command::unsilence, "unsilence", "Let a silenced name speak again", "NAME");
        add_command(Command::announce, "announce", "Show a line to everyone who is connected", "TEXT");
        add_command(Command::new_season, "new-season", "Start the ratings afresh, and keep the old ones",
                    "TITLE");
        add_command(Command::tournaments, "tournaments", "List every tournament, unlisted ones too");
        add_command(Command::end_tournament, "end-tournament", "End a tournament, as its organiser could",
                    "CODE");
        add_command(Command::transfer, "transfer", "Give a tournament another organiser", "CODE")
            .add_option("NAME", options_.new_name)
            ->required()
            ->check(not_empty);
        add_command(Command::check, "check", "Look for damage, and compare the totals with a recount");
        app_.final_callback([this] { settle(); });
    }

    std::variant<ServerOptions, int> parse(int argc, const char* const* argv) {
        if (const auto status = parse_command_line(app_, argc, argv, without_uris)) {
            return *status;
        }
        options_.flags.assign(argv + 1, argv + argc);
        return options_;
    }

    ServerOptions parse_or_throw(const std::vector<std::string>& flags) {
        app_.parse(std::vector(flags.rbegin(), flags.rend()));  // CLI11 takes them last first
        return options_;
    }

private:
    void add_net_options() {
        NetOptions& net = options_.net;
        app_.add_option("--host", net.host, "Address to listen on (default: every interface)")
            ->type_name("ADDR")
            ->check(not_empty);
        add_number(app_, "--port", net.port, 0, 65535, "TCP port; 0 picks a free one (default: 7733)");
        app_.add_option_function<std::string>(
                "--public-address", [this](const std::string& text) { set_public_address(text); },
                "The address that friends are told to use")
            ->type_name("HOST[:PORT]");
        add_number(app_, "--ssh-port", options_.policy.ssh_port, 1, 65535,
                   "The port of this machine's ttt-ssh, which a tournament's projector shows");
        add_number(app_, "--proxy-port", net.proxy_port, 0, 65535,
                   "A second port, for a proxy or ttt-ssh, that needs a PROXY header");
        app_.add_option(
                "--proxy-host", net.proxy_host,
                "Address for that port; whoever reaches it can claim any address (default: 127.0.0.1)")
            ->type_name("ADDR")
            ->check(not_empty);
        add_number(app_, "--rate", net.requests_per_second, 0, max_limit,
                   "Requests a second on one connection (default: 200)");
        add_number(app_, "--max-per-address", net.max_per_address, 0, max_limit,
                   "Connections from one address; 0 lifts every limit by address (default: 256)");
        add_number(app_, "--max-connections", net.max_connections, 0, max_limit,
                   "Connections in all (default: as many as there are descriptors)");
        add_file(app_, "--tls-cert", net.tls_certificate, "Speak TLS with this PEM certificate chain");
        add_file(app_, "--tls-key", net.tls_key, "The certificate's PEM key; SIGHUP reloads both");
    }

    CLI::App& add_command(Command command, const std::string& name, const std::string& description,
                          const std::string& operand = {}) {
        CLI::App& app = *app_.add_subcommand(name, description + "; takes --db and --config");
        app.fallthrough();
        app.preparse_callback([this, command](std::size_t) { options_.command = command; });
        if (!operand.empty()) {
            app.add_option(operand, options_.operand)->required()->check(not_empty);
        }
        return app;
    }

    void set_public_address(const std::string& text) {
        const auto address = parse_address(text, 0);
        if (!address) {
            throw CLI::ValidationError("--public-address", address.error().message);
        }
        options_.public_address = *address;
    }

    // Of --invite and --no-invite, one that is given as a flag outranks the other in a variable or the file.
    void settle_invite(const Policy& by_flags) {
        Policy& policy = options_.policy;
        if (policy.has_no_invite && !policy.invite.empty()) {
            if (by_flags.has_no_invite != by_flags.invite.empty()) {
                throw CLI::ValidationError("--invite and --no-invite can't go together");
            }
            policy.invite = by_flags.invite;
            policy.has_no_invite = by_flags.has_no_invite;
        }
    }

    void settle() {
        const char* named_by_environment = std::getenv("TTT_CONFIG");
        if (options_.settings_file.empty() && named_by_environment != nullptr) {
            options_.settings_file = named_by_environment;
        }
        const Policy by_flags = options_.policy;
        fill_from_other_sources(app_, "TTT_", options_.settings_file);
        settle_invite(by_flags);
        if (options_.net.tls_certificate.empty() != options_.net.tls_key.empty()) {
            throw CLI::ValidationError("--tls-cert and --tls-key go together");
        }
        if (options_.database.empty()) {
            options_.database = data_directory() / "server.db";
        }
        options_.policy.limit_by_address = options_.net.max_per_address != 0;
    }

    CLI::App app_{"The tic-tac-toe server: it runs the matches, plays the computer and keeps the stats.",
                  "ttt-server"};
    ServerOptions options_;
};

}  // namespace

std::variant<ServerOptions, int> parse_server_options(int argc, const char* const* argv) {
    return Parser().parse(argc, argv);
}

Expected<Policy> read_policy_again(const ServerOptions& options) try {
    // A pipe would block, or seem to hold no phrase.
    if (std::error_code ignored; !std::filesystem::is_regular_file(options.settings_file, ignored)) {
        return Error{options.settings_file + " is not a file that can be read again"};
    }
    return Parser().parse_or_throw(options.flags).policy;
} catch (const CLI::ParseError& error) {
    return Error{without_uris(error.what())};
}

}  // namespace ttt::server
