#include "client/bots/arena/plan.hpp"

#include "client/shared/identity/json_record.hpp"
#include "client/shared/identity/private_file.hpp"
#include "common/system/start_of_file.hpp"

namespace ttt::client {
namespace {

namespace fs = std::filesystem;

constexpr int plan_version = 2;
constexpr const char* file_name = "arena.json";

// Version 1 has one tournament, and the bots' fingerprints among its terms.
void read_version_1(const JsonRecord& record, Plan& plan) {
    constexpr std::string_view prefix = "the bot ";
    Plan::Event& event = plan.events.emplace_back(record.at("tournament").get<std::string>());
    for (const auto& [term, value] : Plan::Terms(plan.terms)) {
        if (term.starts_with(prefix)) {
            plan.fingerprints[event.bots.emplace_back(term.substr(prefix.size()))] = value;
            plan.terms.erase(term);
        }
    }
}

void read_version_2(const JsonRecord& record, Plan& plan) {
    record.at("fingerprints").get_to(plan.fingerprints);
    for (const JsonRecord& event : record.at("events")) {
        plan.events.push_back({event.at("tournament"), event.at("bots"), event.value("extension", "")});
    }
    for (const JsonRecord& match : record.at("matches")) {
        plan.matches.push_back({match.at("match"), match.at("bots"), match.value("extension", "")});
    }
    for (const JsonRecord& stored : record.at("rankings")) {
        Ranking& ranking = plan.rankings.all.emplace_back(stored.at("at").get<std::int64_t>());
        for (const JsonRecord& row : stored.at("rows")) {
            ranking.rows.push_back({row.at("name"), row.at("rank"), row.at("elo"), row.at("margin"),
                                    row.at("points"), row.at("faults")});
        }
    }
}

}  // namespace

std::optional<std::string> first_difference(const Plan::Terms& before, const Plan::Terms& now) {
    for (const auto& [term, value] : before) {
        const auto found = now.find(term);
        if (found == now.end() || found->second != value) {
            return term + (found == now.end() ? " is missing now" : " has changed since");
        }
    }
    for (const auto& [term, value] : now) {
        if (!before.contains(term)) {
            return term + " is new";
        }
    }
    return std::nullopt;
}

std::optional<Plan> read_plan(const fs::path& folder) {
    constexpr std::size_t max_bytes = 50'000'000;
    if (!fs::exists(folder / file_name)) {
        return std::nullopt;
    }
    Plan plan;
    read_record(folder / file_name, start_of_file(folder / file_name, max_bytes), plan_version,
                "give --out another folder", [&](const JsonRecord& record) {
                    record.at("terms").get_to(plan.terms);
                    record.at("server").get_to(plan.server);
                    record.at("organiser").get_to(plan.organiser);
                    record.at("aliases").get_to(plan.aliases);
                    record.at("version") == 1 ? read_version_1(record, plan) : read_version_2(record, plan);
                });
    return plan;
}

void write_plan(const fs::path& folder, const Plan& plan) {
    JsonRecord fields{{"terms", plan.terms},
                      {"server", plan.server},
                      {"organiser", plan.organiser},
                      {"aliases", plan.aliases},
                      {"fingerprints", plan.fingerprints},
                      {"events", JsonRecord::array()},
                      {"matches", JsonRecord::array()},
                      {"rankings", JsonRecord::array()}};
    for (const Plan::Event& event : plan.events) {
        fields["events"].push_back(
            {{"tournament", event.tournament}, {"bots", event.bots}, {"extension", event.extension}});
    }
    for (const Plan::Match& match : plan.matches) {
        fields["matches"].push_back(
            {{"match", match.id}, {"bots", match.bots}, {"extension", match.extension}});
    }
    for (const Ranking& ranking : plan.rankings.all) {
        JsonRecord rows = JsonRecord::array();
        for (const Ranking::Row& row : ranking.rows) {
            rows.push_back({{"name", row.name},
                            {"rank", row.rank},
                            {"elo", row.elo},
                            {"margin", row.margin},
                            {"points", row.points},
                            {"faults", row.faults}});
        }
        fields["rankings"].push_back({{"at", ranking.at}, {"rows", rows}});
    }
    write_private_file(folder / file_name, record_text(plan_version, fields));
}

}  // namespace ttt::client
