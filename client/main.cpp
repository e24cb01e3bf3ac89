#include <exception>
#include <iostream>

#include "client/options.hpp"
#include "client/process/keeper.hpp"
#include "client/run.hpp"
#include "common/text.hpp"

int main(int argc, char** argv) try {
    if (argc > 1 && argv[0] == ttt::keeper_name) {
        ttt::keep(argv + 1);
    }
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
