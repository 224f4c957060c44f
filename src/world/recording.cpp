// Steps in the caller's command encoder. The host learns what came of them when the world is next used.
#include "gpu/queue.hpp"
#include "myriad/error.hpp"
#include "world/state.hpp"

namespace myriad {
namespace {

const char* hindrance_to_recording(const World::State& world) {
  if (world.context->communicator().is_spread()) return "it is spread over ranks";
  for (const auto& system : world.systems)
    if (const char* cause = system->hindrance_to_recording()) return cause;
  return nullptr;
}

}  // namespace

void World::State::require_recordable(const WGPUCommandEncoderImpl* encoder) const {
  if (encoder == nullptr) throw InputError("there is no encoder to record into");
  if (const char* cause = hindrance_to_recording(*this))
    throw InputError(std::string("this world cannot be recorded into an encoder, since ") + cause);
}

void World::State::collect_recording() {
  if (!recorded_to) return;
  const system::Goal goal{*recorded_to};
  if (context->queue().read(receipt).record<std::uint64_t>() != recordings)
    throw InputError("submit the encoder that holds this world's steps before you use the world again");
  recorded_to.reset();
  advance(goal);
}

bool World::can_record() const {
  return hindrance_to_recording(*state_) == nullptr;
}

void World::record_to(double time, WGPUCommandEncoderImpl* encoder) {
  State& state = *state_;
  state.require_recordable(encoder);
  state.require_sound_state();
  state.require_future(time);
  gpu::Queue& queue = state.context->queue();
  state.receipt.reserve(*state.context, "receipt", sizeof(state.recordings));
  queue.record_into(encoder, [&] {
    state.advance({time});
    queue.write_record(state.receipt, ++state.recordings);
  });
  state.recorded_to = time;
}

}  // namespace myriad
