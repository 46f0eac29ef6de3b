#include "vulkan/view_plan.hpp"

#include <algorithm>
#include <bit>

#include "core/check.hpp"
#include "core/shader.hpp"
#include "vulkan/sample_target.hpp"

namespace sward {
namespace {

using namespace shader;

/// Nothing means that it is tuned.
std::optional<float> fixedSplit(const gpu::Device& device, const ViewPlan& plan, const ViewDesc& desc) {
    const bool hasRoom = plan.visibilityBytes(plan.target.size) <= device.limits().maxStorageBufferRange;
    const bool hasHardware = SampleTarget::suits(device, plan.samples());
    if (desc.rasteriser == Rasteriser::kHardware && !hasHardware) {
        throw Error(
            ErrorKind::kUnsupported,
            "the hardware rasteriser cannot run: the device lacks D32_SFLOAT targets or standardSampleLocations");
    }
    if (desc.rasteriser == Rasteriser::kCompute || plan.debug == DebugView::kOverdraw || plan.counts || !hasHardware) {
        if (hasRoom) return kNoHardware;
        throw Error(
            ErrorKind::kUnsupported,
            "the compute rasteriser cannot run: its visibility buffer would be larger than the device's storage "
            "buffers; use a smaller target");
    }
    if (desc.rasteriser == Rasteriser::kHardware || !hasRoom) return 0;
    if (desc.hardwareWidth) return std::min(*desc.hardwareWidth, kNoHardware);
    if (desc.rasteriser == Rasteriser::kAuto && device.limits().timestampComputeAndGraphics == VK_TRUE)
        return std::nullopt;
    return plan.sweeps == 1 ? kNoHardware : 0;
}

void checkSampling(const Check& check, const ViewPlan& plan) {
    const Target& target = plan.target;
    if (!std::has_single_bit(target.samples)) check.refuse("target.samples", "must be a power of two");
    if (target.output == Output::kDepth && plan.sampling != Sampling::kSingle)
        check.refuse("sampling", "must be kSingle for Output::kDepth");
    if (plan.blends() && target.output == Output::kSurface)
        check.refuse("sampling", "cannot be kCoverage for Output::kSurface, because surfaces do not blend");
    if (plan.blends() && target.samples > 1) check.refuse("sampling", "cannot be kCoverage in a multisampled target");
    if (plan.sampling == Sampling::kMsaa && plan.delivery == Delivery::kDraw)
        check.within("target.samples, for Sampling::kMsaa,", target.samples, 2, 8);
}

}  // namespace

std::uint32_t largeCapacityFor(VkExtent2D size) {
    return std::clamp(size.width * size.height / 2, 1U << 16U, 65535 * 4 * kBatchSize / kLongRun);
}

bool Split::usesHardware() const {
    return hardwareWidth < kNoHardware;
}

ViewPlan::ViewPlan(const gpu::Device& device, const ViewDesc& desc)
    : target(desc.target),
      sampling(desc.sampling),
      delivery(desc.delivery),
      shown(desc.shown),
      smallestMesh(desc.smallestMesh),
      debug(target.output == Output::kColor ? desc.debug : DebugView::kNone),
      moves(target.output == Output::kSurface && desc.motion == Motion::kExact),
      occludes(desc.occlusion == Culling::kOn),
      counts(desc.census == Census::kOn),
      sweeps(device.desc().enabled.int64Atomics ? 1 : 2) {
    if (target.samples == 0) target.samples = sampling == Sampling::kMsaa ? 4 : 1;
    const Check check("ViewDesc::");
    check.within("target.size.width", target.size.width, 1, kMaxStrips * kStripWidth);
    check.within("target.size.height", target.size.height, 1, kMaxStrips * kStripWidth);
    checkSampling(check, *this);
    if (desc.hardwareWidth && !(*desc.hardwareWidth >= 0)) check.refuse("hardwareWidth", "must be 0 or more");
    check.within("maxTriangles", desc.maxTriangles, 0, kMaxTriangleGroups * kBatchSize);
    check.within("smallestMesh", smallestMesh, 0, 1e9);

    check.within("debug", static_cast<int>(debug), kDebugNone, kDebugRasteriser);
    hardwareWidth = fixedSplit(device, *this, desc);
    usesCompute = !hardwareWidth || Split{*hardwareWidth}.usesCompute();
    usesHardware = !hardwareWidth || Split{*hardwareWidth}.usesHardware();

    // Thinning holds blades to a width in pixels, so their number follows the target's side and not its area.
    const std::uint64_t usual = (std::uint64_t{1} << 21U) * std::max(target.size.height, 1080U) / 1080;
    const auto batchesOf = [&](std::uint64_t wanted, std::uint64_t bytesEach) {
        return static_cast<uint>(std::min((wanted + kBatchSize - 1) / kBatchSize,
                                          device.limits().maxStorageBufferRange / (bytesEach * kBatchSize)));
    };
    if ((shown & Tier::kBlades) != Tier::kNone)
        batchCapacity = batchesOf(desc.maxBlades ? *desc.maxBlades : usual, bytesForBlade());
    meshBatchLimit = batchesOf(desc.maxMeshes, bytesForMesh());
    triangleGroupLimit = batchesFor(desc.maxTriangles);
}

VkDeviceSize ViewPlan::visibilityBytes(VkExtent2D size) const {
    const VkDeviceSize rows = VkDeviceSize{gpu::groupsFor(size.height * samples(), kLongRun)} * kLongRun;
    return rows * size.width * sizeof(std::uint64_t);
}

VkDeviceSize ViewPlan::bytesForBlade() const {
    return sizeof(PosedBlade) * (moves ? 2 : 1);
}

VkDeviceSize ViewPlan::bytesForMesh() const {
    return sizeof(PosedMesh) + (moves ? sizeof(uvec2) : 0);
}

}  // namespace sward
