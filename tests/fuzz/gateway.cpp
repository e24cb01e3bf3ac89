#include "client/gateway/allowed_command.hpp"
#include "common/system/proxy_header.hpp"
#include "common/text.hpp"
#include "tests/fuzz/targets.hpp"
#include "tests/support/require.hpp"

namespace ttt {
namespace {

// As the server reads one.
void read_header(std::string_view bytes) {
    for (std::size_t taken = 0; taken <= bytes.size();) {
        const auto header = parse_proxy_header(bytes.substr(0, taken));
        if (!header) {
            return;
        }
        if (header->bytes_missing == 0) {
            const asio::ip::tcp::endpoint end(header->source.value_or(asio::ip::address()), 1);
            const auto again = parse_proxy_header(make_proxy_header(end, end, header->is_secured));
            require(again && again->source && again->is_secured == header->is_secured,
                    "a header changes in a round trip");
            return;
        }
        taken += header->bytes_missing;
        require(taken <= max_proxy_header_bytes, "a header without a bound");
    }
}

}  // namespace

void fuzz_gateway(std::string_view bytes) {
    read_header(bytes);
    const auto arguments = gateway::allowed_arguments(std::string(bytes));
    if (!arguments) {
        require(is_printable(arguments.error().message), "a control character got into a refusal");
        return;
    }
    for (const std::string& word : *arguments) {
        require(word.starts_with("--") || (&word == &arguments->front() && word != "bot" && word != "arena"),
                "a word could be a server or a program");
        require(!word.starts_with("--ca") && !word.starts_with("--results") && !word.starts_with("--file"),
                "an option could name a file");
    }
}

}  // namespace ttt
