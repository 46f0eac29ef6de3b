find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED)

# The small renderer that the commands, the benchmark and the tests stand grass on.
add_library(sward_host STATIC
  encode.cpp
  host/channels.cpp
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
sward_precompile(sward_host <chrono> <filesystem>)
# Of the library's own folders it uses only src/gpu.
target_include_directories(sward_host PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sward_host PUBLIC sward::sward sward::io glm::glm fmt::fmt Vulkan::Vulkan
                      PRIVATE OpenEXR::OpenEXR PNG::PNG)
foreach(shader backdrop.comp body.frag body.vert channels.comp develop.comp house.frag house.vert mesh.vert terrain.frag
               terrain.vert)
  sward_embed_shader(sward_host host/shaders/${shader})
endforeach()
sward_embed_shader(sward_host host/shaders/backdrop.comp MULTISAMPLED)
sward_embed_shader(sward_host host/shaders/channels.comp MULTISAMPLED)
sward_embed_shader(sward_host host/shaders/develop.comp MULTISAMPLED)
sward_embed_shader(sward_host host/shaders/develop.comp SCREEN)
sward_embed_shader(sward_host host/shaders/terrain.frag DEPTH_ONLY)
sward_embed_shader(sward_host host/shaders/terrain.vert LIFTED)

# The part of the viewer that needs no window.
add_library(sward_editor STATIC
  viewer/brushes.cpp
  viewer/desk.cpp
  viewer/document.cpp
  viewer/document_save.cpp
  viewer/rover.cpp
  viewer/studio.cpp
  viewer/toys.cpp)
sward_precompile(sward_editor <chrono> <filesystem> <fmt/format.h>)
target_link_libraries(sward_editor PUBLIC sward_host PRIVATE PNG::PNG)

add_executable(sward
  commands/bench.cpp
  commands/info.cpp
  commands/init.cpp
  commands/probe.cpp
  commands/render.cpp
  commands/scatter.cpp
  main.cpp)
sward_precompile(sward <chrono> <filesystem> <fmt/format.h> <nlohmann/json.hpp>)
sward_optimise_lightly(main.cpp commands/bench.cpp commands/info.cpp commands/probe.cpp)
target_link_libraries(sward PRIVATE sward_bench sward_host CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(sward PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

find_package(glfw3 3.3 QUIET)
find_package(PkgConfig REQUIRED)
# Its Vulkan backend is set up differently from 1.90 on.
pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui>=1.86 imgui<1.90)
if(glfw3_FOUND AND imgui_FOUND)
  target_sources(sward PRIVATE
    commands/view.cpp
    viewer/canvas.cpp
    viewer/input.cpp
    viewer/panels.cpp
    viewer/profiler.cpp
    viewer/scene_tabs.cpp
    viewer/session_tabs.cpp
    viewer/swapchain.cpp
    viewer/window.cpp)
  target_compile_definitions(sward PRIVATE SWARD_HAS_VIEWER)
  target_link_libraries(sward PRIVATE sward_editor PkgConfig::imgui glfw Vulkan::Vulkan)
else()
  message(WARNING "`sward view` is left out: it needs GLFW 3.3 and Dear ImGui 1.86 to 1.89, with its backends")
endif()
