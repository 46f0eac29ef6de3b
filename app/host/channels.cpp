#include "host/channels.hpp"

#include <bit>

#include <glm/gtc/matrix_transform.hpp>

#include "host/pass.hpp"
#include "spirv/channels_comp.hpp"
#include "spirv/channels_multisampled_comp.hpp"

namespace sward::app {
namespace {

ViewDesc surfaceView(ViewDesc view) {
    view.target.output = Output::kSurface;
    view.sampling = Sampling::kSingle;
    view.delivery = Delivery::kImage;
    view.occlusion = Culling::kOff;
    return view;
}

}  // namespace

Channels::Channels(const Context& context, Stage& stage, Rasteriser rasteriser, Grass& grass)
    : grass_(grass),
      surfaces_(stage.renderer, surfaceView(stage.viewDesc(rasteriser))),
      pixels_(context.device(), "the channels", sizeof(PixelChannels) * stage.size().width * stage.size().height,
              gpu::kStorageUsage, MemoryUse::kReadback),
      sampler_(gpu::makeSampler(context.device())),
      setLayout_(context.device(), {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}),
      set_(context.device(), setLayout_),
      layout_(
          gpu::makeLayout(context.device(), {setLayout_.get(), stage.renderer.hostSetLayout()}, sizeof(ChannelParams))),
      pipeline_(gpu::makeCompute(
          context.device(), layout_.get(),
          stage.attachments().samples > 1 ? gpu::Spirv(spirv::kChannelsMultisampledComp) : spirv::kChannelsComp)) {
    set_.bind(kChannelsBinding, pixels_);
}

void Channels::prepare(const gpu::Commands& commands, const Shot& shot, VkImageView depth) {
    const Shot earlier = std::exchange(last_, shot).value_or(shot);
    surfaces_.prepare(commands.get(), {.clipFromWorld = std::bit_cast<Matrix4>(shot.clipFromRelative()),
                                       .origin = shot.camera.position});
    set_.bind(kChannelDepthBinding, {sampler_.get(), depth, kResting.layout});
    commands.bindSets(VK_PIPELINE_BIND_POINT_COMPUTE, layout_.get(), {set_.get(), surfaces_.hostSet()});
    const glm::dvec3 moved = toGlm(shot.camera.position) - toGlm(earlier.camera.position);
    commands.push(layout_.get(),
                  ChannelParams{inverse(shot.clipFromRelative()), translate(earlier.clipFromRelative(), moved)});
    commands.dispatch(pipeline_, gpu::groupsFor(shot.size.width, kStageTile),
                      gpu::groupsFor(shot.size.height, kStageTile));
    commands.barrier(gpu::kCompute, gpu::kCompute | gpu::kHostRead);
    grass_.prepare(commands, shot, depth);
}

}  // namespace sward::app
