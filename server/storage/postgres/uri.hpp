#pragma once

#include <memory>
#include <stdexcept>
#include <string>

struct pg_conn;

namespace ttt::postgres {

using Handle = std::unique_ptr<pg_conn, void (*)(pg_conn*)>;

// A host is up, but won't have us: as for a wrong password, or a database that it lacks.
struct TurnedAway : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Where a database is, and how to sign in to it. No message shows more of that than `shown` does.
class Uri {
public:
    // Throws if it is malformed, or if a part of its password could be taken for something else.
    explicit Uri(std::string text);

    const std::string& shown() const { return shown_; }
    std::string failure_text(const std::string& cause) const;

    // To a host that takes writes. Throws `Unavailable` if none does just now, or `TurnedAway`.
    Handle connect() const;

    // Does nothing unless the host lacks the database, and we may make it.
    void create_database_if_absent() const;

private:
    Handle try_to_connect(const char* keyword, const char* value) const;

    std::string text_;
    std::string shown_;
    std::string database_;
};

// libpq's messages have several lines.
std::string on_one_line(std::string_view message);

}  // namespace ttt::postgres
