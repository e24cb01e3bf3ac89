#include "tests/simulation/host.hpp"

#include <algorithm>

namespace ttt::server {

void SimulatedHost::ban(const SimulatedClient& client) {
    command([&](Backend& backend) { backend.ban(*parse_name(client.name)); });
}

void SimulatedHost::unban(const SimulatedClient& client) {
    command([&](Backend& backend) { backend.unban(*parse_name(client.name)); });
}

void SimulatedHost::reset_token(const SimulatedClient& owner) {
    const Name name = *parse_name(owner.name);
    if (!backend_.stats({name.text})) {
        return;
    }
    for (SimulatedClient& client : clients_) {
        client.token_version += name_key(client.name) == name.key ? 1 : 0;
    }
    command([&](Backend& backend) { backend.reset_token(name, owner.hello().token); });
}

void SimulatedHost::rename_to(const char* name) {
    command([&](Backend& backend) { backend.rename(*parse_name(changing_names[0]), *parse_name(name)); });
}

// The two back ends give the deleted different keys.
void SimulatedHost::change_name() {
    if (twin_ || random_.below(3) > 0) {
        rename_to(changing_names.at(random_.below(2)));
        return;
    }
    const Name name = *parse_name(deletable_name);
    const bool ends_a_token = backend_.has_token(name);  // a name that is only banned has none
    if (backend_.erase(name) && ends_a_token) {
        ++std::ranges::find(clients_, deletable_name, &SimulatedClient::name)->token_version;
    }
}

void SimulatedHost::keep_order(const SimulatedClient& client, const Gossip& gossip, std::int64_t now) {
    command([&, is_silenced = random_.below(2) == 0](Backend& backend) {
        backend.set_silenced(*parse_name(client.name), is_silenced);
        backend.announce("A new season");
        backend.begin_season("Another", now);
    });
    if (gossip.tournament) {
        const bool is_member = backend_.stats({client.name}).has_value();
        command([&, code = gossip.tournament->about.code,
                 ends = !is_member || random_.below(3) == 0](Backend& backend) {
            ends ? backend.end_tournament(code) : backend.transfer(code, *parse_name(client.name));
        });
    }
}

void SimulatedHost::command(const std::function<void(Backend&)>& action) {
    action(backend_);
    if (twin_) {
        action(*twin_->command());
    }
}

}  // namespace ttt::server
