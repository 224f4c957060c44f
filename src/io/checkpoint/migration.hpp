#pragma once

#include "io/checkpoint/record_file.hpp"
#include "io/checkpoint/scene_values.hpp"

namespace myriad::io {

/// The records of a checkpoint of any version, as today's version has them. The file must outlive it.
system::RecordSource migrated_records(RecordReader& file);

/// Gives the scene its meshes as the release that began the run read them, where those are the `saved` ones.
void restore_meshes(Scene& scene, const SceneValues& saved);

}  // namespace myriad::io
