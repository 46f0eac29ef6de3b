# Writes BASE.spv as an array in BASE.hpp.
cmake_path(GET BASE FILENAME name)
string(REPLACE _ ";" words ${name})
set(symbol k)
foreach(word ${words})
  string(SUBSTRING ${word} 0 1 first)
  string(SUBSTRING ${word} 1 -1 rest)
  string(TOUPPER ${first} first)
  string(APPEND symbol ${first}${rest})
endforeach()
file(READ ${BASE}.spv hex HEX)
string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1,\n" words ${hex})
file(WRITE ${BASE}.hpp "#pragma once\n#include <cstdint>\nnamespace sward::spirv {\n"
                       "inline constexpr std::uint32_t ${symbol}[] = {\n${words}};\n}\n")
