#include "traced_ranks.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <algorithm>
#include <system_error>

#include "base/wall_clock.hpp"
#include "ranks/communicator.hpp"

namespace myriad::benchmarks {

std::vector<Trace> TracedRanks::trace(gpu::Context& context, const std::function<void()>& work) {
  // Every rank can open the program itself.
  lock_ = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
  if (lock_ < 0) throw std::system_error(errno, std::generic_category(), "cannot take turns");
  crew_ = &context.crew();
  CardClock clock(context);
  ranks_->all_gather({});
  clock_ = &clock;
  context.queue().watch_with(this);
  take_turn();
  work();
  end_turn({.call = Event::Call::gather});
  context.queue().watch_with(nullptr);
  clock_ = nullptr;
  submissions_.clear();
  tidying_seconds_.clear();
  close(lock_);
  std::vector<Trace> all;
  for (const Message& events : ranks_->all_gather(ranks::to_message<Event>(std::exchange(trace_, {}))))
    all.emplace_back(ranks::items_in<Event>(events).begin(), ranks::items_in<Event>(events).end());
  return all;
}

void TracedRanks::note(Event event) {
  const double now = base::seconds_now();
  event.host_seconds = now - std::exchange(noted_until_, now);
  trace_.push_back(event);
}

// A host that did not stop here would tidy up only once it needed the submission.
void TracedRanks::submitted(std::uint64_t submission) {
  submissions_.push_back(submission);
  note({.call = Event::Call::submit});
  const double finished = clock_->wait_until_idle();
  trace_.back().gpu_seconds = finished - std::exchange(noted_until_, base::seconds_now());
  tidying_seconds_.push_back(noted_until_ - finished);
}

void TracedRanks::needs(std::uint64_t submission) {
  const std::size_t count = std::ranges::upper_bound(submissions_, submission) - submissions_.begin();
  note({.call = Event::Call::wait, .submissions = count});
  for (; submissions_.size() - tidying_seconds_.size() < count; tidying_seconds_.pop_front())
    noted_until_ -= tidying_seconds_.front();
}

// The helpers have slept through the turns of the others, and the card has turned to those.
void TracedRanks::take_turn() {
  flock(lock_, LOCK_EX);
  crew_->for_each(2, [](std::size_t) {});
  clock_->time_trifle();
  noted_until_ = base::seconds_now();
}

void TracedRanks::end_turn(const Event& event) {
  note(event);
  flock(lock_, LOCK_UN);
}

void TracedRanks::send(int to, Message message) {
  if (clock_ != nullptr) note({.call = Event::Call::send, .other = to});
  ranks_->send(to, std::move(message));
}

Ranks::Message TracedRanks::receive(int from) {
  if (clock_ == nullptr) return ranks_->receive(from);
  end_turn({.call = Event::Call::receive, .other = from});
  Message message = ranks_->receive(from);
  trace_.back().bytes = message.size();
  take_turn();
  return message;
}

// In a turn it would copy messages, whose time the model adds.
void TracedRanks::progress() {
  if (clock_ == nullptr) ranks_->progress();
}

std::vector<Ranks::Message> TracedRanks::all_gather(Message message) {
  if (clock_ == nullptr) return ranks_->all_gather(std::move(message));
  end_turn({.call = Event::Call::gather, .bytes = message.size()});
  std::vector<Message> all = ranks_->all_gather(std::move(message));
  take_turn();
  return all;
}

}  // namespace myriad::benchmarks
