#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <libssh/callbacks.h>
#include <libssh/server.h>
#include <poll.h>

#include "client/gateway/client_process.hpp"
#include "client/gateway/identity_folder.hpp"

namespace ttt::gateway {

// The server's side of SSH on one socket. It grants authentication, one session channel, a terminal and one
// command, and refuses everything else. Only `disconnect` blocks.
class SshConnection {
public:
    // What the visitor has said so far.
    struct ClientRequests {
        int attempts = 0;  // login attempts; a key's offer and its signature count as one
        std::string user_name;
        std::vector<ProvedKey> keys;
        bool has_unreadable_key = false;
        bool is_unanswerable = false;  // an unreadable key came first, when libssh can't refuse it
        std::optional<TerminalRequest> terminal;
        bool was_resized = false;
        std::optional<std::string> command;  // empty for a shell
        std::string input;
        bool has_input_ended = false;
        bool has_closed_channel = false;
    };

    static constexpr int max_attempts = 20;

    // Whether the keys so far identify the visitor, so that no more need be asked for.
    using IsKnown = std::function<bool(const ClientRequests&)>;

    // Nobody is authenticated unless `admits` is set. Throws if libssh can't take the socket.
    SshConnection(ssh_bind bind, Descriptor socket, bool admits, IsKnown is_known);
    SshConnection(const SshConnection&) = delete;
    SshConnection& operator=(const SshConnection&) = delete;
    ~SshConnection();

    ClientRequests& heard() { return heard_; }

    // What to wait for before the next `proceed`.
    pollfd awaited() const;
    void proceed();

    bool is_open() const;

    // Why the connection closed before the key exchange, if it did.
    std::optional<std::string> failure_to_agree() const;

    // Whether the visitor has taken what was written, and has room for more.
    bool can_write() const;

    // Removes from `text` what it has sent.
    void write(std::string& text, bool is_error);

    void close_channel(int exit_status);

    // The visitor's client shows the reason. With an empty reason, that client is left to hang up first.
    void disconnect(const std::string& reason);

private:
    using Message = std::unique_ptr<ssh_message_struct, void (*)(ssh_message)>;

    void count_login_requests();
    void set_callbacks();
    void answer_logins();
    bool count_attempt();
    void refuse_dropped_request();
    void answer_login(ssh_message request);
    void answer_key(ssh_message request);
    void answer_offer(ssh_message request, const ProvedKey& key);
    void answer_signature(ssh_message request, const ProvedKey& key);
    bool has_proved(const ProvedKey& key) const;
    bool is_out_of_attempts_with_key() const;
    bool can_go_on_after_signing() const;
    void admit_or_ask_for_more(ssh_message request, bool has_no_more);
    void admit(ssh_message request);
    ssh_channel open_channel();
    int take_command(const char* command);

    ClientRequests heard_;
    bool admits_;
    IsKnown is_known_;
    std::map<std::string, int> offers_;  // the number of offers, by fingerprint
    bool awaits_signature_ = false;
    bool is_authenticated_ = false;
    bool has_exchanged_keys_ = false;
    int unanswered_requests_ = 0;  // login requests
    ssh_server_callbacks_struct server_callbacks_{};
    ssh_channel_callbacks_struct channel_callbacks_{};
    std::unique_ptr<ssh_session_struct, void (*)(ssh_session)> session_{::ssh_new(), ::ssh_free};
    std::unique_ptr<ssh_event_struct, void (*)(ssh_event)> event_{::ssh_event_new(), ::ssh_event_free};
    Message last_request_{nullptr, ::ssh_message_free};
    ssh_channel channel_ = nullptr;  // the session owns it
};

}  // namespace ttt::gateway
