#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "myriad/export.hpp"

namespace myriad {

/// How processes, each with a device of its own, reach one another. "myriad/mpi.hpp" makes one of an MPI
/// communicator.
///
/// A world on a device that has DeviceOptions::ranks is spread over them all. Every rank must then make the
/// same calls on its device, worlds and renderers, in the same order and with the same arguments.
class MYRIAD_API Ranks {
 public:
  using Message = std::vector<std::byte>;

  virtual ~Ranks() = default;

  /// From 0 to size() - 1.
  virtual int rank() const = 0;
  virtual int size() const = 0;
  /// The same for ranks that share a machine, and only for those.
  virtual std::string host() const = 0;

  /// Returns at once.
  virtual void send(int to, Message message) = 0;
  /// Waits for the next of the messages from that rank, which come in the order sent.
  virtual Message receive(int from) = 0;
  /// Lets messages move on, without waiting.
  virtual void progress() = 0;
  /// Waits until every rank has called it, and returns what each gave.
  virtual std::vector<Message> all_gather(Message message) = 0;
};

}  // namespace myriad
