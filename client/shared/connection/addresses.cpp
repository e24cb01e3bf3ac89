#include "client/shared/connection/addresses.hpp"

#include <algorithm>
#include <iterator>

namespace ttt::client {

Expected<Addresses> Addresses::parse(std::string_view text) {
    Addresses addresses;
    addresses.all_.clear();
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        const auto address = parse_address(text.substr(start, end - start));
        if (!address) {
            return address.error();
        }
        if (addresses.all_.size() == max_count) {
            return Error{"a server can have " + std::to_string(max_count) + " addresses at most"};
        }
        if (std::ranges::count(addresses.texts(), address->text()) == 0) {
            addresses.all_.push_back(*address);
        }
        if (address->tls != addresses.tls()) {
            return Error{"put tls:// before each of the server's addresses, or before none"};
        }
        start = end + 1;
    }
    return addresses;
}

std::vector<std::string> Addresses::texts() const {
    std::vector<std::string> texts;
    std::ranges::transform(all_, std::back_inserter(texts), &Address::text);
    return texts;
}

std::string Addresses::text() const {
    std::string joined;
    for (const Address& address : all_) {
        joined += joined.empty() ? "" : ",";
        joined += address.text();
    }
    return joined;
}

}  // namespace ttt::client
