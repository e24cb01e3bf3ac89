#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "server/core/backend.hpp"
#include "server/core/jobs.hpp"
#include "server/core/tournaments/pairing/pairing.hpp"

namespace ttt::server {

// One message and all who get it.
struct Delivery {
    Message message;
    std::optional<ConnectionId> reply_to;
    std::array<std::optional<ConnectionId>, 2> push_to;
    std::vector<ConnectionId> watchers;    // written at leisure, so as not to delay players
    std::optional<ConnectionId> can_wait;  // a player with nothing to do until the other has acted
    bool then_close = false;
};

// What the core wants done now.
struct Work {
    std::optional<Transaction> transaction;
    std::vector<Delivery> deliveries;
    std::vector<QueryJob> queries;
    std::vector<MistakeJob> mistake_searches;
    std::vector<JobOwner> cancelled;  // before any of the new jobs start
    std::vector<SearchJob> searches;
    std::vector<ReviewJob> reviews;
    std::vector<PairingJob> pairings;
    std::vector<HashJob> hashes;
    std::vector<std::string> warnings;  // for the log
};

using BatchNumber = std::uint64_t;

// Commit, then tell. Messages and queries are held until everything recorded before them is on disk.
// One transaction is under way at a time, and whatever gathers meanwhile makes up the next.
class Outbox {
public:
    void record(auto record) { open_.transaction.records.emplace_back(std::move(record)); }
    void sign_in(SignIn sign_in) { open_.transaction.sign_ins.push_back(std::move(sign_in)); }
    void query(QueryJob job) { open_.queries.push_back(std::move(job)); }
    void search_for_mistakes(MistakeJob job) { open_.mistake_searches.push_back(std::move(job)); }
    void deliver(Delivery delivery) { open_.deliveries.push_back(std::move(delivery)); }
    void reply(ConnectionId to, Message message) { deliver({.message = std::move(message), .reply_to = to}); }
    void push(ConnectionId to, Message message) { deliver({.message = std::move(message), .push_to = {to}}); }
    void dismiss(ConnectionId whom, Error why) {
        deliver({.message = std::move(why), .push_to = {whom}, .then_close = true});
    }

    // Jobs and warnings send nothing to clients, so they need not wait for the commit.
    void search(const SearchJob& job) { ready_.searches.push_back(job); }
    void review(ReviewJob job) { ready_.reviews.push_back(std::move(job)); }
    void pair(PairingJob job) { ready_.pairings.push_back(std::move(job)); }
    void hash(HashJob job) { ready_.hashes.push_back(std::move(job)); }
    void warn(std::string warning) { ready_.warnings.push_back(std::move(warning)); }
    void cancel_jobs_of(JobOwner owner);

    // Without `may_commit`, the records go on gathering, and hold up the messages after them.
    Work take_work(bool may_commit = true);
    void committed();

    // Batches are numbered in order: the one that is gathering now, and the last whose messages are out.
    BatchNumber open_batch() const { return open_.number; }
    BatchNumber released_batch() const { return released_; }

    // Whether nothing is waiting for the disk.
    bool is_settled() const { return !committing_ && open_.transaction.empty(); }
    bool is_committing() const { return committing_.has_value(); }

private:
    struct Batch {
        BatchNumber number = 1;
        Transaction transaction;
        std::vector<Delivery> deliveries;
        std::vector<QueryJob> queries;
        std::vector<MistakeJob> mistake_searches;
    };

    void release(Batch batch);

    Batch open_;
    std::optional<Batch> committing_;
    BatchNumber released_ = 0;
    Work ready_;
};

}  // namespace ttt::server
