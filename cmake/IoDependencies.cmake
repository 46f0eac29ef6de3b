# What sward::io links. The installed package needs these too if it is static.
find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(tomlplusplus REQUIRED)
