find_package(GTest REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PNG REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(TIFF REQUIRED)
find_package(tomlplusplus REQUIRED)
include(GoogleTest)

set(SWARD_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
    "A folder of real terrain files. Tests that need it skip if it is absent.")

add_executable(sward_tests
  api_test.cpp
  bench_test.cpp
  budget_test.cpp
  c_api_test.cpp
  canopy_test.cpp
  culling_test.cpp
  detail_test.cpp
  document_test.cpp
  edit_test.cpp
  editor_view_test.cpp
  fault_test.cpp
  file_mesh_test.cpp
  file_real_test.cpp
  file_test.cpp
  file_tiff_test.cpp
  flight_test.cpp
  ground_test.cpp
  habitat_test.cpp
  host_test.cpp
  light_test.cpp
  limit_test.cpp
  look_test.cpp
  manual_test.cpp
  marks_picture_test.cpp
  marks_test.cpp
  mesh_test.cpp
  model_file_test.cpp
  model_test.cpp
  patch_test.cpp
  picture_test.cpp
  placed_test.cpp
  placement_test.cpp
  program_test.cpp
  query_test.cpp
  raster_test.cpp
  refusal_test.cpp
  ring_test.cpp
  scene_test.cpp
  scene_text_test.cpp
  script_test.cpp
  soak_test.cpp
  support/allocations.cpp
  support/faulty_device.cpp
  support/files.cpp
  support/guarded_allocator.cpp
  support/host.cpp
  support/rig.cpp
  surface_test.cpp
  thread_test.cpp
  tuner_test.cpp
  veil_test.cpp
  viewer_test.cpp
  wind_test.cpp)
sward_precompile(sward_tests <filesystem> <fstream> <random> <gmock/gmock.h> support/rig.hpp)
target_include_directories(sward_tests PRIVATE .)
foreach(shader read_result.comp surfaces.frag surfaces_hlsl.frag)
  sward_embed_shader(sward_tests shaders/${shader})
endforeach()
set_target_properties(sward_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 28)
set_property(SOURCE support/allocations.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
include(Manual.cmake)
# The tests build twice as fast this way.
target_compile_options(sward_tests PRIVATE $<$<CXX_COMPILER_ID:GNU>:-O1>)
target_compile_definitions(sward_tests PRIVATE
  SWARD_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SWARD_TEST_DATA="${SWARD_TEST_DATA}" SWARD_PROGRAM="$<TARGET_FILE:sward>")
target_link_libraries(sward_tests PRIVATE sward_bench sward_editor GTest::gmock_main nlohmann_json::nlohmann_json
                      OpenEXR::OpenEXR PNG::PNG rapidcheck TIFF::TIFF tomlplusplus::tomlplusplus)
add_dependencies(sward_tests sward)
gtest_discover_tests(sward_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES 
                     PROPERTIES TIMEOUT 600 ENVIRONMENT RC_PARAMS=seed=1)

# Without libFuzzer it is only compiled.
if(SWARD_SANITIZERS MATCHES fuzzer-no-link)
  add_executable(sward_fuzz fuzz/fuzz.cpp support/files.cpp)
  target_link_options(sward_fuzz PRIVATE -fsanitize=fuzzer)
else()
  add_library(sward_fuzz OBJECT fuzz/fuzz.cpp)
endif()
target_include_directories(sward_fuzz PRIVATE .)
target_compile_definitions(sward_fuzz PRIVATE SWARD_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SWARD_TEST_DATA="")
target_link_libraries(sward_fuzz PRIVATE sward::io sward_internal)
sward_optimise_lightly(fuzz/fuzz.cpp)
