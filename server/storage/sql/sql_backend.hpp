#pragma once

#include "server/storage/sql/host_changes.hpp"
#include "server/storage/sql/queries.hpp"
#include "server/storage/sql/record_writer.hpp"

namespace ttt::server::sql {

// All of a back end that is the same for any database. It gives each call its connection and its transaction.
class SqlBackend : public LeadingBackend {
public:
    Recovery recover() final;
    std::vector<SignInResult> commit(const Transaction& transaction) final;
    std::optional<HostChanges> poll_host_changes() final;

    bool has_player(const Name& name) final;
    std::optional<StoredMatch> find_match(const std::string& id) final;
    std::optional<std::string> last_ended_match(const Name& player) final;
    std::optional<Summary> summary(const std::string& id) final;
    std::optional<Stats> stats(const request::Stats& request) final;
    std::optional<History> history(const request::History& request) final;
    std::optional<Profile> profile(const request::Profile& request, std::int64_t now) final;
    std::optional<Leaderboard> leaderboard(const request::Leaderboard& request, std::int64_t now) final;
    Boards boards() final;
    std::optional<double> rating(const Name& player, Category category) final;
    std::optional<StoredTournament> find_tournament(const std::string& code) final;
    std::vector<TournamentHeading> tournaments(const TournamentList& list) final;
    std::vector<StoredTournament> series(const std::string& first) final;
    Learner learner(const Name& player) final;
    std::optional<RoundToSearch> round_to_search(const Name& player) final;

    std::vector<Member> members() final;
    std::optional<std::string> reset_token(const Name& player, const std::string& new_token) final;
    std::optional<std::string> rename(const Name& player, const Name& new_name) final;
    std::optional<std::string> erase(const Name& player) final;
    Ban ban(const Name& player) final;
    std::optional<std::string> unban(const Name& player) final;
    std::optional<std::string> set_silenced(const Name& player, bool is_silenced) final;
    std::vector<TournamentHeading> every_tournament() final;
    std::optional<TournamentHeading> end_tournament(const std::string& code) final;
    std::optional<TournamentHeading> transfer(const std::string& code, const Name& organiser) final;
    void announce(const std::string& text) final;
    int begin_season(const std::string& title, std::int64_t now) final;

protected:
    // A server calls this once the schema is up to date.
    void begin_serving();

    // Commits what `work` writes, while nobody else writes. It may undo that and call `work` again.
    virtual void transact(const std::function<void()>& work) = 0;

    // A number that changes whenever one of the operator's commands has written.
    virtual std::int64_t host_changes_version() = 0;

    virtual RecordWriter& records() = 0;  // on the connection that writes
    virtual Database& reader() = 0;

private:
    auto writing(auto work, const auto&... arguments);
    auto reading(auto work, const auto&... arguments);

    DamagedMatches damaged_;  // used only by the reading thread
    std::optional<std::int64_t> polled_version_;
    ChangesSeen seen_;
};

}  // namespace ttt::server::sql
