#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "myriad/export.hpp"

namespace myriad {

/// The base of everything that Myriad throws. what() names the cause.
class MYRIAD_API Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// What was asked for cannot be done as asked: a bad option or file, or a scene too large for the device.
class MYRIAD_API InputError : public Error {
 public:
  using Error::Error;
};

/// One value of a scene is at fault.
class MYRIAD_API SceneError : public InputError {
 public:
  SceneError(std::string key, std::string cause)
      : InputError(key + ": " + cause), key_(std::move(key)), cause_(std::move(cause)) {}

  /// The path as a scene file spells it, such as "fluid.volumes[0].box.max".
  const std::string& key() const { return key_; }
  const std::string& cause() const { return cause_; }

 private:
  std::string key_;
  std::string cause_;
};

/// There is no adapter, or the device refused some work, ran out of memory or was lost.
class MYRIAD_API GpuError : public Error {
 public:
  using Error::Error;
};

/// The simulation blew up. The message gives the time, the place and the likely cause.
class MYRIAD_API SimulationError : public Error {
 public:
  using Error::Error;
};

/// A file could not be written whole.
class MYRIAD_API OutputError : public Error {
 public:
  using Error::Error;
};

}  // namespace myriad
