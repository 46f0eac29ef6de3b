# The private headers and shared shader code, for the project's own targets.
add_library(sward_internal INTERFACE)
target_include_directories(sward_internal INTERFACE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/shaders)
# Only its headers: a host's own glm target may carry its settings.
target_include_directories(sward_internal SYSTEM INTERFACE $<TARGET_PROPERTY:glm::glm,INTERFACE_INCLUDE_DIRECTORIES>)

# Makes TARGET, which hosts know as sward::NAME, and whose file is named FILE.
function(sward_add_library target name file)
  add_library(${target} ${ARGN})
  add_library(sward::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${name} OUTPUT_NAME ${file} VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR} POSITION_INDEPENDENT_CODE ON
    WINDOWS_EXPORT_ALL_SYMBOLS ON INSTALL_RPATH $ORIGIN)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  # Engines choose their own standard, so the public headers ask for less than the sources do.
  target_compile_features(${target} INTERFACE cxx_std_20)
  target_link_libraries(${target} PRIVATE $<BUILD_LOCAL_INTERFACE:sward_internal>)
  if(UNIX AND NOT APPLE)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    target_link_options(${target} PRIVATE LINKER:--version-script=${PROJECT_SOURCE_DIR}/cmake/exports.map)
  endif()
endfunction()

sward_add_library(sward_core core sward_core
  c/field.cpp
  c/interaction.cpp
  c/values.cpp
  core/atlas.cpp
  core/cell_table.cpp
  core/cells.cpp
  core/check.cpp
  core/clearings.cpp
  core/community.cpp
  core/facet_bins.cpp
  core/facets.cpp
  core/field.cpp
  core/foliage.cpp
  core/habitat.cpp
  core/heightfield.cpp
  core/lattice.cpp
  core/layers.cpp
  core/local_winds.cpp
  core/marks.cpp
  core/marks_blob.cpp
  core/mesh_surface.cpp
  core/model_book.cpp
  core/model_packer.cpp
  core/model_pieces.cpp
  core/model_survey.cpp
  core/model_texture.cpp
  core/patch_grid.cpp
  core/patch_shape.cpp
  core/placed_pager.cpp
  core/presets.cpp
  core/probe.cpp
  core/region_walk.cpp
  core/ring.cpp
  core/sheet.cpp
  core/species_params.cpp
  core/tiles.cpp
  core/trails.cpp
  core/treatments.cpp
  core/undersides.cpp
  core/weather.cpp
  core/whole_masks.cpp
  core/world.cpp)
sward_precompile(sward_core)
target_compile_definitions(sward_core PRIVATE SWARD_NO_VULKAN SWARD_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
  # Square roots then need no branch, and no processor fuses a multiply and an add that another would round apart.
  target_compile_options(sward_core PRIVATE -fno-math-errno -ffp-contract=off)
endif()

if(SWARD_BUILD_RENDERER)
  sward_add_library(sward_vulkan sward sward
    c/renderer.cpp
    gpu/commands.cpp
    gpu/descriptors.cpp
    gpu/device.cpp
    gpu/pipelines.cpp
    gpu/resources.cpp
    gpu/stopwatch.cpp
    vulkan/canopy_table.cpp
    vulkan/composite.cpp
    vulkan/features.cpp
    vulkan/field_buffers.cpp
    vulkan/frame_params.cpp
    vulkan/frame_set.cpp
    vulkan/gpu_scatter.cpp
    vulkan/hardware_raster.cpp
    vulkan/mark_store.cpp
    vulkan/mesh_passes.cpp
    vulkan/mesh_store.cpp
    vulkan/renderer.cpp
    vulkan/sample_target.cpp
    vulkan/screen_buffers.cpp
    vulkan/split_tuner.cpp
    vulkan/view.cpp
    vulkan/view_camera.cpp
    vulkan/view_log.cpp
    vulkan/view_passes.cpp
    vulkan/view_pipelines.cpp
    vulkan/view_plan.cpp)
  sward_precompile(sward_vulkan <vulkan/vulkan_core.h>)
  target_link_libraries(sward_vulkan PUBLIC sward_core Vulkan::Headers)

  set(shaders ${PROJECT_SOURCE_DIR}/shaders)
  foreach(variant apply_marks.comp bake_canopy.comp blade.frag blade.vert count_classes.comp count_triangles.comp
                  cull_cells.comp cull_meshes.comp list_classes.comp model.frag model.vert number_batches.comp
                  read_heights.comp scatter.comp soften.comp
                  composite.frag "composite.frag DEPTH_ONLY" "composite.frag EACH_SAMPLE" "composite.frag MASKED"
                  composite.vert "composite.vert MASKED" "composite.vert MULTIVIEW" "composite.vert MASKED MULTIVIEW"
                  cull_blades.comp "cull_blades.comp COMPUTE_RASTER" "cull_blades.comp COMPUTE_RASTER NARROW"
                  raster_large.comp "raster_large.comp MESHES" "raster_large.comp NARROW" "raster_large.comp MESHES NARROW"
                  raster_meshes.comp "raster_meshes.comp NARROW"
                  reduce_depth.comp "reduce_depth.comp MULTISAMPLED"
                  shade.comp "shade.comp HARDWARE_ONE" "shade.comp HARDWARE_FOUR"
                  "shade.comp COVERAGE" "shade.comp COVERAGE HARDWARE_FOUR"
                  "shade.comp SURFACES" "shade.comp SURFACES HARDWARE_ONE" "shade.comp SURFACES HARDWARE_FOUR")
    string(REPLACE " " ";" variant ${variant})
    sward_embed_shader(sward_vulkan ${shaders}/${variant})
  endforeach()
endif()

if(SWARD_BUILD_IO)
  include(${PROJECT_SOURCE_DIR}/cmake/IoDependencies.cmake)
  find_package(nlohmann_json REQUIRED)
  sward_add_library(sward_io io sward_io
    c/files.cpp
    io/files.cpp
    io/grown_patch.cpp
    io/grown_plants.cpp
    io/grown_textures.cpp
    io/imported_scene.cpp
    io/mesh_file.cpp
    io/mesh_survey.cpp
    io/model_file.cpp
    io/model_levels.cpp
    io/model_materials.cpp
    io/model_outline.cpp
    io/noise_terrain.cpp
    io/placed_file.cpp
    io/raster/asc.cpp
    io/raster/exr.cpp
    io/raster/geotiff.cpp
    io/raster/map_grid.cpp
    io/raster/png.cpp
    io/raster/raster_file.cpp
    io/raster/raw.cpp
    io/raster/tiff.cpp
    io/raster/tiff_file.cpp
    io/scene.cpp
    io/scene_cameras.cpp
    io/scene_clearings.cpp
    io/scene_document.cpp
    io/scene_ground.cpp
    io/scene_models.cpp
    io/scene_raster.cpp
    io/scene_script.cpp
    io/scene_species.cpp
    io/scene_starter.cpp
    io/scene_table.cpp
    io/scene_text.cpp
    io/script.cpp)
  sward_precompile(sward_io <filesystem> <fstream> <sstream>)
  target_compile_definitions(sward_io PRIVATE SWARD_NO_VULKAN)
  # stb comes before assimp, whose Draco exports a copy of it.
  target_link_libraries(sward_io PUBLIC sward_core PRIVATE PkgConfig::stb assimp::assimp meshoptimizer::meshoptimizer
                        $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> OpenEXR::OpenEXR PNG::PNG TIFF::TIFF
                        tomlplusplus::tomlplusplus)
endif()
