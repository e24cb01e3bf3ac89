#include "client/bots/process/machine.hpp"

#include <algorithm>
#include <fstream>
#include <set>
#include <string>

#include <sched.h>

#include <fmt/core.h>

namespace ttt::client {

int whole_cores() {
    cpu_set_t allowed{};
    ::sched_getaffinity(0, sizeof allowed, &allowed);
    std::set<std::string> cores;
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
        if (CPU_ISSET(cpu, &allowed)) {
            std::string siblings = std::to_string(cpu);
            std::ifstream(fmt::format("/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list", cpu)) >>
                siblings;
            cores.insert(siblings);
        }
    }
    int count = static_cast<int>(cores.size());
    int quota = 0;
    int period = 0;
    if (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period && period > 0) {
        count = std::min(count, quota / period);
    }
    return std::max(count, 1);
}

}  // namespace ttt::client
