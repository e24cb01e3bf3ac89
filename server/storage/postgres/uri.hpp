#pragma once

#include <map>
#include <memory>
#include <string>

struct pg_conn;

namespace ttt::server::postgres {

using Handle = std::unique_ptr<pg_conn, void (*)(pg_conn*)>;

// Where a database is, and how to sign in to it. No message shows more of that than `shown` does.
class Uri {
public:
    using Parameters = std::map<std::string, std::string>;  // by libpq's keywords

    // Throws if it is malformed, or if a part of its password could be taken for something else.
    explicit Uri(const std::string& text);

    const std::string& shown() const { return shown_; }
    std::string failure_text(const std::string& cause) const;

    // Connects, by default to a host that takes writes. Throws `Unavailable` if it can't.
    Handle connect() const;

    // After `connect` has failed: whether the fault is ours, as with a wrong password, so that waiting won't
    // help.
    bool is_turned_away() const;

    // The URI with only the host that this connection reached, since hosts listed before it may be slow to
    // fail.
    Uri narrowed_to(const pg_conn* connection) const;

    // Does nothing unless the host lacks the database, and we may make it.
    void create_database_if_absent() const;

private:
    Uri with(const std::string& keyword, const std::string& value) const;
    Handle try_to_connect() const;

    Parameters parameters_;
    std::string shown_;
    std::string database_;
};

// libpq's messages have several lines.
std::string on_one_line(std::string_view message);

}  // namespace ttt::server::postgres
