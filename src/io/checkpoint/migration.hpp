#pragma once

#include "io/checkpoint/record_file.hpp"

namespace myriad::io {

/// The records of a checkpoint of any version, as today's version has them. The file must outlive it.
system::RecordSource migrated_records(RecordReader& file);

}  // namespace myriad::io
