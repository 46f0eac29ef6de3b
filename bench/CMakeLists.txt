find_package(CLI11 REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

add_library(sward_bench STATIC baseline.cpp benchmark.cpp census.cpp image_grass.cpp instanced.cpp metrics.cpp
            queries.cpp report.cpp)
sward_precompile(sward_bench <chrono> <filesystem>)
target_include_directories(sward_bench PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
# The baseline runs the library's own wind, shape and lighting code.
target_link_libraries(sward_bench PUBLIC sward_host sward_internal nlohmann_json::nlohmann_json
                      PRIVATE meshoptimizer::meshoptimizer)
sward_embed_shader(sward_bench baseline.frag)
sward_embed_shader(sward_bench baseline.vert)
sward_embed_shader(sward_bench baseline_wind.comp)
sward_embed_shader(sward_bench image.frag)
sward_embed_shader(sward_bench image.vert)
sward_embed_shader(sward_bench instanced.frag)
sward_embed_shader(sward_bench instanced.vert)
sward_embed_shader(sward_bench instanced.vert TEXTURED)

add_executable(sward_suite suite/bare_host.cpp suite/main.cpp suite/methods.cpp suite/plot.cpp suite/suite.cpp
               suite/targets.cpp suite/wide.cpp)
sward_precompile(sward_suite <chrono> <filesystem> <fmt/format.h> <nlohmann/json.hpp>)
# Its own code only arranges benchmarks and prints them.
target_compile_options(sward_suite PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Og>)
target_link_libraries(sward_suite PRIVATE sward_bench CLI11::CLI11)
set_target_properties(sward_suite PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
