#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>

#include "server/core/backend.hpp"

// Roles, errors and leadership, which are the same for every kind of database.
namespace ttt::server {

// Who opens a database.
enum class Role : std::uint8_t {
    server,   // the one that leads: it makes the database if need be, and migrates it
    command,  // one of the operator's, perhaps beside a running server
};

// Is called, from any thread, with a failure that the back end has survived.
using Warn = std::function<void(const std::string&)>;

// The wording of every error about a database.
inline std::string cannot_use(const std::string& database, const std::string& cause) {
    return "cannot use the database " + database + ": " + cause;
}

// The database is out of reach, or another server leads. Whether a commit that throws this happened isn't
// known, so all that is in memory must be read afresh.
struct Unavailable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// A back end that its server may lose to another server. An SQLite file is never lost in this way.
class LeadingBackend : public Backend {
public:
    // Any thread may call these functions.

    // Throws `Unavailable` if the lead is lost. While that is in doubt, it waits to find out.
    virtual void confirm_lead() {}

    // Lets a standby take over. Nothing may be committed after this.
    virtual void hand_over() {}

    // How long clients may yet wait for an earlier leader, which was frozen or cut off.
    virtual std::chrono::seconds time_to_notice() const { return {}; }
};

// A server that wants to lead.
class Candidate {
public:
    virtual ~Candidate() = default;

    // Null while another server leads. Throws `Unavailable` if waiting may help, and anything else if not.
    virtual std::unique_ptr<LeadingBackend> try_to_lead() = 0;
};

}  // namespace ttt::server
