#include "client/shared/identity/keyring.hpp"

#include <algorithm>
#include <ranges>

#include "client/shared/identity/json_record.hpp"
#include "client/shared/identity/private_file.hpp"
#include "common/system/crypto.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

constexpr int identity_version = 2;
constexpr int names_version = 1;
constexpr std::size_t max_remembered_names = 10;

// Calls `extract` with the file's record, if the file exists.
void take_record(const fs::path& path, const std::optional<std::string>& content, int version, auto extract) {
    if (content) {
        read_record(path, *content, version, "mend it, or move it away to start afresh", extract);
    }
}

Identity identity_in(const JsonRecord& record, const std::string& server, const Name& name) {
    return {server,
            name,
            record.at("token").get<std::string>(),
            record.at("addresses").get<std::vector<std::string>>(),
            record.contains("match") ? std::optional(record.at("match").get<std::string>()) : std::nullopt,
            record.value("key", ""),
            record.value("former_names", std::vector<std::string>()),
            record.value("was_offered_password", false)};
}

}  // namespace

Keyring Keyring::in_memory() {
    Keyring keyring{fs::path()};
    keyring.memory_ = std::make_shared<std::map<fs::path, std::string>>();
    return keyring;
}

std::optional<Descriptor> Keyring::lock(const std::string& server, const Name& name) const {
    return memory_ ? Descriptor() : lock_private_file(file_for(server, name).replace_extension("lock"));
}

std::optional<Identity> Keyring::find(const std::string& server, const Name& name) const {
    std::optional<Identity> identity;
    const fs::path file = file_for(server, name);
    take_record(file, read(file), identity_version,
                [&](const JsonRecord& record) { identity = identity_in(record, server, name); });
    if (identity) {
        return identity;
    }
    for (Identity& renamed : identities_on(server)) {
        if (std::ranges::count(renamed.former_names, name.key) > 0) {
            return std::move(renamed);
        }
    }
    return std::nullopt;
}

void Keyring::save(const Identity& identity) const {
    JsonRecord fields{{"server", identity.server},
                      {"name", identity.name.text},
                      {"token", identity.token},
                      {"addresses", identity.addresses}};
    if (identity.match) {
        fields["match"] = *identity.match;
    }
    if (!identity.key.empty()) {
        fields["key"] = identity.key;
    }
    if (!identity.former_names.empty()) {
        fields["former_names"] = identity.former_names;
    }
    if (identity.was_offered_password) {
        fields["was_offered_password"] = true;
    }
    write(file_for(identity.server, identity.name), record_text(identity_version, fields));
}

void Keyring::forget(const Identity& identity) const {
    const fs::path file = file_for(identity.server, identity.name);
    if (memory_) {
        memory_->erase(file);
    } else {
        fs::remove(file);
    }
}

void Keyring::rename(Identity& identity, const Name& name) const {
    const Identity before = identity;
    identity.name = name;
    if (name.key != before.name.key) {
        std::erase(identity.former_names, name.key);
        identity.former_names.push_back(before.name.key);
    }
    if (!identity.token.empty()) {
        save(identity);
    }
    if (name.key != before.name.key) {
        forget(before);
    }
    std::vector<Name> known = names();
    if (std::ranges::count(known, before.name.key, &Name::key) > 0) {
        std::erase_if(known,
                      [&](const Name& one) { return one.key == name.key && one.key != before.name.key; });
        *std::ranges::find(known, before.name.key, &Name::key) = name;
        save_names(known);
    }
}

std::vector<Identity> Keyring::identities() const {
    std::vector<fs::path> files;
    std::error_code none;
    if (memory_) {
        std::ranges::copy(std::views::keys(*memory_), std::back_inserter(files));
    } else {
        std::ranges::copy(fs::directory_iterator(directory_ / "identities", none), std::back_inserter(files));
    }
    std::vector<Identity> found;
    for (const fs::path& file : files) {
        try {
            take_record(file, file.extension() == ".json" ? read(file) : std::nullopt, identity_version,
                        [&](const JsonRecord& record) {
                            if (const auto name = parse_name(record.value("name", ""))) {
                                found.push_back(identity_in(record, record.at("server"), *name));
                            }
                        });
        } catch (const std::runtime_error&) {
            continue;  // `find` reports the error when this identity is asked for
        }
    }
    std::ranges::sort(found, {}, [](const Identity& identity) { return identity.name.text; });
    return found;
}

std::vector<Identity> Keyring::identities_on(const std::string& server) const {
    std::vector<Identity> found = identities();
    std::erase_if(found, [&](const Identity& identity) { return identity.server != server; });
    return found;
}

std::vector<Name> Keyring::names() const {
    std::vector<Name> names;
    const fs::path file = directory_ / "names.json";
    take_record(file, read(file), names_version, [&](const JsonRecord& record) {
        for (const auto& text : record.at("names").get<std::vector<std::string>>()) {
            if (const auto name = parse_name(text)) {
                names.push_back(*name);
            }
        }
    });
    return names;
}

std::vector<Name> Keyring::names_on(const std::string& server) const {
    const std::vector<Identity> all = identities();
    const auto known_here = [&](const std::string& key) {
        return std::ranges::find_if(
            all, [&](const Identity& one) { return one.server == server && one.name.key == key; });
    };
    std::vector<Name> known = names();
    for (Name& name : known) {
        for (const Identity& renamed : all) {
            for (const std::string& former : renamed.former_names) {
                if (renamed.name.key == name.key && known_here(name.key) == all.end() &&
                    known_here(former) != all.end()) {
                    name = known_here(former)->name;
                }
            }
        }
    }
    return known;
}

void Keyring::remember(const Name& name, bool as_usual) const {
    const std::vector<Name> before = names();
    std::vector<Name> after = before;
    const bool was_usual = !before.empty() && before.front().key == name.key;
    std::erase_if(after, [&](const Name& known) { return known.key == name.key; });
    after.insert(after.begin() + (as_usual || was_usual || after.empty() ? 0 : 1), name);
    after.resize(std::min(after.size(), max_remembered_names));
    if (after != before) {
        save_names(after);
    }
}

void Keyring::save_names(const std::vector<Name>& names) const {
    JsonRecord texts = JsonRecord::array();
    for (const Name& known : names) {
        texts.push_back(known.text);
    }
    write(directory_ / "names.json", record_text(names_version, {{"names", texts}}));
}

std::optional<std::string> Keyring::read(const fs::path& file) const {
    if (!memory_) {
        return read_private_file(file);
    }
    return memory_->contains(file) ? std::optional(memory_->at(file)) : std::nullopt;
}

void Keyring::write(const fs::path& file, const std::string& content) const {
    if (memory_) {
        (*memory_)[file] = content;
    } else {
        write_private_file(file, content);
    }
}

// The file's name is a hash, because the server chooses its id and must not get to choose a path.
fs::path Keyring::file_for(const std::string& server, const Name& name) const {
    return directory_ / "identities" / (sha256_hex(server + '\n' + name.key).substr(0, 32) + ".json");
}

}  // namespace ttt::client
