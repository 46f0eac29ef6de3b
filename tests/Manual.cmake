# Writes each block of C++ and GLSL in the manual to a file, so that the tests compile what users read. The second C++
# block of worlds.md becomes "manual/worlds_1.cpp.inc".
set(manual ${CMAKE_CURRENT_BINARY_DIR}/generated/manual)
foreach(page integration interaction worlds)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/${page}.md)
  foreach(language cpp glsl)
    file(READ ${PROJECT_SOURCE_DIR}/docs/${page}.md text)
    set(number 0)
    while(text MATCHES "```${language}\n(.*)")
      set(text "${CMAKE_MATCH_1}")
      string(FIND "${text}" "```" end)
      string(SUBSTRING "${text}" 0 ${end} block)
      file(CONFIGURE OUTPUT ${manual}/${page}_${number}.${language}.inc CONTENT "@block@" @ONLY)
      math(EXPR number "${number} + 1")
    endwhile()
  endforeach()
endforeach()

file(CONFIGURE OUTPUT ${manual}/manual_surface.frag CONTENT [[
#version 450
layout(location = 0) out vec4 albedo;
layout(location = 1) out vec4 normal;
layout(location = 2) out vec2 motion;
#include "integration_0.glsl.inc"
]])
file(CONFIGURE OUTPUT ${manual}/manual_canopy.frag CONTENT [[
#version 450
#include "integration_1.glsl.inc"
void main() {}
]])
sward_embed_shader(sward_tests ${manual}/manual_surface.frag)
sward_embed_shader(sward_tests ${manual}/manual_canopy.frag)
