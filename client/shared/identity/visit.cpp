#include "client/shared/identity/visit.hpp"

#include <cstdlib>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "common/system/data_directory.hpp"

namespace ttt::client {
namespace {

std::string variable(const std::string& name) {
    const char* value = std::getenv(("TTT_VISIT_" + name).c_str());
    return value != nullptr ? value : "";
}

std::string to_hex(const std::string& bytes) {
    return fmt::format("{:02x}", fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), ""));
}

std::string from_hex(const std::string& digits) {
    std::string bytes;
    for (std::size_t at = 0; at < digits.size(); at += 2) {
        bytes += static_cast<char>(std::stoi(digits.substr(at, 2), nullptr, 16));
    }
    return bytes;
}

}  // namespace

void Visit::share_keys_folder(const std::string& folder) {
    ::setenv("TTT_VISIT_KEYS", folder.c_str(), 1);
}

std::string Visit::shared_keys_folder() {
    return variable("KEYS");
}

std::vector<std::string> Visit::as_variables() const {
    return {"TTT_VISIT_USER=" + user_name, "TTT_VISIT_GATEWAY=" + gateway.text(),
            "TTT_VISIT_HEADER=" + to_hex(proxy_header), "TTT_VISIT_FOLDER=" + folder,
            "TTT_VISIT_KEYS=" + keys_folder};
}

std::optional<Visit> Visit::from_environment() {
    const auto gateway = parse_address(variable("GATEWAY"));
    if (!gateway) {
        return std::nullopt;
    }
    return Visit{variable("USER"), *gateway, from_hex(variable("HEADER")), variable("FOLDER")};
}

std::string ssh_command(const Address& gateway, const std::string& options) {
    return fmt::format("ssh {}{}{}", options.empty() ? "" : options + ' ',
                       gateway.port == 22 ? "" : fmt::format("-p {} ", gateway.port), gateway.host);
}

Keyring keyring_for(const std::optional<Visit>& visit) {
    if (!visit) {
        return Keyring(data_directory());
    }
    return visit->folder.empty() ? Keyring::in_memory() : Keyring(visit->folder);
}

}  // namespace ttt::client
