#include "vulkan/hardware_raster.hpp"

#include "spirv/blade_frag.hpp"
#include "spirv/blade_vert.hpp"
#include "spirv/count_classes_comp.hpp"
#include "spirv/list_classes_comp.hpp"

namespace sward {
namespace {

using namespace shader;

void writeIndices(std::span<std::uint16_t> indices) {
    auto next = indices.begin();
    for (uint segmentClass = 0; segmentClass < kSegmentClasses; ++segmentClass) {
        for (uint blade = 0; blade < kBladesPerInstance; ++blade) {
            for (uint segment = 0; segment < classSegments(segmentClass); ++segment) {
                for (const uint corner : {0U, 1U, 2U, 1U, 3U, 2U}) {
                    *next++ = static_cast<std::uint16_t>((blade << kCornerBits) + 2 * segment + corner);
                }
            }
        }
    }
}

}  // namespace

HardwareRaster::HardwareRaster(const gpu::Device& device, const ViewPlan& plan, const ViewPipelines& pipelines,
                               const SampleTarget& target)
    : layout_(pipelines.layout()),
      classes_(device, "the blades' classes", sizeof(ClassBatch) * kSegmentClasses * plan.batchCapacity),
      list_(device, "the hardware's list", sizeof(uint) * kBatchSize * plan.batchCapacity),
      indices_(device, "indices", classFirstIndex(kSegmentClasses) * sizeof(std::uint16_t),
               VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT),
      indexStaging_(device, "indices", indices_.size(), VK_BUFFER_USAGE_TRANSFER_SRC_BIT, MemoryUse::kUpload),
      countPipeline_(pipelines.compute(spirv::kCountClassesComp)),
      listPipeline_(pipelines.compute(spirv::kListClassesComp)),
      drawPipeline_(pipelines.graphics(spirv::kBladeVert, spirv::kBladeFrag, target)) {
    writeIndices(indexStaging_.mapped<std::uint16_t>());
}

void HardwareRaster::bind(const gpu::DescriptorSet& set) const {
    set.bind(kClassesBinding, classes_);
    set.bind(kListBinding, list_);
}

void HardwareRaster::initialise(const gpu::Commands& commands) const {
    commands.copy(indexStaging_, indices_, std::array{VkBufferCopy{0, 0, indices_.size()}});
}

void HardwareRaster::sort(const gpu::Commands& commands, const gpu::Buffer& work) const {
    commands.dispatch(countPipeline_, kSegmentClasses);
    commands.barrier(gpu::kCompute, gpu::kCompute | gpu::kIndirect);
    commands.dispatchIndirect(listPipeline_, work, offsetof(Work, listGroups));
}

void HardwareRaster::draw(const gpu::Commands& commands, const gpu::Buffer& work, VkExtent2D size) const {
    const gpu::Device& device = commands.device();
    commands.bindGraphics(drawPipeline_, size);
    device.vkCmdBindIndexBuffer(commands.get(), indices_.get(), 0, VK_INDEX_TYPE_UINT16);
    for (uint segmentClass = 0; segmentClass < kSegmentClasses; ++segmentClass) {
        commands.push(layout_, segmentClass);
        device.vkCmdDrawIndexedIndirect(commands.get(), work.get(),
                                        offsetof(Work, draws) + segmentClass * sizeof(DrawCommand), 1,
                                        sizeof(DrawCommand));
    }
}

}  // namespace sward
