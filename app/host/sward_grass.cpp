#include "host/sward_grass.hpp"

#include <bit>

namespace sward::app {

SwardGrass::SwardGrass(const DeviceDesc& device, const Scene& scene, const RendererDesc& rendererDesc,
                       const ViewDesc& viewDesc)
    : renderer(device, scene.field, rendererDesc), view(renderer, viewDesc), frame{.sky = scene.sky} {}

void SwardGrass::prepare(const gpu::Commands& commands, const Shot& shot, VkImageView depth) {
    const Viewer viewer = shot.viewer();
    FrameDesc now = frame;
    now.time = shot.time;
    if (now.viewers.empty()) now.viewers = {&viewer, 1};
    newest_ = renderer.update(commands.get(), now);

    viewFrame.clipFromWorld = std::bit_cast<Matrix4>(shot.clipFromRelative());
    viewFrame.origin = shot.camera.position;
    viewFrame.depth = depth;
    view.prepare(commands.get(), viewFrame);
}

}  // namespace sward::app
