#include "client/shared/identity/known_keys.hpp"

#include "client/shared/identity/json_record.hpp"
#include "client/shared/identity/private_file.hpp"
#include "common/system/crypto.hpp"
#include "common/system/data_directory.hpp"
#include "common/text.hpp"

namespace ttt::client {
namespace {

constexpr int known_key_version = 1;

}  // namespace

// Without a home folder no keys are kept, so that reports still work.
KnownKeys KnownKeys::of_this_computer() try {
    return KnownKeys(data_directory() / known_keys_folder);
} catch (const std::runtime_error&) {
    return KnownKeys({});
}

std::optional<std::string> KnownKeys::find(const std::string& place) const {
    std::optional<std::string> key;
    const std::filesystem::path file = file_for(place);
    if (const auto content = folder_.empty() ? std::nullopt : read_private_file(file)) {
        read_record(file, *content, known_key_version, "mend it, or move it away to trust whoever answers",
                    [&](const JsonRecord& record) { key = record.at("key").get<std::string>(); });
    }
    return key;
}

void KnownKeys::save(const std::string& place, const std::string& key) const {
    if (!folder_.empty()) {
        write_private_file(file_for(place), record_text(known_key_version, {{"place", place}, {"key", key}}));
    }
}

std::filesystem::path KnownKeys::file_for(const std::string& place) const {
    return folder_ / (sha256_hex(ascii_lower(place)).substr(0, 32) + ".json");
}

}  // namespace ttt::client
