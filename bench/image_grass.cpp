#include "image_grass.hpp"

#include "spirv/image_frag.hpp"
#include "spirv/image_vert.hpp"

namespace sward::app {
namespace {

ViewDesc asImage(ViewDesc view) {
    view.delivery = Delivery::kImage;
    return view;
}

}  // namespace

ImageGrass::ImageGrass(const Context& context, Stage& stage, Rasteriser rasteriser)
    : SwardGrass(stage.renderer, asImage(stage.viewDesc(rasteriser))),
      size_(stage.size()),
      layout_(gpu::makeLayout(context.device(), {stage.renderer.hostSetLayout()})),
      pipeline_(gpu::makeGraphics(context.device(), layout_.get(),
                                  {.vertex = spirv::kImageVert,
                                   .fragment = spirv::kImageFrag,
                                   .attachments = stage.attachments(),
                                   .blend = gpu::Blend::kOver})) {}

void ImageGrass::draw(const gpu::Commands& commands) {
    if (!shows_) return;
    commands.bindGraphics(pipeline_, size_);
    commands.bindSets(VK_PIPELINE_BIND_POINT_GRAPHICS, layout_.get(), {view.hostSet()});
    vkCmdDraw(commands.get(), 3, 1, 0, 0);
}

}  // namespace sward::app
