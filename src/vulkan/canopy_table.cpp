#include "vulkan/canopy_table.hpp"

#include <algorithm>
#include <utility>

#include "spirv/bake_canopy_comp.hpp"

namespace sward {
namespace {

using namespace shader;

constexpr uint kFullRounds = 64;
constexpr uint kDraftRounds = 5;
const uint kRows = kSwardElevations * kSwardGusts;

uint lookSlots(std::size_t speciesCount) {
    return static_cast<uint>(std::max<std::size_t>(speciesCount, 1)) * kSwardLooksEach;
}

}  // namespace

CanopyTable::CanopyTable(const gpu::Device& device, VkDescriptorSetLayout frameSet, std::size_t speciesCount,
                         const RendererDesc& desc)
    : table_(device,
             {.size = {kSwardAzimuths, kRows * kSwardTableFields},
              .format = VK_FORMAT_R16G16B16A16_SFLOAT,
              .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
              .type = VK_IMAGE_VIEW_TYPE_3D,
              .slices = lookSlots(speciesCount) * kSwardPaths}),
      depths_(device, "the canopy's depths",
              sizeof(float) * lookSlots(speciesCount) * kRows * kSwardAzimuths * kBakeHeights),
      company_(device, "the species' company", sizeof(float) * kMaxSpecies * kMaxSpecies),
      setLayout_(device, {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                          VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}),
      set_(device, setLayout_),
      layout_(gpu::makeLayout(device, {frameSet, setLayout_.get()}, sizeof(BakeStep))),
      pipeline_(gpu::makeCompute(device, layout_.get(), spirv::kBakeCanopyComp)),
      pacing_(desc.canopy),
      mostRounds_(desc.finesse == Finesse::kDraft ? kDraftRounds : kFullRounds) {
    set_.bind(kBakeTableBinding, {VK_NULL_HANDLE, table_.view(), VK_IMAGE_LAYOUT_GENERAL});
    set_.bind(kBakeDepthsBinding, depths_);
    set_.bind(kBakeCompanyBinding, company_);
}

bool CanopyTable::areFarApart(const Conditions& a, const Conditions& b) {
    return distance(a.sunDirection, b.sunDirection) > 0.05f || distance(a.wind, b.wind) > 0.25f ||
           std::abs(a.turbulence - b.turbulence) > 0.25f;
}

bool CanopyTable::listSteps(const Community& community) {
    const std::span<const SwardSpecies> species = community.species();
    const bool alone = species.size() == 1 && species.front().headRibbons == 0;
    std::size_t count = 0;
    bool same = true;
    for (uint stage = alone ? kBakeTable : kBakeDepths; stage <= kBakeTable; ++stage) {
        for (uint look = 0; look < species.size() * kSwardLooksEach; ++look) {
            if (look % kSwardLooksEach > species[look / kSwardLooksEach].headRibbons) continue;
            BakeStep& step = count < steps_.size() ? steps_[count] : steps_.emplace_back(BakeStep{~0U, 0});
            same = same && step.stage == stage && step.look == look;
            step = {stage, look, mostRounds_};
            ++count;
        }
    }
    same = same && count == steps_.size();
    steps_.resize(count);
    return same;
}

void CanopyTable::refresh(const gpu::Commands& commands, VkDescriptorSet frameSet, const Community& community,
                          const SwardSky& sky) {
    if (isCurrent(sky)) return;
    const gpu::Use readers = gpu::kCompute | gpu::kDrawing;
    commands.barrier(readers | gpu::kTransfer, gpu::kTransfer | gpu::kCompute);
    const bool spreads = listSteps(community) && baked_ && pacing_ == Pacing::kSpread;
    const bool afresh = !baked_ || (speciesChanged_ && !spreads);
    const bool atOnce = afresh || (!spreads && areFarApart(*baked_, conditionsOf(sky)));
    // Filtering at a look's last path touches the next look's first, which a species with no head never writes.
    if (afresh) commands.clear(table_, {readers, VK_IMAGE_LAYOUT_GENERAL});
    if (atOnce || nextStep_ == steps_.size()) {
        if (std::exchange(speciesChanged_, false) || afresh) {
            commands.update(company_, std::as_bytes(community.company()));
            commands.barrier(gpu::kTransfer, readers);
        }
        baked_ = conditionsOf(sky);
        nextStep_ = 0;
    }
    commands.bindSets(VK_PIPELINE_BIND_POINT_COMPUTE, layout_.get(), {frameSet, set_.get()});
    for (const std::size_t end = std::min(atOnce ? steps_.size() : nextStep_ + 1, steps_.size()); nextStep_ < end;) {
        const BakeStep step = steps_[nextStep_++];
        commands.push(layout_.get(), step);
        commands.dispatch(pipeline_, kSwardAzimuths, kRows);
        if (nextStep_ == end || steps_[nextStep_].stage != step.stage) commands.barrier(gpu::kCompute, readers);
    }
}

}  // namespace sward
