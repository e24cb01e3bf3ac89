#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

#include <nlohmann/json.hpp>

// The client's own files: each is a JSON object that begins with its format's version.
namespace ttt::client {

using JsonRecord = nlohmann::ordered_json;

inline std::string record_text(int version, const JsonRecord& fields) {
    JsonRecord record{{"version", version}};
    record.update(fields);
    return record.dump(2) + '\n';
}

// Calls `extract` with the record. Throws if the record is of a later version, or is damaged; the message for
// damage includes `advice`.
void read_record(const std::filesystem::path& file, const std::string& content, int version,
                 const std::string& advice, auto extract) {
    try {
        const auto record = JsonRecord::parse(content);
        if (record.at("version").get<int>() > version) {
            throw std::runtime_error(file.string() + " was written by a newer version of ttt-client");
        }
        extract(record);
    } catch (const JsonRecord::exception&) {  // the exception's text might quote a token
        throw std::runtime_error(file.string() + " is damaged: " + advice);
    }
}

}  // namespace ttt::client
