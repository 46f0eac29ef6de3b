#pragma once

#include "core/community.hpp"
#include "gpu/commands.hpp"
#include "sward/renderer.hpp"

namespace sward {

/// The mean response of every look from every direction (see frame.glsl), and the pass that works it out.
class CanopyTable {
public:
    CanopyTable(const gpu::Device& device, VkDescriptorSetLayout frameSet, std::size_t speciesCount,
                const RendererDesc& desc);

    [[nodiscard]] const gpu::Image& image() const { return table_; }
    [[nodiscard]] std::uint64_t deviceBytes() const { return table_.bytes() + depths_.size() + company_.size(); }

    /// Bakes what has changed, and leaves the table readable by every shader. Of the sky, it depends only on the sun's
    /// direction and the wind's push. While those drift it bakes one look a frame, and once they rest it soon
    /// equals a table that was baked at once.
    void refresh(const gpu::Commands& commands, VkDescriptorSet frameSet, const Community& community,
                 const shader::SwardSky& sky);

    [[nodiscard]] bool isCurrent(const shader::SwardSky& sky) const {
        return baked_ == conditionsOf(sky) && nextStep_ == steps_.size() && !speciesChanged_;
    }

    void noteSpecies() { speciesChanged_ = true; }
    /// Makes the next refresh bake it all.
    void invalidate() { baked_.reset(); }

private:
    struct Conditions {
        glm::vec3 sunDirection;
        glm::vec2 wind;
        float turbulence;
        bool operator==(const Conditions&) const = default;
    };

    static Conditions conditionsOf(const shader::SwardSky& sky) { return {sky.sunDirection, sky.wind, sky.turbulence}; }
    static bool areFarApart(const Conditions& a, const Conditions& b);
    /// Returns whether they are the same as before.
    bool listSteps(const Community& community);

    gpu::Image table_;
    gpu::Buffer depths_;
    gpu::Buffer company_;
    gpu::SetLayout setLayout_;
    gpu::DescriptorSet set_;
    gpu::PipelineLayout layout_;
    gpu::Pipeline pipeline_;
    std::optional<Conditions> baked_;  ///< As they were at the first step.
    std::vector<shader::BakeStep> steps_;
    std::size_t nextStep_ = 0;
    Pacing pacing_;
    std::uint32_t mostRounds_;
    bool speciesChanged_ = false;  ///< Since the first step.
};

}  // namespace sward
