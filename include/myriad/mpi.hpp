#pragma once

// Part of the library myriad::mpi. Link the MPI that it was built with, too.

#include <mpi.h>

#include <memory>

#include "myriad/export.hpp"
#include "myriad/ranks.hpp"

namespace myriad {

/// For DeviceOptions::ranks. Every process of the communicator calls it, on the thread that will use the
/// device, after MPI_Init_thread with MPI_THREAD_FUNNELED or more. Its traffic keeps apart from the caller's.
///
/// An exception need not reach every rank, and the others would wait for ever: call MPI_Abort on one.
MYRIAD_MPI_API std::shared_ptr<Ranks> mpi_ranks(MPI_Comm communicator);

}  // namespace myriad
