#include "myriad/scene.hpp"
