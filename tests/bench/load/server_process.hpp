#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <sys/types.h>

#include "common/time.hpp"

namespace ttt::load {

// Throws with the system's reason unless the call succeeded.
void require_call(bool succeeded, const std::string& what);

// A ttt-server on loopback, with its limits lifted and a new folder, which is removed after. Its database is
// there, unless one is named.
class ServerProcess {
public:
    ServerProcess(std::filesystem::path program, const std::filesystem::path& parent_folder,
                  std::string database);
    ServerProcess(const ServerProcess&) = delete;
    ServerProcess& operator=(const ServerProcess&) = delete;
    ~ServerProcess();

    // Returns once it is listening. A second start takes the same port.
    void start(const std::vector<std::string>& flags = {});
    void kill();

    int port() const { return port_; }
    const std::filesystem::path& folder() const { return folder_; }
    const std::string& database() const { return database_; }

    Duration cpu_time() const;  // of all its threads
    double resident_kib() const;

private:
    std::filesystem::path program_;
    std::filesystem::path folder_;
    std::string database_;
    pid_t pid_ = 0;
    int port_ = 0;
};

}  // namespace ttt::load
