#pragma once
// The shared libraries hide every symbol that does not carry one of these marks.

#ifdef _WIN32
#define MYRIAD_EXPORT __declspec(dllexport)
#define MYRIAD_IMPORT __declspec(dllimport)
#else
#define MYRIAD_EXPORT __attribute__((visibility("default")))
#define MYRIAD_IMPORT MYRIAD_EXPORT
#endif

// The build defines MYRIAD_HOLDS_CORE for the binary that holds the core's code, and likewise for the others.

/// Part of myriad::myriad.
#ifdef MYRIAD_HOLDS_CORE
#define MYRIAD_API MYRIAD_EXPORT
#else
#define MYRIAD_API MYRIAD_IMPORT
#endif

/// Part of myriad::io.
#ifdef MYRIAD_HOLDS_IO
#define MYRIAD_IO_API MYRIAD_EXPORT
#else
#define MYRIAD_IO_API MYRIAD_IMPORT
#endif

/// Part of myriad::mpi.
#ifdef MYRIAD_HOLDS_MPI
#define MYRIAD_MPI_API MYRIAD_EXPORT
#else
#define MYRIAD_MPI_API MYRIAD_IMPORT
#endif

/// Exported by the core only for the io library and the viewer. It may change in any release.
#define MYRIAD_INTERNAL_API MYRIAD_API
