#pragma once

#include "client/bots/process/process.hpp"

namespace ttt::client {

// What is to be run, and all that it needs beyond the system's programs.
struct Job {
    Words words;
    std::filesystem::path files;              // the job gets a copy of this folder
    std::filesystem::path files_at = "/bot";  // where the copy is, in a sandbox
    std::filesystem::path folder = "/bot";    // the working directory, in a sandbox
    Words programs;                           // interpreters and compilers, wherever they are installed
    Words libraries;                          // folders that the programs need
};

// Runs a job under bubblewrap, with no network and none of the user's files, processes or variables. All that
// it can write is in memory, is bounded, and ends with it.
class Sandbox {
public:
    static constexpr std::uintmax_t spare_bytes = std::uintmax_t{64} << 20U;

    // No job sees the `private_folders`, even if they lie among the system's or an interpreter's. They are
    // real paths.
    Sandbox(std::string bubblewrap, std::vector<std::filesystem::path> private_folders);

    // Whether every job can see the path.
    bool shows(const std::filesystem::path& path) const;

    Launch launch_for(const Job& job) const;

private:
    std::vector<std::filesystem::path> installation_of(const std::filesystem::path& program) const;
    bool holds_private(const std::filesystem::path& folder) const;

    std::string bubblewrap_;
    std::vector<std::filesystem::path> private_folders_;
    std::vector<std::filesystem::path> system_;
};

}  // namespace ttt::client
