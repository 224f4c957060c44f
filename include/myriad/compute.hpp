#pragma once

// Arrays of any size on the GPU, your own kernels over them, and parallel building blocks.

#include "myriad/compute/kernel.hpp"
#include "myriad/compute/primitives.hpp"
#include "myriad/error.hpp"
