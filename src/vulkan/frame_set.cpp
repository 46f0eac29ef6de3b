#include "vulkan/frame_set.hpp"

#include <array>

#include "vulkan/frame_params.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr gpu::ImageUse kRead{gpu::kCompute | gpu::kDrawing, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};

std::vector<VkDescriptorType> bindingTypes() {
    std::vector types(kSwardShadowBinding + 1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
    types[kSwardFrameBinding] = types[kSwardSpeciesBinding] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    types[kSwardAtlasBinding] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    return types;
}

gpu::ImageDesc placeholder(VkImageViewType type) {
    return {.size = {1, 1},
            .format = VK_FORMAT_R8G8B8A8_UNORM,
            .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
            .type = type};
}

}  // namespace

FrameSet::FrameSet(const gpu::Device& device, const FieldDesc& field, std::uint32_t framesInFlight)
    : field_(field),
      community_(field),
      layout_(device, bindingTypes()),
      species_(device, "the species", kMaxSpecies * sizeof(SwardSpecies),
               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT),
      atlas_(device, "the layers and textures", community_.atlasWords() * sizeof(uint)),
      paintStaging_(device, "staging", (community_.atlasWords() - community_.paintStart()) * sizeof(uint),
                    VK_BUFFER_USAGE_TRANSFER_SRC_BIT, MemoryUse::kUpload),
      canopy_(device, layout_.get(), field.species.size()),
      noClouds_(device, placeholder(VK_IMAGE_VIEW_TYPE_2D)),
      noShadows_(device, placeholder(VK_IMAGE_VIEW_TYPE_2D_ARRAY)),
      smooth_(gpu::makeSampler(device, VK_FILTER_LINEAR, VK_SAMPLER_ADDRESS_MODE_REPEAT)),
      exact_(gpu::makeSampler(device)) {
    community_.writePaint(paintStaging_.mapped<uint>());
    for (std::uint32_t i = 0; i < framesInFlight; ++i) {
        slots_.push_back(
            {{device, "frame parameters", sizeof(SwardFrame), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, MemoryUse::kUpload},
             {device, layout_}});
        const Slot& slot = slots_.back();
        slot.set.bind(kSwardFrameBinding, slot.params);
        slot.set.bind(kSwardSpeciesBinding, species_);
        slot.set.bind(kSwardAtlasBinding, atlas_);
        slot.set.bind(kSwardCanopyBinding, {smooth_.get(), canopy_.image().view(), VK_IMAGE_LAYOUT_GENERAL});
    }
}

std::uint64_t FrameSet::deviceBytes() const {
    return species_.size() + atlas_.size() + paintStaging_.size() + canopy_.deviceBytes() +
           slots_.size() * sizeof(SwardFrame);
}

void FrameSet::refreshSpecies(float rangeScale) {
    community_.refresh(rangeScale);
    speciesChanged_ = true;
}

std::uint64_t FrameSet::upload(const gpu::Commands& commands) {
    commands.barrier(kRead.use | gpu::kTransfer, gpu::kTransfer);
    std::uint64_t bytes = community_.species().size_bytes();
    commands.update(species_, std::as_bytes(community_.species()));
    for (std::size_t i = 0; i < field_.species.size(); ++i) {
        const uint start = community_.species()[i].looks[kSwardBladeLook].texture;
        if (start == 0) continue;
        const std::vector<uint> words = textureWords(field_.species[i].texture);
        commands.update(atlas_, std::as_bytes(std::span(words)), start * sizeof(uint));
        bytes += words.size() * sizeof(uint);
    }
    if (!filled_) {
        if (paintStaging_.size() > 0)
            commands.copy(paintStaging_, atlas_,
                          std::array{VkBufferCopy{0, community_.paintStart() * sizeof(uint), paintStaging_.size()}});
        bytes += paintStaging_.size();
        commands.clear(noClouds_, kRead);
        commands.clear(noShadows_, kRead);
    }
    commands.barrier(gpu::kTransfer, kRead.use);
    canopy_.invalidate();
    filled_ = true;
    speciesChanged_ = false;
    return bytes;
}

void FrameSet::fill(std::size_t slot, const FrameDesc& frame, const SwardSky& sky) const {
    slots_[slot].params.mapped<SwardFrame>().front() = frameParams(field_, frame, sky);
    const gpu::DescriptorSet& set = slots_[slot].set;
    const SampledImage clouds = frame.clouds ? frame.clouds->image : SampledImage{noClouds_.view()};
    const SampledImage shadows = frame.shadows ? frame.shadows->image : SampledImage{noShadows_.view()};
    set.bind(kSwardCloudBinding, {smooth_.get(), clouds.view, clouds.layout});
    set.bind(kSwardShadowBinding, {exact_.get(), shadows.view, shadows.layout});
}

std::uint64_t FrameSet::record(const gpu::Commands& commands, std::size_t slot, const SwardSky& sky) {
    const std::uint64_t bytes = speciesChanged_ || !filled_ ? upload(commands) : 0;
    canopy_.refresh(commands, set(slot), community_, sky);
    return bytes;
}

}  // namespace sward
