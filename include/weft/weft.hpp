// The core of Weft. The optional parts have headers of their own.
#pragma once

#include <weft/gpu.hpp>
#include <weft/shared.h>
#include <weft/swapchain.hpp>
