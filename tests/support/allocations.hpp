#pragma once

#include <cstddef>

namespace sward::test {

/// How often this thread has called `operator new`.
std::size_t allocationCount();

}  // namespace sward::test
