#pragma once

#include <vector>

#include "common/system/address.hpp"

namespace ttt::client {

// All the places where one server may be: its own, and those of its standbys. Either all speak TLS or none.
class Addresses {
public:
    static constexpr std::size_t max_count = 16;

    Addresses(Address only = {}) : all_{std::move(only)} {}

    // Parses a list of addresses with commas between them.
    static Expected<Addresses> parse(std::string_view text);

    const std::vector<Address>& all() const { return all_; }
    bool tls() const { return all_.front().tls; }

    std::vector<std::string> texts() const;
    std::string text() const;

private:
    std::vector<Address> all_;
};

}  // namespace ttt::client
