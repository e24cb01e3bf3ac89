#include "client/gateway/visitor.hpp"

#include <algorithm>
#include <csignal>

#include <malloc.h>

#include "client/gateway/allowed_command.hpp"
#include "client/gateway/gateway.hpp"
#include "client/gateway/identity_folder.hpp"
#include "client/gateway/ssh_connection.hpp"
#include "client/shared/identity/visit.hpp"
#include "common/system/command_line.hpp"
#include "common/time.hpp"

namespace ttt::gateway {
namespace {

using namespace std::chrono_literals;

constexpr Duration longest_stall = 60s;
constexpr Duration time_to_refuse = 20s;
constexpr Duration time_to_part = 3s;
constexpr unsigned seconds_to_stop = 6;
constexpr int longest_wait_ms = 1000;  // a signal may come just before a wait
constexpr std::size_t max_input_bytes = std::size_t{256} * 1024;
constexpr std::size_t max_heap_bytes = std::size_t{8} << 20U;  // libssh bounds none of its own buffers
constexpr int cut_off_status = 255;                            // as ssh itself gives for a lost connection

volatile std::sig_atomic_t must_stop = 0;

void stop_soon(int /*signal*/) {
    must_stop = 1;
    ::alarm(seconds_to_stop);
}

std::size_t heap_bytes() {
    const auto heap = ::mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

class Visitor {
public:
    Visitor(Arrival arrival, const GatewayOptions& options, const HostKey& host_key,
            const std::string& client_program)
        : arrival_(std::move(arrival)),
          options_(options),
          client_program_(client_program),
          ssh_(host_key.bind(), std::move(arrival_.socket), !arrival_.rejection,
               [&options](const SshConnection::ClientRequests& heard) {
                   return is_known(options.state, heard.keys, heard.user_name);
               }),
          heard_(ssh_.heard()) {}

    Ending serve() try {
        while (true) {
            if (const auto ending = ending_now()) {
                return part(*ending);
            }
            step();
        }
    } catch (const std::runtime_error& error) {
        log_line(error.what());
        return part(Ending::failed);
    }

private:
    void step() {
        if (heard_.command && !has_begun_) {
            begin(*heard_.command);
        }
        relay();
        if (has_begun_ && !has_finished_ && is_output_over()) {
            has_finished_ = has_written_ = true;
            ssh_.close_channel(client_ ? client_->exit_status() : status_without_client_);
        }
        wait();
    }

    std::optional<Ending> ending_now() const {
        const Instant now = SteadyClock::now();
        if (!ssh_.is_open() || heard_.has_closed_channel) {
            return Ending::left;
        }
        if (must_stop != 0) {
            return Ending::stopping;
        }
        if (arrival_.rejection && (heard_.attempts > 0 || now - came_at_ > time_to_refuse)) {
            return arrival_.rejection;
        }
        if (heard_.attempts > SshConnection::max_attempts) {
            return Ending::many_attempts;
        }
        if (heard_.is_unanswerable) {
            return Ending::unreadable_key;
        }
        if (heard_.input.size() > max_input_bytes || heap_bytes() > heap_at_first_ + max_heap_bytes) {
            return Ending::flooded;
        }
        if (!has_begun_) {
            return now - came_at_ > options_.login_time ? std::optional(Ending::slow_login) : std::nullopt;
        }
        if (!has_finished_ && !ssh_.can_write() &&
            now - could_write_at_ > std::min<Duration>(longest_stall, options_.idle_time)) {
            return Ending::stalled;
        }
        return now - active_at_ > options_.idle_time ? std::optional(Ending::idle) : std::nullopt;
    }

    void begin(const std::string& command) {
        has_begun_ = true;
        active_at_ = could_write_at_ = SteadyClock::now();
        ::alarm(0);
        const auto arguments = allowed_arguments(command);
        if (asks_for_help(command)) {
            say(visitors_help(), output_);
        } else if (!arguments) {
            say("ttt-ssh: " + arguments.error().message + " The command \"help\" shows what you can type.\n",
                errors_);
            status_without_client_ = usage_status;
        } else {
            start_client(*arguments);
        }
    }

    void start_client(const client::Words& arguments) {
        client::Visit visit{heard_.user_name, arrival_.gateway, arrival_.proxy_header};
        if (!heard_.keys.empty()) {
            visit.folder =
                folder_.emplace(options_.state, heard_.keys, heard_.user_name, options_.max_identities)
                    .path();
            say(visit.folder.empty() ? "ttt-ssh: This gateway has no room to remember another key, so it "
                                       "won't know you next time.\n"
                                     : "",
                errors_);
            say(folder_->is_set_apart()
                    ? "ttt-ssh: One of your keys is known here under another user name, so you "
                      "are taken for someone who shares it. If that was you, connect with that user name.\n"
                    : "",
                errors_);
        } else if (heard_.has_unreadable_key) {
            say("ttt-ssh: " + std::string(reason_for(Ending::unreadable_key)) + " You go on without a key.\n",
                errors_);
        }
        client::Words words{client_program_};
        words.insert(words.end(), arguments.begin(), arguments.end());
        if (!options_.ca_file.empty()) {
            words.push_back("--ca=" + options_.ca_file);
        }
        client::Words variables = visit.as_variables();
        variables.push_back("TTT_SERVER=" + options_.server.text());
        client_.emplace(words, std::move(variables), heard_.terminal);
    }

    void say(std::string_view text, std::string& stream) const {
        for (const char byte : text) {
            stream += byte == '\n' && heard_.terminal ? "\r\n" : std::string(1, byte);
        }
    }

    // Output is read only once earlier output is sent, so a stalled visitor's backlog stays in their client.
    void relay() {
        if (client_) {
            if (std::exchange(heard_.was_resized, false) && heard_.terminal) {
                client_->resize(*heard_.terminal);
            }
            pass_input(client_->input);
            take_output(client_->errors, errors_);
            take_output(client_->output, output_);
        }
        has_written_ = (!output_.empty() || !errors_.empty()) && ssh_.can_write();
        ssh_.write(errors_, true);
        ssh_.write(output_, false);
        if (ssh_.can_write()) {
            could_write_at_ = SteadyClock::now();
        }
    }

    void pass_input(Descriptor& input) {
        if (!heard_.input.empty()) {
            const auto written = ::write(input.number(), heard_.input.data(), heard_.input.size());
            // Input waits if the pipe is full, and is dropped on other errors.
            if (written > 0 || errno != EAGAIN) {
                heard_.input.erase(0, written > 0 ? written : std::string::npos);
                active_at_ = written > 0 ? SteadyClock::now() : active_at_;
            }
        }
        if (heard_.input.empty() && heard_.has_input_ended && !heard_.terminal) {
            input = Descriptor();
        }
    }

    void take_output(Descriptor& stream, std::string& unsent) {
        if (!stream.is_open() || !unsent.empty()) {
            return;
        }
        std::array<char, 16384> bytes{};
        if (const auto length = ::read(stream.number(), bytes.data(), bytes.size()); length > 0) {
            unsent.assign(bytes.data(), length);
            active_at_ = SteadyClock::now();
        } else if (length == 0 || errno != EAGAIN) {
            stream = Descriptor();
        }
    }

    bool is_output_over() const {
        return output_.empty() && errors_.empty() &&
               !(client_ && (client_->output.is_open() || client_->errors.is_open()));
    }

    void wait() {
        std::array<pollfd, 4> awaited{ssh_.awaited(), {-1}, {-1}, {-1}};
        if (client_) {
            awaited[1] = {heard_.input.empty() ? -1 : client_->input.number(), POLLOUT};
            awaited[2] = {output_.empty() ? client_->output.number() : -1, POLLIN};
            awaited[3] = {errors_.empty() ? client_->errors.number() : -1, POLLIN};
        }
        // libssh reads while it writes, so there may be news that no descriptor shows.
        ::poll(awaited.data(), awaited.size(), has_written_ ? 1 : longest_wait_ms);
        ssh_.proceed();
    }

    // The client first gets a moment to leave the visitor's terminal as it found it. OpenSSH drops output
    // that arrives together with a disconnection, so the reason then follows that output, and the channel
    // closes.
    Ending part(Ending ending) {
        const std::string reason(reason_for(ending));
        if (client_ && !has_finished_ && ending != Ending::left && ending != Ending::stalled &&
            ending != Ending::flooded) {
            client_->ask_to_end();
            if (relay_until([&] { return is_output_over(); })) {
                say("ttt-ssh: " + reason + '\n', heard_.terminal ? output_ : errors_);
                relay_until([&] { return is_output_over(); });
                ssh_.close_channel(cut_off_status);
                relay_until([&] { return heard_.has_closed_channel; });
            }
        }
        if (const auto failure = ssh_.failure_to_agree(); failure && arrival_.may_log) {
            log_line("a key exchange failed: " + *failure);
        }
        client_.reset();
        folder_.reset();
        ssh_.disconnect(ending == Ending::left || heard_.has_closed_channel ? "" : reason);
        return ending;
    }

    // Returns false if `time_to_part` runs out first.
    bool relay_until(auto is_done) {
        part_by_ = std::min(part_by_, SteadyClock::now() + time_to_part);
        for (relay(); !is_done() && ssh_.is_open() && SteadyClock::now() < part_by_; relay()) {
            wait();
        }
        return is_done();
    }

    Arrival arrival_;
    const GatewayOptions& options_;
    const std::string& client_program_;
    SshConnection ssh_;
    SshConnection::ClientRequests& heard_;
    std::optional<IdentityFolder> folder_;
    std::optional<ClientProcess> client_;
    std::string output_;  // output not yet sent
    std::string errors_;
    int status_without_client_ = 0;
    bool has_written_ = false;  // since the last wait
    bool has_begun_ = false;
    bool has_finished_ = false;
    std::size_t heap_at_first_ = heap_bytes();
    Instant came_at_ = SteadyClock::now();
    Instant active_at_;
    Instant could_write_at_;
    Instant part_by_ = never;
};

}  // namespace

std::string_view reason_for(Ending ending) {
    switch (ending) {
        case Ending::left:
            return "Goodbye.";
        case Ending::full:
            return "The gateway is full. Try again later.";
        case Ending::address_full:
            return "Too many visitors have come from your address. Try again later.";
        case Ending::slow_login:
            return "Logging in took too long. Try again.";
        case Ending::many_attempts:
            return "Too many attempts to log in. Try with -o PubkeyAuthentication=no.";
        case Ending::unreadable_key:
            return "The gateway can't read your key. One of the types Ed25519, ECDSA or RSA will work.";
        case Ending::idle:
            return "You were idle for too long. Connect again to go on.";
        case Ending::stalled:
            return "Your terminal has stopped taking output. Connect again to go on.";
        case Ending::flooded:
            return "You sent too much input at once.";
        case Ending::stopping:
            return "The gateway is stopping. When it is back, connect again to go on.";
        default:
            return "The gateway couldn't serve this visit. Tell the host.";
    }
}

Ending serve_visitor(Arrival arrival, const GatewayOptions& options, const HostKey& host_key,
                     const std::string& client_program) {
    std::ignore = std::signal(SIGTERM, stop_soon);
    ::alarm(static_cast<unsigned>(options.login_time.count()) +
            seconds_to_stop);  // in case libssh never returns
    sigset_t none;
    ::sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    return Visitor(std::move(arrival), options, host_key, client_program).serve();
}

}  // namespace ttt::gateway
