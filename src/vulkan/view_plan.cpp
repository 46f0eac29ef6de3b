#include "vulkan/view_plan.hpp"

#include <algorithm>

#include "core/check.hpp"
#include "core/shader.hpp"
#include "gpu/commands.hpp"

namespace sward {
namespace {

using namespace shader;

/// Wider than this, a blade has few enough edges for its area that fixed-function hardware does well.
constexpr float kDefaultHardwareWidth = 256;

/// Why the compute rasteriser cannot run, or null.
const char* obstacleToCompute(const gpu::Device& device, const ViewPlan& plan) {
    const Features& enabled = device.desc().enabled;
    if (!enabled.int64Atomics) return "64-bit buffer atomics are not enabled";
    if (plan.sampling == Sampling::kMsaa && !enabled.sampleRateShading) return "sample-rate shading is not enabled";
    if (plan.visibilityBytes() > device.limits().maxStorageBufferRange) {
        return "its visibility buffer would be larger than the device's storage buffers; use a smaller target";
    }
    return nullptr;
}

}  // namespace

ViewPlan::ViewPlan(const gpu::Device& device, const ViewDesc& desc)
    : target(desc.target), sampling(desc.sampling), shown(desc.shown), smallestMesh(desc.smallestMesh) {
    const Check check("ViewDesc::");
    check.within("target.size.width", target.size.width, 1, kMaxStrips * kStripWidth);
    check.within("target.size.height", target.size.height, 1, kMaxStrips * kStripWidth);
    if (target.renderPass == VK_NULL_HANDLE &&
        ((target.colorFormat != VK_FORMAT_UNDEFINED) != shades() || target.depthFormat == VK_FORMAT_UNDEFINED)) {
        check.refuse("target", "needs a render pass, or the formats of just the attachments that its output has");
    }
    if (!shades() && sampling != Sampling::kSingle) check.refuse("sampling", "must be kSingle for Output::kDepth");
    hardwareWidth = desc.hardwareWidth.value_or(kDefaultHardwareWidth);
    check.within("hardwareWidth", hardwareWidth, 0, 1e9);
    check.within("maxTriangles", desc.maxTriangles, 0, kMaxTriangleGroups * kBatchSize);
    check.within("smallestMesh", smallestMesh, 0, 1e9);

    const char* obstacle = obstacleToCompute(device, *this);
    if (desc.rasteriser == Rasteriser::kCompute && obstacle != nullptr) {
        throw Error(ErrorKind::kUnsupported, std::string("the compute rasteriser cannot run: ") + obstacle);
    }
    usesCompute = desc.rasteriser != Rasteriser::kHardware && obstacle == nullptr;
    // With coverage the hardware needs a multisampled target of its own, which a few wide blades do not repay.
    const bool showsBlades = (shown & Tier::kBlades) != Tier::kNone;
    const bool splits = showsBlades && desc.rasteriser == Rasteriser::kAuto && (desc.hardwareWidth || !blends());
    usesHardware = !usesCompute || splits;

    // Thinning holds blades to a width in pixels, so their number follows the target's side and not its area.
    const std::uint64_t usual = (std::uint64_t{1} << 21U) * std::max(target.size.height, 1080U) / 1080;
    const auto batchesOf = [&](std::uint64_t wanted, std::uint64_t bytesEach) {
        return static_cast<uint>(std::min((wanted + kBatchSize - 1) / kBatchSize,
                                          device.limits().maxStorageBufferRange / (bytesEach * kBatchSize)));
    };
    if (showsBlades) batchCapacity = batchesOf(desc.maxBlades ? *desc.maxBlades : usual, sizeof(PosedBlade));
    meshBatchLimit = batchesOf(desc.maxMeshes, sizeof(PosedMesh));
    triangleGroupLimit = batchesFor(desc.maxTriangles);
    if (usesCompute)
        largeCapacity = std::clamp(target.size.width * target.size.height / 2, 1U << 16U, 65535 * kBatchSize);
}

VkDeviceSize ViewPlan::visibilityBytes() const {
    const VkDeviceSize bands = gpu::groupsFor(target.size.height * samples(), 4);
    return bands * target.size.width * 4 * sizeof(std::uint64_t);
}

VkDeviceSize ViewPlan::shadedBytes() const {
    return VkDeviceSize{target.size.width} * target.size.height * (blends() ? 2 : samples()) * sizeof(uvec2);
}

}  // namespace sward
