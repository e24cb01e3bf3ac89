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
    std::string server;  // the server's id, or its key if another server had that id first
    Name name;
    std::string token;
    std::vector<std::string> addresses;  // where the player has agreed to send the token
    std::optional<std::string> match;    // a match that was left unfinished
    std::string key;  // the only server key that the token may go to; empty until one is seen
    std::vector<std::string> former_names;  // holds each name's key
    bool was_offered_password = false;

    bool operator==(const Identity&) const = default;
};

// The identities saved on this computer, one file each, so that two clients never write the same one.
// A file that is damaged or from a newer version is refused by name and left as it is.
class Keyring {
public:
    explicit Keyring(std::filesystem::path directory) : directory_(std::move(directory)) {}

    // Returns a keyring that never touches a disk, and has no locks.
    static Keyring in_memory();

    // Keeps other clients on this computer from using the name. Returns nothing if another holds the lock.
    std::optional<Descriptor> lock(const std::string& server, const Name& name) const;

    // Finds an identity by its name, or by a name that it had before the host renamed it.
    std::optional<Identity> find(const std::string& server, const Name& name) const;
    void save(const Identity& identity) const;
    void forget(const Identity& identity) const;

    // Renames the identity, and its entry among the remembered names.
    void rename(Identity& identity, const Name& name) const;

    // Returns the identities of every server, by name. Unreadable files are skipped.
    std::vector<Identity> identities() const;
    std::vector<Identity> identities_on(const std::string& server) const;

    // The names played under here, the usual one first.
    std::vector<Name> names() const;

    // Like `names`, but a name that was renamed only on another server appears as this server knows it.
    std::vector<Name> names_on(const std::string& server) const;

    void remember(const Name& name, bool as_usual) const;

private:
    void save_names(const std::vector<Name>& names) const;
    std::optional<std::string> read(const std::filesystem::path& file) const;
    void write(const std::filesystem::path& file, const std::string& content) const;
    std::filesystem::path file_for(const std::string& server, const Name& name) const;

    std::filesystem::path directory_;
    // Holds the files' contents in an in-memory keyring.
    std::shared_ptr<std::map<std::filesystem::path, std::string>> memory_;
};

}  // namespace ttt::client
