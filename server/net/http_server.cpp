#include "server/net/http_server.hpp"

#include <array>
#include <stdexcept>

#include <civetweb.h>

namespace ttt {
namespace {

int respond(mg_connection* connection, void* site) {
    const mg_request_info& request = *mg_get_request_info(connection);
    const std::string_view method = request.request_method;
    const HttpServer::Response response = method == "GET" || method == "HEAD"
                                              ? (*static_cast<HttpServer::Site*>(site))(request.local_uri)
                                              : HttpServer::Response{405, "Use GET.\n"};
    std::string text = "HTTP/1.1 " + std::to_string(response.status) + ' ' +
                       mg_get_response_code_text(connection, response.status);
    text.append("\r\nContent-Type: ").append(response.content_type);
    text.append("\r\nContent-Length: ").append(std::to_string(response.body.size()));
    text.append("\r\nAllow: GET, HEAD\r\nConnection: close\r\n\r\n");
    if (method != "HEAD") {
        text += response.body;
    }
    mg_write(connection, text.data(), text.size());
    return response.status;
}

// CivetWeb gives the reason for a failure to start only to its log.
thread_local std::string first_complaint;

int note_complaint(const mg_connection* /*connection*/, const char* message) {
    if (first_complaint.empty()) {
        first_complaint = message;
    }
    return 1;
}

}  // namespace

HttpServer::HttpServer(Address address, Site site)
    : address_(std::move(address)), site_(std::move(site)), context_(nullptr, mg_stop) {
    const std::string where = address_.text();
    std::array<const char*, 9> options{
        "listening_ports",    where.c_str(), "num_threads", "4", "connection_queue", "8",
        "request_timeout_ms", "2000",        nullptr};
    const mg_callbacks callbacks{.log_message = note_complaint};
    mg_init_library(0);
    first_complaint.clear();
    context_.reset(mg_start(&callbacks, nullptr, options.data()));
    mg_server_port port{};
    if (!context_ || mg_get_server_ports(context_.get(), 1, &port) != 1) {
        throw std::runtime_error("cannot serve HTTP on " + where + ": " + first_complaint);
    }
    address_.port = static_cast<std::uint16_t>(port.port);
    mg_set_request_handler(context_.get(), "/", respond, &site_);
}

}  // namespace ttt
