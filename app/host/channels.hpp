#pragma once

#include "host/stage.hpp"

namespace sward::app {

/// Draws other grass, and also finds the depth, normal, motion and species at the middle of each pixel.
class Channels final : public Grass {
public:
    Channels(const Context& context, Stage& stage, Rasteriser rasteriser, Grass& grass);

    void prepare(const gpu::Commands& commands, const Shot& shot, VkImageView depth) override;
    void draw(const gpu::Commands& commands) override { grass_.draw(commands); }

    /// Of the last frame. Motion is from the one before it.
    [[nodiscard]] std::span<const PixelChannels> pixels() const { return pixels_.mapped<const PixelChannels>(); }

private:
    Grass& grass_;
    View surfaces_;
    gpu::Buffer pixels_;
    gpu::Owned<VkSampler> sampler_;
    gpu::SetLayout setLayout_;
    gpu::DescriptorSet set_;
    gpu::PipelineLayout layout_;
    gpu::Pipeline pipeline_;
    std::optional<Shot> last_;
};

}  // namespace sward::app
