#include <exception>
#include <iostream>

#include "client/options.hpp"
#include "client/run.hpp"
#include "common/text.hpp"

int main(int argc, char** argv) try {
    const auto parsed = ttt::parse_client_options(argc, argv);
    if (const int* status = std::get_if<int>(&parsed)) {
        return *status;
    }
    ttt::run_client(std::get<ttt::ClientOptions>(parsed));
    return 0;
} catch (const std::exception& error) {
    std::cerr << "ttt-client: " << ttt::printable(error.what()) << '\n';
    return 1;
}
