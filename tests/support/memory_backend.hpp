#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>

#include "server/core/backend.hpp"
#include "server/core/ratings/player_rating.hpp"
#include "server/core/ratings/totals.hpp"
#include "server/storage/name_shapes.hpp"
#include "server/storage/tokens.hpp"

namespace ttt::server {

// The plainest back end there could be. It throws on any record that doesn't follow from those before it.
class MemoryBackend final : public Backend {
public:
    MemoryBackend();

    Recovery recover() override;
    std::vector<SignInResult> commit(const Transaction& transaction) override;
    std::optional<HostChanges> poll_host_changes() override;
    void check_health() override {}

    std::optional<std::string> last_ended_match(const Name& player) override;
    bool has_player(const Name& name) override { return accounts_.contains(name.key); }
    std::optional<StoredMatch> find_match(const std::string& id) override;
    std::optional<Summary> summary(const std::string& id) override;
    std::optional<Stats> stats(const request::Stats& request) override;
    std::optional<History> history(const request::History& request) override;
    std::optional<Profile> profile(const request::Profile& request, std::int64_t now) override;
    std::optional<Leaderboard> leaderboard(const request::Leaderboard& request, std::int64_t now) override;
    Boards boards() override;
    std::optional<double> rating(const Name& name, Category category) override;
    std::optional<StoredTournament> find_tournament(const std::string& code) override;
    std::vector<TournamentHeading> tournaments(const TournamentList& list) override;
    std::vector<StoredTournament> series(const std::string& first) override;
    Learner learner(const Name& player) override;
    std::optional<RoundToSearch> round_to_search(const Name& player) override;

    std::vector<Member> members() override;
    std::optional<std::string> reset_token(const Name& player, const std::string& new_token) override;
    std::optional<std::string> rename(const Name& player, const Name& new_name) override;
    std::optional<std::string> erase(const Name& player) override;
    Ban ban(const Name& player) override;
    std::optional<std::string> unban(const Name& player) override;
    std::optional<std::string> set_silenced(const Name& player, bool is_silenced) override;
    std::vector<TournamentHeading> every_tournament() override;
    std::optional<TournamentHeading> end_tournament(const std::string& code) override;
    std::optional<TournamentHeading> transfer(const std::string& code, const Name& organiser) override;
    void announce(const std::string& text) override { announcements_.push_back(text); }
    int begin_season(const std::string& title, std::int64_t now) override;
    Findings check() override;
    void back_up(const std::filesystem::path& copy) override;

    bool has_token(const Name& name) const {
        return accounts_.contains(name.key) && !accounts_.at(name.key).credentials.token_hashes().empty();
    }
    const std::map<MatchKey, StoredMatch>& matches() const { return matches_; }
    const std::vector<StoredTournament>& all_tournaments() const { return tournaments_; }

private:
    struct Learning {
        Learner learner;  // without its puzzles and its mistakes
        std::map<RoundKey, std::optional<int>> searched;
        std::vector<std::pair<RoundKey, OwnPuzzle>> puzzles;
    };

    struct Account {
        Name name;
        std::size_t seniority = 0;  // orders equal ratings
        NameShapes shapes;
        Credentials credentials;
        std::int64_t token_resets = 0;
        std::vector<std::string> former_keys;
        std::string host_key;  // of a guest
        bool is_banned = false;
        bool is_silenced = false;
        bool is_only_for_ban = false;
        std::optional<std::string> remembered;
        Totals totals;
        Learning learning;
        std::map<std::pair<int, Category>, PlayerRating> ratings;      // by season too
        std::map<Category, std::vector<RatingChange>> rating_changes;  // of this season

        Player player() const {
            return {name.text, totals.symbol, totals.tally.wins, totals.tally.losses, totals.tally.ties};
        }
    };

    void apply(const MatchBegan& began);
    void apply(const RoundChanged& changed);
    void apply(const NotesChanged& changed);
    void apply(const MatchEnded& ended);
    void apply(const TextRemembered& change);
    void apply(const TournamentMade& made);
    void apply(const ProgressChanged& changed);
    void apply(const EntrantChanged& changed);
    void apply(const PairingChanged& changed);
    void apply(const PasswordSet& change);
    void apply(const RoundSearched& searched);
    void apply(const PuzzleTried& tried);
    void add_victory(const MatchSetup& setup, Seat winner);
    void apply(const NamesChanged& heard) { changes_heard_ = heard.last_change; }
    void apply(const InviteChanged& change) { invite_ = change.phrase; }
    void apply(const KeyMade& made) { tls_key_ = made.pem; }
    void require_results_with_their_matches();
    SignInResult judge(const SignIn& sign_in);

    Account* member_called(const Name& name);  // now or before
    Name as_called_now(const Name& name) const;
    Name name_by_seniority(std::size_t seniority) const;
    void set_name(const Name& old_name, const Name& new_name);
    void change_name(const Name& old_name, const std::function<Name(const Name&)>& for_guest,
                     const Name& new_name);
    Account& account_of(const Name& name);
    const Account* visible_account(const std::string& name) const;
    bool is_hidden(const Account& account) const;
    const StoredMatch* live_match_of(const Name& name) const;
    std::vector<StoredMatch> paused_matches_of(const Name& name) const;
    StoredTournament& tournament_with(const std::string& code);
    TournamentHeading heading_for_the_host(const StoredTournament& tournament) const;
    int season() const { return static_cast<int>(later_seasons_.size()) + 1; }
    Tally tally(const Name& player, const Name& opponent) const;
    std::vector<Standing> standings(int season, Category category, std::int64_t now) const;

    std::map<MatchKey, StoredMatch> matches_;
    std::map<MatchKey, std::array<RatingChange, 2>> rating_changes_;
    std::map<std::string, Account> accounts_;
    std::size_t accounts_made_ = 0;
    std::set<std::pair<MatchKey, int>> left_out_of_head_to_head_;  // rounds
    Tally of_player1_;
    std::vector<StoredTournament> tournaments_;
    std::map<std::string, bool> changed_by_host_;  // by code: whether the host has ended it
    std::vector<std::pair<std::string, std::int64_t>> later_seasons_;  // the title, and when it began
    std::vector<std::string> announcements_;
    std::string invite_;
    std::string tls_key_;
    std::set<std::string> revoked_hashes_;
    std::vector<std::pair<std::string, std::size_t>> name_changes_;  // the old key, and whose by seniority
    std::size_t changes_polled_ = 0;
    std::int64_t changes_heard_ = 0;  // by the core
};

}  // namespace ttt::server
