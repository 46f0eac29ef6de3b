#pragma once

#include "host/stage.hpp"
#include "host/sward_grass.hpp"

namespace sward::app {

/// Sward for a host that takes the result as an image. Such a host reads it in a pass that it has anyway, so this
/// draws nothing until it is asked to show what that pass would.
class ImageGrass final : public SwardGrass {
public:
    ImageGrass(const Context& context, Stage& stage, Rasteriser rasteriser);

    void show() { shows_ = true; }
    void draw(const gpu::Commands& commands) override;

private:
    VkExtent2D size_;
    gpu::PipelineLayout layout_;
    gpu::Pipeline pipeline_;
    bool shows_ = false;
};

}  // namespace sward::app
