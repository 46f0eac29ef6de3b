// One picture of a field in one of the host's render targets.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "sward/renderer.hpp"

namespace sward {

enum class Sampling {
    kSingle,    ///< One sample a pixel, in a single-sample target.
    kCoverage,  ///< Four samples, blended by coverage into a single-sample target. Needs `ViewFrame::depth`.
    kMsaa,      ///< Four samples, in a target that has four.
};

enum class Rasteriser {
    kAuto,     ///< Compute, with hardware for very wide blades; hardware alone where compute cannot run.
    kCompute,  ///< Refused where it cannot run.
    kHardware,
};

enum class Output {
    kColor,  ///< One colour attachment, which gets lit and hazed linear colour, and depth.
    kDepth,  ///< Depth alone, as for a shadow cascade.
};

/// The pass that `View::draw` is called in.
struct Target {
    VkExtent2D size{};
    VkFormat colorFormat = VK_FORMAT_UNDEFINED;  ///< For dynamic rendering.
    VkFormat depthFormat = VK_FORMAT_UNDEFINED;  ///< For dynamic rendering.
    VkRenderPass renderPass = VK_NULL_HANDLE;    ///< In place of the formats, for a classic pass.
    std::uint32_t subpass = 0;
    DepthOrder depthOrder = DepthOrder::kStandard;
    Output output = Output::kColor;
};

struct ViewDesc {
    Target target;
    Sampling sampling = Sampling::kSingle;
    Rasteriser rasteriser = Rasteriser::kAuto;
    /// Pins `kAuto`'s split: blades wider than this many pixels go to the hardware.
    std::optional<float> hardwareWidth;
    /// Room for the blades of one frame, at 32 bytes each, rounded up to 64 and capped by the device's limits.
    /// Past it the field thins from the far side. Unset: 2 million, and more for targets over 1,080 rows.
    std::optional<std::uint32_t> maxBlades;
    /// The same for meshes, at 52 bytes each, and for their triangles, which take no memory. A field with few meshes
    /// takes less. Past either, their ranges shorten.
    std::uint32_t maxMeshes = 1U << 20U;
    std::uint32_t maxTriangles = 1U << 27U;  ///< Up to 2^28.
    Tier shown = Tier::kAll;                 ///< Of those that the frame shows.
    float smallestMesh = 0;                  ///< Leaves out meshes of less size, as a coarse shadow map should.
};

enum class Culling { kOn, kOff };

struct ViewFrame {
    /// Takes a world position less `origin` to Vulkan's clip space, for a viewport that fills the target.
    Matrix4 clipFromWorld{};
    /// A host that renders relative to its camera puts the camera's position here.
    Point3 origin;
    /// For `Sampling::kCoverage`: the target's depth with the opaque scene in it, readable by compute shaders.
    SampledImage depth;
    /// For offline pictures of more blades than there is room for. If set, nothing is thinned: part 0 draws the
    /// nearest `maxBlades`, part 1 the next, and so on until `ViewStats::bladesRefused` and `meshesRefused` are 0.
    std::optional<std::uint32_t> part;
    /// `kOff` draws everything in range, to tell a culling fault from any other.
    Culling culling = Culling::kOn;
};

/// GPU milliseconds. All are 0 on a device with no timestamps.
struct PassTimes {
    double cells = 0;     ///< Culling cells.
    double blades = 0;    ///< Culling and bending blades, and scan-converting their small segments.
    double meshes = 0;    ///< Culling and bending meshes, and scan-converting their small triangles.
    double large = 0;     ///< Scan-converting large segments and triangles.
    double hardware = 0;  ///< Sorting blades for the hardware, and drawing them if that happens in `prepare`.
    double shade = 0;
    double draw = 0;  ///< Everything in the host's pass.
    [[nodiscard]] double total() const { return cells + blades + meshes + large + hardware + shade + draw; }
};

struct ViewStats {
    FrameId frame{};
    std::uint32_t cellsConsidered = 0;
    std::uint32_t cellsDrawn = 0;
    std::uint64_t bladesConsidered = 0;  ///< Tested one by one, in whole batches of 64.
    std::uint64_t bladesRefused = 0;     ///< Not considered for lack of room, likewise.
    std::uint64_t bladesCompute = 0;
    std::uint64_t bladesHardware = 0;
    std::uint64_t meshesConsidered = 0;  ///< As for blades. Each tuft of a patch is a mesh.
    std::uint64_t meshesRefused = 0;
    std::uint64_t tuftsDrawn = 0;
    std::uint64_t scatteredDrawn = 0;
    std::uint64_t placedDrawn = 0;
    std::uint64_t trianglesDrawn = 0;  ///< Of all those meshes.
    std::uint32_t draws = 0;
    std::uint64_t deviceBytes = 0;
    std::uint64_t screenBytes = 0;  ///< The part of that which grows with the target's area.
    PassTimes gpuMs;
    [[nodiscard]] std::uint64_t bladesDrawn() const { return bladesCompute + bladesHardware; }
};

class ViewState;

/// Different views may be recorded on different threads, between one update and the next.
/// Destroy a view once the GPU has finished its frames.
class View {
public:
    View(Renderer& renderer, const ViewDesc& desc);
    View(View&&) noexcept;
    View& operator=(View&&) noexcept;
    ~View();

    /// Culls, rasterises and shades into Sward's own buffers, with their barriers. Call it once a frame, outside a
    /// render pass. It reads `frame.depth` in the compute stage, and leaves other pipelines and sets bound.
    void prepare(VkCommandBuffer commands, const ViewFrame& frame);

    /// Draws the prepared grass, testing and writing depth. Call it once a frame, inside the target's pass.
    /// It leaves other pipelines, sets and an index buffer bound, and the viewport and scissor on the whole target.
    void draw(VkCommandBuffer commands);

    /// Figures of the newest completed frame in which the view was prepared. Never waits.
    [[nodiscard]] ViewStats stats() const;

private:
    std::unique_ptr<ViewState> state_;
};

}  // namespace sward
