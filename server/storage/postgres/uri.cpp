#include "server/storage/postgres/uri.hpp"

#include <iomanip>
#include <sstream>

#include <libpq-fe.h>

#include <fmt/core.h>

#include "common/text.hpp"
#include "server/storage/access.hpp"

namespace ttt::server::postgres {
namespace {

// libpq's own complaint would quote the URI.
[[noreturn]] void refuse_as_malformed() {
    throw std::runtime_error(
        "the database's URI is malformed, and isn't shown since it may hold a password."
        " Check the port and the spelling of any ?option=,"
        " and in postgresql://USER:PASSWORD@HOST:PORT/NAME write @ / % as %40 %2F %25");
}

// Only the parameters that the URI itself gives, with no defaults.
Uri::Parameters parameters_in(const std::string& uri) {
    const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
        PQconninfoParse(uri.c_str(), nullptr), PQconninfoFree);
    if (!options) {
        refuse_as_malformed();
    }
    Uri::Parameters parameters;
    for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
        if (option->val != nullptr) {
            parameters[option->keyword] = option->val;
        }
    }
    return parameters;
}

// libpq keeps hosts and ports as two separate lists.
std::string hosts_with_ports(const std::string& hosts, const std::string& ports) {
    std::istringstream host_list(hosts);
    std::istringstream port_list(ports);
    std::string joined;
    for (std::string host, port; std::getline(host_list, host, ','); port.clear()) {
        std::getline(port_list, port, ',');
        joined += fmt::format("{}{}{}{}", joined.empty() ? "" : ",", host, port.empty() ? "" : ":", port);
    }
    return joined;
}

// In a connection string an empty value holds, as a listed host's empty port must. In an array, libpq would
// skip it.
std::string connection_string(const Uri::Parameters& parameters) {
    std::ostringstream text;
    for (const auto& [keyword, value] : parameters) {
        text << keyword << '=' << std::quoted(value, '\'') << ' ';
    }
    return text.str();
}

// After an @ or a / in a password, libpq takes the rest of it for the host, the port or the database. It does
// the same with options that lack their ? or the / before it.
bool may_show_password(const std::string& uri, Uri::Parameters& parts) {
    const auto has = [&](const char* part, const char* signs) {
        return parts[part].find_first_of(signs) != std::string::npos;
    };
    const std::string_view before_options = std::string_view(uri).substr(0, uri.find('?'));
    const auto path = before_options.find('/', uri.find("//") + 2);
    return before_options.find('@', path) != std::string::npos || has("user", "?=") || has("host", "@=") ||
           has("dbname", "=") || parts["port"].find_first_not_of("0123456789,") != std::string::npos;
}

bool is_connected(const Handle& handle) {
    return PQstatus(handle.get()) == CONNECTION_OK;
}

}  // namespace

Uri::Uri(const std::string& text) : parameters_(parameters_in(text)) {
    Parameters parts = parameters_;  // a copy, since looking for a part adds it
    if (may_show_password(text, parts)) {
        refuse_as_malformed();
    }
    database_ = parts["dbname"];
    shown_ = printable("postgresql://" + parts["user"] + (parts["user"].empty() ? "" : "@") +
                       hosts_with_ports(parts["host"], parts["port"]) + "/" + database_);
    parameters_.merge(Parameters{{"fallback_application_name", "ttt-server"},
                                 {"target_session_attrs", "read-write"},
                                 {"connect_timeout", "2"},
                                 {"keepalives_idle", "10"},
                                 {"keepalives_interval", "5"},
                                 {"keepalives_count", "3"},
                                 {"tcp_user_timeout", "25000"}});
    parameters_["client_encoding"] = "UTF8";
}

std::string Uri::failure_text(const std::string& cause) const {
    return cannot_use(shown_, cause);
}

Handle Uri::connect() const {
    Handle handle = try_to_connect();
    if (!is_connected(handle)) {
        throw Unavailable(failure_text(on_one_line(PQerrorMessage(handle.get()))));
    }
    return handle;
}

// libpq gives no code for a failure to connect. But a host that is up and isn't full, and won't have us even
// as a reader, has turned us away.
bool Uri::is_turned_away() const {
    const Uri any_host = with("target_session_attrs", "any");
    const auto ping = [&] { return PQping(connection_string(any_host.parameters_).c_str()); };
    if (const PGPing answer = ping(); answer != PQPING_OK) {
        return answer == PQPING_NO_ATTEMPT;
    }
    const Handle handle = any_host.try_to_connect();
    const std::string_view error = PQerrorMessage(handle.get());
    const bool is_full =
        error.find("too many") != std::string::npos || error.find("connection slots") != std::string::npos;
    return !is_connected(handle) && !is_full && ping() == PQPING_OK;
}

Uri Uri::narrowed_to(const pg_conn* connection) const {
    return with("host", PQhost(connection))
        .with("hostaddr", PQhostaddr(connection))
        .with("port", PQport(connection));
}

// Whatever goes wrong here shows again at the next connection.
void Uri::create_database_if_absent() const {
    if (database_.empty() || is_connected(try_to_connect())) {
        return;
    }
    if (const Handle handle = with("dbname", "postgres").try_to_connect(); is_connected(handle)) {
        const std::unique_ptr<char, void (*)(void*)> name(
            PQescapeIdentifier(handle.get(), database_.data(), database_.size()), PQfreemem);
        if (name) {
            PQclear(PQexec(handle.get(), ("CREATE DATABASE " + std::string(name.get()) +
                                          " ENCODING 'UTF8' TEMPLATE template0")
                                             .c_str()));
        }
    }
}

Uri Uri::with(const std::string& keyword, const std::string& value) const {
    Uri changed = *this;
    changed.parameters_[keyword] = value;
    return changed;
}

Handle Uri::try_to_connect() const {
    return {PQconnectdb(connection_string(parameters_).c_str()), PQfinish};
}

std::string on_one_line(std::string_view message) {
    std::string line;
    for (const char byte : message) {
        if (byte != '\n' && byte != '\t' && byte != ' ') {
            line += byte;
        } else if (!line.empty() && !line.ends_with(' ')) {
            line += ' ';
        }
    }
    return std::string(trimmed(line));
}

}  // namespace ttt::server::postgres
