#include "vulkan/frame_set.hpp"

#include <array>

namespace sward {
namespace {

using namespace shader;

constexpr gpu::ImageUse kRead{gpu::kCompute | gpu::kDrawing, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};

static_assert(kMaxSpecies * sizeof(SwardSpecies) <= 16384, "the least maxUniformBufferRange");

std::vector<VkDescriptorType> bindingTypes() {
    static_assert(SWARD_RESULT_BINDING == kSwardBookBinding + 1);
    std::vector types(SWARD_RESULT_IMAGE_BINDING + 1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
    types[SWARD_RESULT_BINDING] = types[kSwardFrameBinding] = types[kSwardSpeciesBinding] =
        VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    types[kSwardAtlasBinding] = types[kSwardBookBinding] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    static_assert(kSwardMarksBinding == SWARD_RESULT_IMAGE_BINDING + 1);
    types.resize(kSwardMarksBinding + kSwardSheets, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    return types;
}

gpu::ImageDesc placeholder(VkImageViewType type) {
    return {.size = {1, 1},
            .format = VK_FORMAT_R8G8B8A8_UNORM,
            .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
            .type = type};
}

}  // namespace

FrameSet::FrameSet(const gpu::Device& device, const World& world, const RendererDesc& desc)
    : world_(world),
      community_(world),
      layout_(device, bindingTypes()),
      species_(device, "the species", kMaxSpecies * sizeof(SwardSpecies),
               VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT),
      atlas_(device, "the layers and textures", community_.atlas().words() * sizeof(uint)),
      canopy_(device, layout_.get(), world.species().size(), desc),
      marks_(device, world, desc.framesInFlight),
      noClouds_(device, placeholder(VK_IMAGE_VIEW_TYPE_2D)),
      noShadows_(device, placeholder(VK_IMAGE_VIEW_TYPE_2D_ARRAY)),
      smooth_(gpu::makeSampler(device, VK_FILTER_LINEAR, VK_SAMPLER_ADDRESS_MODE_REPEAT)),
      exact_(gpu::makeSampler(device)),
      changedRows_(world.desc().layers.size()) {
    invalidate();
    for (std::uint32_t i = 0; i < desc.framesInFlight; ++i) {
        slots_.push_back(
            {{device, "frame parameters", sizeof(SwardFrame), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, MemoryUse::kUpload},
             {device, layout_}});
        writeFixed(i, slots_.back().set);
    }
}

void FrameSet::writeFixed(std::size_t slot, const gpu::DescriptorSet& set) const {
    set.bind(kSwardFrameBinding, slots_[slot].params);
    set.bind(kSwardSpeciesBinding, species_);
    set.bind(kSwardAtlasBinding, atlas_);
    set.bind(kSwardCanopyBinding, {smooth_.get(), canopy_.image().view(), VK_IMAGE_LAYOUT_GENERAL});
    for (const uint binding : {kSwardBookBinding, kSwardMarksBinding, kSwardMarksBinding + 1})
        set.bind(binding, atlas_);
    set.bind(SWARD_RESULT_BINDING, species_);
    for (const uint binding : {kSwardCloudBinding, kSwardShadowBinding, uint{SWARD_RESULT_IMAGE_BINDING}})
        set.bind(binding, {exact_.get(), noShadows_.view(), kRead.layout});
}

void FrameSet::writeChanging(const gpu::DescriptorSet& set) const {
    set.bind(kSwardBookBinding, *rulebook_);
    set.bind(kSwardCloudBinding, {smooth_.get(), clouds_.view, clouds_.layout});
    set.bind(kSwardShadowBinding, {exact_.get(), shadows_.view, shadows_.layout});
    for (uint kind = 0; kind < kSwardSheets; ++kind) {
        if (const gpu::Buffer* buffer = marks_.buffer(kind)) set.bind(kSwardMarksBinding + kind, *buffer);
    }
}

std::uint64_t FrameSet::deviceBytes() const {
    return species_.size() + atlas_.size() + canopy_.deviceBytes() + marks_.deviceBytes() +
           slots_.size() * sizeof(SwardFrame);
}

void FrameSet::refreshSpecies(float rangeScale) {
    community_.refresh(rangeScale);
    speciesChanged_ = true;
}

void FrameSet::noteEdit(const Edit& edit) {
    if (edit.layerRows.x == edit.layerRows.y) return;
    changedRows_[edit.layer] = spanning(changedRows_[edit.layer], edit.layerRows);
    layersChanged_ = true;
}

void FrameSet::invalidate() {
    for (std::size_t i = 0; i < changedRows_.size(); ++i)
        noteEdit({.layer = i, .layerRows = {0, countOf(world_.desc().layers[i]).y}});
    canopy_.invalidate();
    marks_.invalidate();
    filled_ = false;
    speciesChanged_ = true;
}

std::uint64_t FrameSet::upload(const gpu::Commands& commands) {
    std::uint64_t bytes = 0;
    const auto write = [&](uint first, std::span<const uint> words) {
        commands.update(atlas_, std::as_bytes(words), first * sizeof(uint));
        bytes += words.size_bytes();
    };
    commands.barrier(kRead.use | gpu::kTransfer, gpu::kTransfer);
    if (std::exchange(layersChanged_, false)) speciesChanged_ |= community_.resurvey();
    for (std::size_t i = 0; i < changedRows_.size(); ++i) {
        const uvec2 rows = std::exchange(changedRows_[i], {});
        if (rows.x < rows.y) community_.atlas().writeLayer(i, rows, std::cref(write));
    }
    if (std::exchange(speciesChanged_, false)) {
        commands.update(species_, std::as_bytes(community_.species()));
        bytes += community_.species().size_bytes();
        community_.atlas().writeTextures(std::cref(write));
        canopy_.noteSpecies();
    }
    if (!std::exchange(filled_, true)) {
        commands.clear(noClouds_, kRead);
        commands.clear(noShadows_, kRead);
    }
    commands.barrier(gpu::kTransfer, kRead.use | gpu::kUniforms);
    return bytes;
}

void FrameSet::fill(std::size_t slot, const FrameDesc& frame, const SwardFrame& params, const gpu::Buffer& rulebook) {
    slots_[slot].params.mapped<SwardFrame>().front() = params;
    clouds_ = frame.clouds ? frame.clouds->image : SampledImage{noClouds_.view()};
    shadows_ = frame.shadows ? frame.shadows->image : SampledImage{noShadows_.view()};
    rulebook_ = &rulebook;
    writeChanging(slots_[slot].set);
}

std::uint64_t FrameSet::record(const gpu::Commands& commands, std::size_t slot, const SwardSky& sky) {
    const std::uint64_t bytes = speciesChanged_ || layersChanged_ ? upload(commands) : 0;
    canopy_.refresh(commands, set(slot), community_, sky);
    return bytes;
}

}  // namespace sward
