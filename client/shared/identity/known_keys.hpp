#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace ttt::client {

// The keys that servers have shown, a file for each place where one was met.
class KnownKeys {
public:
    // With an empty path, no key is known or saved.
    explicit KnownKeys(std::filesystem::path folder) : folder_(std::move(folder)) {}

    static KnownKeys of_this_computer();

    std::optional<std::string> find(const std::string& place) const;
    void save(const std::string& place, const std::string& key) const;

private:
    std::filesystem::path file_for(const std::string& place) const;

    std::filesystem::path folder_;
};

// The folder's name, both in the data folder and in the gateway's state folder.
inline constexpr const char* known_keys_folder = "server_keys";

}  // namespace ttt::client
