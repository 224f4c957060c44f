// Steps in the caller's command encoder. The host learns what came of them when the world is next used.
#include "myriad/error.hpp"
#include "world/state.hpp"

namespace myriad {
namespace {

// Each of these waits for the host within a step, or between steps.
const char* hindrance_to_recording(const world::Layout& layout, const ranks::Communicator& communicator) {
  if (communicator.is_spread()) return "it is spread over ranks";
  if (layout.water && layout.water->paged)
    return "its fluid is in pages: compact, asleep or too large for the GPU";
  if (layout.plain_gpu_bytes) return "its plain particles are too many for the GPU";
  if (layout.plain && layout.solids && layout.solids->moves())
    return "its plain particles meet solids that move";
  return nullptr;
}

}  // namespace

void World::State::require_recordable(const WGPUCommandEncoderImpl* encoder) const {
  if (encoder == nullptr) throw InputError("there is no encoder to record into");
  if (const char* cause = hindrance_to_recording(layout, context->communicator()))
    throw InputError(std::string("this world cannot be recorded into an encoder, since ") + cause);
}

void World::State::collect_recording() {
  if (!recorded_to) return;
  if (context->queue().read(receipt).record<std::uint64_t>() != recordings)
    throw InputError("submit the encoder that holds this world's steps before you use the world again");
  const double time = *recorded_to;
  recorded_to.reset();
  if (water) blaming_solids([&] { water->stepper->collect(time); });
  if (plain) plain->advance_to(time, no_step_limit);
}

bool World::can_record() const {
  return hindrance_to_recording(state_->layout, state_->context->communicator()) == nullptr;
}

void World::record_to(double time, WGPUCommandEncoderImpl* encoder) {
  State& state = *state_;
  state.require_recordable(encoder);
  state.require_sound_state();
  state.require_future(time);
  gpu::Queue& queue = state.context->queue();
  state.receipt.reserve(*state.context, "receipt", sizeof(state.recordings));
  queue.record_into(encoder, [&] {
    if (state.water) state.water->stepper->record_to(time);
    if (state.dry) state.dry->advance_to(time, no_step_limit);
    if (state.plain) state.plain->advance_to(time, no_step_limit);
    queue.write_record(state.receipt, ++state.recordings);
  });
  state.recorded_to = time;
}

}  // namespace myriad
