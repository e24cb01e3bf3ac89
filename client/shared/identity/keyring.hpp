#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/name.hpp"
#include "common/system/descriptor.hpp"

namespace ttt::client {

// What proves a name on one server.
struct Identity {
    std::string server;  // the id in its greeting, or its key if another server had that id first
    Name name;
    std::string token;
    std::vector<std::string> addresses;  // where the player has agreed to send the token
    std::optional<std::string> match;    // one that was left unfinished
    std::string key;  // the only one that the token may go to; empty if none has been met yet
    std::vector<std::string> former_names;  // their keys
    bool was_offered_password = false;

    bool operator==(const Identity&) const = default;
};

// The identities saved on this computer, one file each, so that two clients never write the same one.
// A file that is damaged or from a newer version is refused by name and left as it is.
class Keyring {
public:
    explicit Keyring(std::filesystem::path directory) : directory_(std::move(directory)) {}

    // One that never touches a disk, and has no locks.
    static Keyring in_memory();

    // Keeps other clients on this computer from the name. Nothing if one of them has it.
    std::optional<Descriptor> lock(const std::string& server, const Name& name) const;

    // By its name, or by one that it had before the host renamed it.
    std::optional<Identity> find(const std::string& server, const Name& name) const;
    void save(const Identity& identity) const;
    void forget(const Identity& identity) const;

    // The usual name follows.
    void rename(Identity& identity, const Name& name) const;

    // Of every server, by name. Files that can't be read are passed over.
    std::vector<Identity> identities() const;
    std::vector<Identity> identities_on(const std::string& server) const;

    // The names played under here, the usual one first.
    std::vector<Name> names() const;

    // The same, but for a name that was given on another server, which is here still the one it replaced.
    std::vector<Name> names_on(const std::string& server) const;

    void remember(const Name& name, bool as_usual) const;

private:
    void save_names(const std::vector<Name>& names) const;
    std::optional<std::string> read(const std::filesystem::path& file) const;
    void write(const std::filesystem::path& file, const std::string& content) const;
    std::filesystem::path file_for(const std::string& server, const Name& name) const;

    std::filesystem::path directory_;
    std::shared_ptr<std::map<std::filesystem::path, std::string>> memory_;  // in place of the files
};

}  // namespace ttt::client
