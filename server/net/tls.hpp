#pragma once

#include <string>

#include <asio/ssl/context.hpp>

namespace ttt::server {

// A context for TLS 1.2 and later, with no key loaded.
asio::ssl::context new_tls_context();

// Throws with the file's name and what is wrong with it.
asio::ssl::context load_tls_context(const std::string& certificate_file, const std::string& key_file);

}  // namespace ttt::server
