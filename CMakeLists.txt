cmake_minimum_required(VERSION 3.22)
project(sward VERSION 0.1.0 LANGUAGES CXX)

option(SWARD_BUILD_PROGRAM "Build the scene loader and the sward program" ${PROJECT_IS_TOP_LEVEL})
option(SWARD_BUILD_TESTS "Build the tests; needs the program" ${PROJECT_IS_TOP_LEVEL})
option(SWARD_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT MSVC)
  # Designated initialisers leave Vulkan's many optional fields zero on purpose.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers
                      $<$<BOOL:${SWARD_WARNINGS_AS_ERRORS}>:-Werror>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 raises this falsely inside std::string's operator+.
  add_compile_options(-Wno-restrict)
endif()

include(cmake/Shaders.cmake)
find_package(Vulkan 1.3 REQUIRED)
find_package(glm REQUIRED)

add_subdirectory(src)
if(SWARD_BUILD_PROGRAM)
  add_subdirectory(app)
  add_subdirectory(bench)
  if(SWARD_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
  endif()
endif()
