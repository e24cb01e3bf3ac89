#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "common/system/address.hpp"

struct mg_context;

namespace ttt {

// Answers GET and HEAD from threads of its own, for as long as it lives.
class HttpServer {
public:
    struct Response {
        int status = 200;
        std::string body;
        std::string_view content_type = "text/plain; charset=utf-8";
    };
    using Site = std::function<Response(std::string_view path)>;

    // Throws if it can't listen there.
    HttpServer(Address address, Site site);
    HttpServer(const HttpServer&) = delete;  // its threads refer to it
    HttpServer& operator=(const HttpServer&) = delete;

    const Address& address() const { return address_; }

private:
    Address address_;
    Site site_;
    std::unique_ptr<mg_context, void (*)(mg_context*)> context_;
};

}  // namespace ttt
