#pragma once

#include "benchmark.hpp"
#include "commands/json.hpp"

namespace sward::app {

Json jsonOf(const BenchRow& row);

}  // namespace sward::app
