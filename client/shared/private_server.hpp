#pragma once

#include <filesystem>
#include <string>

#include <sys/types.h>

#include "client/shared/programs.hpp"
#include "common/system/address.hpp"
#include "common/system/descriptor.hpp"
#include "common/system/temporary_folder.hpp"

namespace ttt::client {

// A ttt-server that runs for as long as this object and our process do. Ctrl-C doesn't reach it.
class PrivateServer {
public:
    struct Launch {
        Words arguments;
        std::string address_line = "listening on ";  // the prefix of the line that has the wanted address
        std::filesystem::path log;                   // empty for our own standard error
        bool takes_our_settings = false;   // the TTT_ variables, which are for a server that the user hosts
        bool is_suspended_with_us = true;  // by Ctrl-Z, so that no clock runs meanwhile
    };

    // Both constructors throw if the server doesn't start.
    explicit PrivateServer(const Launch& launch);
    // Listens on loopback, with the database and log in the folder.
    explicit PrivateServer(const std::filesystem::path& folder);
    PrivateServer(const PrivateServer&) = delete;
    PrivateServer& operator=(const PrivateServer&) = delete;
    ~PrivateServer();

    const Address& address() const { return address_; }
    // The process id, or 0 once the server has ended.
    pid_t id() const { return id_; }
    // Call after waiting for the process yourself, so that the destructor leaves its id alone.
    void forget() { id_ = 0; }
    void throw_if_ended();

    static std::filesystem::path database_in(const std::filesystem::path& folder) {
        return folder / "server.db";
    }

private:
    std::filesystem::path log_;
    Descriptor output_;
    pid_t id_ = 0;
    Address address_;
};

// Serves a copy of an arena's database, so that looking at it disturbs nothing, even while it runs.
class ResultsServer {
public:
    explicit ResultsServer(const std::filesystem::path& results);

    const Address& address() const { return server_.address(); }

private:
    TemporaryFolder folder_;
    PrivateServer server_;
};

}  // namespace ttt::client
