find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)

# The small renderer that the commands, the benchmark and the tests stand grass on.
add_library(sward_host STATIC
  host/context.cpp
  host/ground_model.cpp
  host/instance.cpp
  host/pass.cpp
  host/reference.cpp
  host/scenery.cpp
  host/shot.cpp
  host/stage.cpp
  host/sun_shadows.cpp
  host/terrain_model.cpp
  host/upload.cpp
  output.cpp)
# Of the library's own folders it uses only src/gpu.
target_include_directories(sward_host PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sward_host PUBLIC sward::sward sward::io glm::glm fmt::fmt Vulkan::Vulkan PRIVATE PNG::PNG)
foreach(shader backdrop.comp develop.comp house.frag house.vert mesh.vert terrain.frag terrain.vert)
  sward_embed_shader(sward_host host/shaders/${shader})
endforeach()
sward_embed_shader(sward_host host/shaders/backdrop.comp MULTISAMPLED)
sward_embed_shader(sward_host host/shaders/develop.comp MULTISAMPLED)
sward_embed_shader(sward_host host/shaders/terrain.frag DEPTH_ONLY)
sward_embed_shader(sward_host host/shaders/terrain.vert LIFTED)

add_executable(sward
  commands/bench.cpp
  commands/info.cpp
  commands/init.cpp
  commands/probe.cpp
  commands/render.cpp
  commands/scatter.cpp
  main.cpp)
target_link_libraries(sward PRIVATE sward_bench sward_host CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(sward PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
