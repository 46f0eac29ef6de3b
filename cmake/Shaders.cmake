# sward_embed_shader(TARGET SOURCE [DEFINE...])
# Compiles a shader, checks it with spirv-val, and gives TARGET a header that holds it. `shade.comp COVERAGE`
# becomes "spirv/shade_coverage_comp.hpp", which defines sward::spirv::kShadeCoverageComp. A name that ends
# in _hlsl is HLSL.
find_program(SWARD_GLSLC glslc REQUIRED)
find_program(SWARD_SPIRV_VAL spirv-val REQUIRED)

function(sward_embed_shader target source)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(GET source STEM stem)
  cmake_path(GET source EXTENSION stage)
  string(SUBSTRING ${stage} 1 -1 stage)
  string(JOIN _ name ${stem} ${ARGN} ${stage})
  string(TOLOWER ${name} name)
  list(TRANSFORM ARGN PREPEND -D OUTPUT_VARIABLE defines)
  if(stem MATCHES _hlsl$)
    list(APPEND defines -x hlsl)
  endif()
  set(root ${CMAKE_CURRENT_BINARY_DIR}/generated)
  set(base ${root}/spirv/${name})
  file(MAKE_DIRECTORY ${root}/spirv)
  add_custom_command(
    OUTPUT ${base}.hpp
    BYPRODUCTS ${base}.spv
    COMMAND ${SWARD_GLSLC} --target-env=vulkan1.1 -O -Werror ${defines}
            -I ${PROJECT_SOURCE_DIR}/shaders -I ${PROJECT_SOURCE_DIR}/shaders/include
            -MD -MF ${base}.d -MT ${base}.hpp -o ${base}.spv ${source}
    COMMAND ${SWARD_SPIRV_VAL} --target-env vulkan1.1 ${base}.spv
    COMMAND ${CMAKE_COMMAND} -DBASE=${base} -P ${PROJECT_SOURCE_DIR}/cmake/EmbedSpirv.cmake
    DEPENDS ${source} ${PROJECT_SOURCE_DIR}/cmake/EmbedSpirv.cmake
    DEPFILE ${base}.d
    COMMENT "Compiling shader ${name}"
    VERBATIM)
  target_sources(${target} PRIVATE ${base}.hpp)
  target_include_directories(${target} SYSTEM PRIVATE ${root})
endfunction()
