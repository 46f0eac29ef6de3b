// Files in this folder compile as GLSL and, through glm, as C++. They hold only constants, structs and pure
// functions. Floats carry an `f`, there are no swizzles or out parameters, and structs are laid out so that
// C++ and GLSL agree.
#ifndef SWARD_PRELUDE_GLSL
#define SWARD_PRELUDE_GLSL

#ifdef __cplusplus
#define SWARD_FN inline
#else
#define SWARD_FN
#endif

const float kSwardTau = 6.28318531f;

// A place is a map position in 1/16,384 m that wraps round every 262 km. Patterns that are functions of a place
// tile without a seam and are as precise far from the origin as near it.
const float kSwardUnitsPerMetre = 16384.0f;

// No height is larger, so that the difference of two fits 32 bits in those units.
const float kSwardHeightLimit = 60000.0f;  // sward::kAnyHeight.

#endif
