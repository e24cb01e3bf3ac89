#include <ctime>
#include <tuple>

#include <poll.h>
#include <unistd.h>

#include <fmt/chrono.h>

#include "client/gateway/gateway.hpp"
#include "common/text.hpp"

namespace ttt::gateway {

void log_line(const std::string& text) {
    if (pollfd output{STDERR_FILENO, POLLOUT, 0}; ::poll(&output, 1, 0) > 0) {
        const std::string line =
            fmt::format("{:%F %T} {}\n", fmt::localtime(std::time(nullptr)), printable(text.substr(0, 1000)));
        std::ignore = ::write(STDERR_FILENO, line.data(), line.size());
    }
}

}  // namespace ttt::gateway
