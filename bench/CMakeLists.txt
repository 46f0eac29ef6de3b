find_package(meshoptimizer REQUIRED)

add_library(sward_bench STATIC baseline.cpp benchmark.cpp image_grass.cpp instanced.cpp metrics.cpp queries.cpp)
target_include_directories(sward_bench PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
# The baseline runs the library's own wind, shape and lighting code.
target_link_libraries(sward_bench PUBLIC sward_host sward_internal PRIVATE meshoptimizer::meshoptimizer)
sward_embed_shader(sward_bench baseline.frag)
sward_embed_shader(sward_bench baseline.vert)
sward_embed_shader(sward_bench baseline_wind.comp)
sward_embed_shader(sward_bench image.frag)
sward_embed_shader(sward_bench image.vert)
sward_embed_shader(sward_bench instanced.frag)
sward_embed_shader(sward_bench instanced.vert)
sward_embed_shader(sward_bench instanced.vert TEXTURED)
