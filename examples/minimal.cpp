// A meadow in a forward renderer, with Sward's own lighting.
#include <sward/view.hpp>

#include "engine.h"

namespace {

void drawMeadow(const Engine& engine, sward::Point3 eye, const sward::Matrix4& clipFromWorld) {
    // Once.
    const sward::Field field({.ground = sward::Terrain{.size = {200, 200}}, .species = sward::presets()[1].species});
    sward::Renderer renderer({.getInstanceProcAddr = vkGetInstanceProcAddr,
                              .instance = engine.instance,
                              .physicalDevice = engine.physicalDevice,
                              .device = engine.device,
                              .enabled = {.int64Atomics = engine.enabled.int64Atomics}},
                             field);
    sward::View view(renderer, {.target = {.size = {kWidth, kHeight},
                                           .colorFormat = VK_FORMAT_R8G8B8A8_SRGB,
                                           .depthFormat = VK_FORMAT_D32_SFLOAT}});

    // In each frame.
    VkCommandBuffer commands = beginFrame(&engine);
    const sward::Viewer viewer{.position = eye, .focalLength = 330};  // Height / (2 tan(fov / 2)).
    const sward::FrameId frame = renderer.update(commands, {.time = 0, .viewers = {&viewer, 1}});
    view.prepare(commands, {.clipFromWorld = clipFromWorld});
    beginPass(&engine, &engine.color, 1);
    view.draw(commands);
    endPass(&engine);
    endFrame(&engine);
    renderer.frameCompleted(frame);  // Once its fence has signalled.
}

}  // namespace

int main() {
    const Engine engine = engineCreate();
    const std::array eye{100.0, 1.6, 100.0};
    sward::Matrix4 clipFromWorld{};
    lookAt(eye.data(), std::array{100.0, 0.0, 97.5}.data(), clipFromWorld.data());
    drawMeadow(engine, {eye[0], eye[1], eye[2]}, clipFromWorld);
    const double green = savePicture(&engine, "minimal.ppm");
    engineDestroy(&engine);
    return green > 0.5 ? 0 : 1;
}
