#include "traced_ranks.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <system_error>

#include "base/wall_clock.hpp"
#include "ranks/communicator.hpp"

namespace myriad::benchmarks {

std::vector<Trace> TracedRanks::trace(gpu::Context& context, const std::function<void()>& work) {
  // Every rank can open the program itself.
  lock_ = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
  if (lock_ < 0) throw std::system_error(errno, std::generic_category(), "cannot take turns");
  crew_ = &context.crew();
  waking_queue_ = std::make_unique<gpu::Queue>(context);
  waking_word_ = {context, "waking", sizeof(std::uint32_t)};
  queue_ = &context.queue();
  ranks_->all_gather({});
  take_turn();
  work();
  end_turn(Event::Call::gather, 0, 0);
  queue_ = nullptr;
  waking_queue_.reset();
  waking_word_ = {};
  close(lock_);
  std::vector<Trace> all;
  for (const Message& events : ranks_->all_gather(ranks::to_message<Event>(std::exchange(trace_, {}))))
    all.emplace_back(ranks::items_in<Event>(events).begin(), ranks::items_in<Event>(events).end());
  return all;
}

void TracedRanks::note_until(const gpu::Queue::Times& end, Event event) {
  event.gpu_seconds = end.waited - noted_.waited;
  event.host_seconds = end.now - noted_.now - event.gpu_seconds;
  event.overlap_seconds = std::max(end.in_flight - noted_.in_flight - event.gpu_seconds, 0.0);
  event.switch_seconds = switch_seconds_;
  trace_.push_back(event);
  noted_ = end;
}

void TracedRanks::note(Event::Call call, int other, std::size_t bytes) {
  if (queue_->last_wait().now > noted_.now) note_until(queue_->last_wait(), {.call = Event::Call::wait});
  note_until(queue_->times(), {.bytes = static_cast<double>(bytes), .other = other, .call = call});
}

// A card of its own would not have to turn to this rank. That takes as long as a trifle does more the first
// time than the second.
void TracedRanks::wake_card() {
  const auto time_trifle = [&] {
    const double start = base::seconds_now();
    waking_queue_->clear(waking_word_);
    waking_queue_->finish();
    return base::seconds_now() - start;
  };
  const double first = time_trifle();
  switch_seconds_ = std::max(first - time_trifle(), 0.0);
}

void TracedRanks::take_turn() {
  flock(lock_, LOCK_EX);
  crew_->for_each(2, [](std::size_t) {});  // Its helpers have slept through the turns of the others.
  wake_card();
  noted_ = queue_->times();
}

// What it has submitted must not run in the next one's turn. What it has only recorded can wait.
void TracedRanks::end_turn(Event::Call call, int other, std::size_t bytes) {
  note(call, other, bytes);
  queue_->wait_for_submitted();
  trace_.back().leftover_seconds = queue_->times().waited - noted_.waited;
  flock(lock_, LOCK_UN);
}

void TracedRanks::send(int to, Message message) {
  if (queue_ != nullptr) note(Event::Call::send, to, message.size());
  ranks_->send(to, std::move(message));
}

Ranks::Message TracedRanks::receive(int from) {
  if (queue_ == nullptr) return ranks_->receive(from);
  end_turn(Event::Call::receive, from, 0);
  Message message = ranks_->receive(from);
  trace_.back().bytes = static_cast<double>(message.size());
  take_turn();
  return message;
}

// In a turn it would copy messages, whose time the model adds.
void TracedRanks::progress() {
  if (queue_ == nullptr) ranks_->progress();
}

std::vector<Ranks::Message> TracedRanks::all_gather(Message message) {
  if (queue_ == nullptr) return ranks_->all_gather(std::move(message));
  end_turn(Event::Call::gather, 0, message.size());
  std::vector<Message> all = ranks_->all_gather(std::move(message));
  take_turn();
  return all;
}

}  // namespace myriad::benchmarks
