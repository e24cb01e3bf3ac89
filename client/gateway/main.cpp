#include <exception>
#include <iostream>

#include "client/gateway/gateway.hpp"
#include "common/text.hpp"

int main(int argc, char** argv) try {
    const auto parsed = ttt::gateway::parse_gateway_options(argc, argv);
    if (const int* status = std::get_if<int>(&parsed)) {
        return *status;
    }
    ttt::gateway::run_gateway(std::get<ttt::gateway::GatewayOptions>(parsed));
    return 0;
} catch (const std::exception& error) {
    std::cerr << "ttt-ssh: " << ttt::printable(error.what()) << '\n';
    return 1;
}
