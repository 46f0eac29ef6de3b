# sward_precompile(TARGET [HEADER...])
# Parses the standard and glm headers that most files use once for a whole target, with any others that are named.
function(sward_precompile target)
  set(headers <algorithm> <array> <functional> <map> <memory> <optional> <ranges> <span> <stdexcept> <string>
              <unordered_map> <variant> <vector> <glm/glm.hpp> ${ARGN})
  if(NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(${target} PRIVATE ${headers})
  endif()
endfunction()

# sward_optimise_lightly(SOURCE...)
# For files that parse arguments or write reports, which take far longer to optimise than to run.
function(sward_optimise_lightly)
  set_property(SOURCE ${ARGN} APPEND PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Og>)
  set_property(SOURCE ${ARGN} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
endfunction()
