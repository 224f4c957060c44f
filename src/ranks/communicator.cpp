#include "ranks/communicator.hpp"

namespace myriad::ranks {

Communicator::Communicator(std::shared_ptr<Ranks> ranks) : ranks_(std::move(ranks)) {
  if (!ranks_) return;
  rank_ = ranks_->rank();
  size_ = ranks_->size();
  const std::vector<std::string> hosts = all_gather_texts(ranks_->host());
  on_host_.clear();
  for (int rank = 0; rank < size_; ++rank)
    if (hosts[rank] == hosts[rank_]) on_host_.push_back(rank);
}

std::vector<std::string> Communicator::all_gather_texts(const std::string& own) const {
  if (!is_spread()) return {own};
  std::vector<std::string> all;
  for (const Ranks::Message& message : ranks_->all_gather(to_message<char>(own)))
    all.emplace_back(reinterpret_cast<const char*>(message.data()), message.size());
  return all;
}

}  // namespace myriad::ranks
