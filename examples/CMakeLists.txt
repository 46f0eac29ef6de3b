# This is also a project of its own, which finds an installed Sward or, given SWARD_GIT_URL, fetches one.
cmake_minimum_required(VERSION 4.4)
project(sward_examples LANGUAGES C CXX)
set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(SWARD_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(sward GIT_REPOSITORY ${SWARD_GIT_URL} GIT_TAG ${SWARD_GIT_TAG})
  FetchContent_MakeAvailable(sward)
elseif(NOT TARGET sward::sward)
  find_package(sward REQUIRED)
endif()
find_package(Vulkan REQUIRED)
find_program(GLSLC glslc REQUIRED)
find_program(SPIRV_VAL spirv-val REQUIRED)
enable_testing()

add_library(example_engine STATIC engine/engine.c)
target_include_directories(example_engine PUBLIC engine)
target_link_libraries(example_engine PUBLIC sward::sward Vulkan::Vulkan $<$<BOOL:${UNIX}>:m>)

add_executable(minimal minimal.cpp)
add_executable(in_c in_c.c)
add_executable(deferred deferred/deferred.cpp)
add_executable(server server.cpp)
target_link_libraries(minimal PRIVATE example_engine)
target_link_libraries(in_c PRIVATE example_engine)
target_link_libraries(deferred PRIVATE example_engine)
target_link_libraries(server PRIVATE sward::core)

foreach(shader grass.frag ground.frag light.frag screen.vert)
  add_custom_command(
    OUTPUT ${shader}.inc
    COMMAND ${GLSLC} -O -mfmt=c -I ${SWARD_SHADER_DIR} -MD -MF ${shader}.d -o ${CMAKE_CURRENT_BINARY_DIR}/${shader}.inc
            ${CMAKE_CURRENT_SOURCE_DIR}/deferred/${shader}
    COMMAND ${GLSLC} -O -I ${SWARD_SHADER_DIR} -o ${shader}.spv ${CMAKE_CURRENT_SOURCE_DIR}/deferred/${shader}
    COMMAND ${SPIRV_VAL} ${shader}.spv
    DEPENDS deferred/${shader}
    DEPFILE ${shader}.d
    VERBATIM)
  target_sources(deferred PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${shader}.inc)
endforeach()
target_include_directories(deferred SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

foreach(example minimal in_c deferred server)
  add_test(NAME example.${example} COMMAND ${example})
  set_tests_properties(example.${example} PROPERTIES ENVIRONMENT ENGINE_VALIDATE=1)
endforeach()
