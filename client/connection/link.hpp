#pragma once

#include <memory>
#include <optional>
#include <string>

#include "common/system/address.hpp"
#include "common/time.hpp"

namespace ttt {

// The client's way to the server, and the one place where it waits. Only `wait` blocks.
class Link {
public:
    Link(Address address, const std::string& ca_file);
    ~Link();

    const Address& address() const;

    // Drops any earlier connection. Success shows as a first line, and failure as `take_line` throwing.
    void connect();
    void close();
    bool is_loopback() const;

    void send(std::string_view bytes);
    std::optional<std::string> take_line();

    struct Wake {
        bool can_read_keyboard = false;
        bool was_interrupted = false;  // by SIGINT
    };

    // Until something happens, the window changes or the deadline comes. Throws `Quit` on a signal to end.
    Wake wait(Instant deadline, bool keyboard);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace ttt
