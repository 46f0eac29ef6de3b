#include <fmt/format.h>

#include "commands/commands.hpp"
#include "output.hpp"
#include "sward/error.hpp"

namespace sward::app {

void init(const InitOptions& options) {
    namespace fs = std::filesystem;
    const fs::path& file = options.scene.file;
    const auto refuse = [](const fs::path& path, const char* cause) {
        throw Error(ErrorKind::kBadInput, fmt::format("{}: {}", path.string(), cause));
    };
    const bool fromNothing = isSceneFile(file);
    if (fromNothing && (!options.output.empty() || !options.scene.overrides.empty()))
        refuse(file, "it is the scene to create, and -o and --set go with a terrain file");
    fs::path scene = options.output;
    if (scene.empty()) scene = fromNothing ? file : fs::path(file).replace_extension(".toml");
    // This also keeps --force from replacing the terrain itself.
    if (!isSceneFile(scene)) refuse(scene, "a scene's name must end in .toml");
    if (!options.force && fs::exists(fs::symlink_status(scene))) refuse(scene, "it exists; --force replaces it");

    OutputFile output(scene);
    output.write(fromNothing ? starterScene() : starterScene(file, options.scene.overrides, scene.parent_path()));
    output.commit();
    fmt::print("Wrote {}\n", scene.string());
}

}  // namespace sward::app
