#include "server/storage/postgres/uri.hpp"

#include <array>
#include <map>
#include <sstream>

#include <libpq-fe.h>

#include <fmt/core.h>

#include "common/text.hpp"
#include "server/storage/open.hpp"

namespace ttt::postgres {
namespace {

// libpq's own complaint would quote the URI.
[[noreturn]] void refuse_as_malformed() {
    throw std::runtime_error(
        "the database's URI is malformed: write postgresql://USER:PASSWORD@HOST:PORT/NAME, with %40 for "
        "an @ in the password, %2F for a / and %25 for a %, and only options that libpq knows");
}

std::map<std::string, std::string> parts_of(const std::string& uri) {
    const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
        PQconninfoParse(uri.c_str(), nullptr), PQconninfoFree);
    if (!options) {
        refuse_as_malformed();
    }
    std::map<std::string, std::string> parts;
    for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
        parts[option->keyword] = option->val != nullptr ? option->val : "";
    }
    return parts;
}

// libpq keeps them as two lists.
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

// What is before the URI is a default, which it may override, and what is after overrides it.
struct Parameters {
    std::array<const char*, 12> keywords;
    std::array<const char*, 12> values;

    Parameters(const std::string& uri, const char* keyword, const char* value)
        : keywords{"fallback_application_name",
                   "connect_timeout",
                   "keepalives_idle",
                   "keepalives_interval",
                   "keepalives_count",
                   "tcp_user_timeout",
                   "dbname",
                   "client_encoding",
                   "target_session_attrs",
                   keyword},
          values{"ttt-server", "2", "10", "5", "3", "25000", uri.c_str(), "UTF8", "read-write", value} {}
};

bool is_connected(const Handle& handle) {
    return PQstatus(handle.get()) == CONNECTION_OK;
}

}  // namespace

// After an @ or a / in a password, libpq takes the rest of it for the host, the port or the database.
Uri::Uri(std::string text) : text_(std::move(text)) {
    auto parts = parts_of(text_);
    const std::string_view before_options = std::string_view(text_).substr(0, text_.find('?'));
    const bool has_late_at_sign =
        before_options.find('@', before_options.find('/', text_.find("//") + 2)) != std::string::npos;
    if (has_late_at_sign || parts["host"].find('@', 1) != std::string::npos ||
        text_.find("@@") != std::string::npos ||
        parts["port"].find_first_not_of("0123456789,") != std::string::npos) {
        refuse_as_malformed();
    }
    database_ = parts["dbname"];
    shown_ = printable("postgresql://" + parts["user"] + (parts["user"].empty() ? "" : "@") +
                       hosts_with_ports(parts["host"], parts["port"]) + "/" + database_);
}

std::string Uri::failure_text(const std::string& cause) const {
    return "cannot use the database " + shown_ + ": " + cause;
}

// libpq gives no code for a failure to connect. But a host that is up, and won't have us even as a reader,
// has refused us.
Handle Uri::connect() const {
    Handle handle = try_to_connect(nullptr, nullptr);
    if (is_connected(handle)) {
        return handle;
    }
    const std::string failure = failure_text(on_one_line(PQerrorMessage(handle.get())));
    const Parameters any_host(text_, "target_session_attrs", "any");
    const auto is_up = [&] { return PQpingParams(any_host.keywords.data(), any_host.values.data(), 1); };
    const PGPing ping = is_up();
    if (ping == PQPING_NO_ATTEMPT ||
        (ping == PQPING_OK && !is_connected(try_to_connect("target_session_attrs", "any")) &&
         is_up() == PQPING_OK)) {
        throw TurnedAway(failure);
    }
    throw Unavailable(failure);
}

// Whatever goes wrong here shows again at the next connection.
void Uri::create_database_if_absent() const {
    if (database_.empty() || is_connected(try_to_connect(nullptr, nullptr))) {
        return;
    }
    if (const Handle handle = try_to_connect("dbname", "postgres"); is_connected(handle)) {
        const std::unique_ptr<char, void (*)(void*)> name(
            PQescapeIdentifier(handle.get(), database_.data(), database_.size()), PQfreemem);
        if (name) {
            PQclear(PQexec(handle.get(), ("CREATE DATABASE " + std::string(name.get()) +
                                          " ENCODING 'UTF8' TEMPLATE template0")
                                             .c_str()));
        }
    }
}

Handle Uri::try_to_connect(const char* keyword, const char* value) const {
    const Parameters parameters(text_, keyword, value);
    return {PQconnectdbParams(parameters.keywords.data(), parameters.values.data(), 1), PQfinish};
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

}  // namespace ttt::postgres
