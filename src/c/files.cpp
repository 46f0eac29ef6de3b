// Scenes and model files.
#include "c/boundary.hpp"
#include "sward/model_file.hpp"
#include "sward/scene.hpp"

SWARD_HANDLE(SwardScene, sward::Scene);

using namespace sward;
using namespace sward::c;

namespace {

std::filesystem::path pathOf(const char* utf8) {
    const std::string text = textOf(utf8);
    return std::u8string(text.begin(), text.end());
}

}  // namespace

SwardStatus swardSceneLoad(const char* file, const char* const* overrides, size_t overrideCount, SwardScene** scene) {
    return create(scene, [&] {
        std::vector<std::string> settings;
        for (const char* setting : spanOf<const char*>(overrides, overrideCount, "overrides"))
            settings.push_back(textOf(setting));
        return loadScene(pathOf(file), settings);
    });
}

void swardSceneDestroy(SwardScene* scene) {
    destroy(scene);
}

SwardStatus swardSceneInfo(SwardScene* scene, SwardSceneInfo* info) {
    return guarded([&] {
        Scene& from = SWARD_OBJECT(scene);
        SWARD_GIVEN(info) = {reinterpret_cast<SwardField*>(&from.field), twin(from.sky), twin(from.quality),
                             twin(from.soilColor), from.cameras.size()};
    });
}

SwardStatus swardSceneCamera(const SwardScene* scene, size_t index, SwardSceneCamera* camera) {
    return guarded([&] {
        const std::vector<SceneCamera>& all = SWARD_OBJECT(scene).cameras;
        Check().within("index", static_cast<double>(index), 0, static_cast<double>(all.size()) - 1);
        SWARD_GIVEN(camera) = {all[index].name.c_str(), twin(all[index].position), twin(all[index].lookAt),
                               all[index].fov};
    });
}

SwardStatus swardScenePlayTo(SwardScene* scene, double time, const SwardLocalWind** localWinds, size_t* count) {
    return guarded([&] {
        SWARD_OBJECT(scene).playTo(time);
        const std::span<const LocalWind> winds = SWARD_OBJECT(scene).script.localWinds();
        if (localWinds != nullptr) *localWinds = spanOf<SwardLocalWind>(winds.data(), winds.size(), "winds").data();
        if (count != nullptr) *count = winds.size();
    });
}

SwardModelOptions swardDefaultModelOptions() {
    return {.scale = ModelOptions{}.scale};
}

SwardStatus swardModelLoad(const char* file, const SwardModelOptions* options, SwardModel** model) {
    return create(model, [&] {
        const SwardModelOptions from = options == nullptr ? swardDefaultModelOptions() : *options;
        return loadModel(pathOf(file),
                         {twin(from.variants), twin(from.pivot), optionalOf<float>(from.sink),
                          optionalOf<float>(from.brightness), from.scale, twin(from.up), pathOf(from.texture)});
    });
}

SwardStatus swardModelAddLevels(SwardModel* model) {
    return guarded([&] { addLevels(SWARD_OBJECT(model)); });
}

SwardStatus swardModelGrow(SwardGrown what, SwardModel** model) {
    return create(model, [&] {
        Check().within("what", what, kSwardGrownTrees, kSwardGrownStones);
        return std::array{growTrees, growBushes, growStones}[what]();
    });
}

SwardStatus swardModelGrowPatch(const SwardSpecies* species, SwardModel** model) {
    return create(model, [&] { return growPatch(speciesOf(SWARD_GIVEN(species))); });
}
