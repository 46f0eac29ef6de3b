// One picture of a field in one of the host's render targets.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "sward/renderer.hpp"

namespace sward {

enum class Sampling {
    kSingle,    ///< One sample a pixel.
    kCoverage,  ///< Four samples, blended by coverage into a single-sample target. Needs `ViewFrame::depth`.
    kMsaa,      ///< Four samples, each of which goes to the nearest of a target's 2, 4 or 8.
};

enum class Rasteriser {
    /// Splits the work between the two as the view's own GPU times say is fastest. They differ in a few samples on
    /// edges, so two runs may too.
    kAuto,
    kCompute,  ///< Refused if the target is too large for the device's storage buffers.
    kHardware,
    kRepeatable,  ///< For offline pictures: compute if it has 64-bit atomics and room, and otherwise hardware.
};

enum class Output {
    kColor,    ///< Lit and hazed linear colour, and depth.
    kDepth,    ///< Depth alone, as for a shadow cascade. Needs `Sampling::kSingle`.
    kSurface,  ///< Surfaces for the host's own shader to light or store. See `sward/surface.glsl`.
};

enum class Delivery {
    kDraw,   ///< `View::draw` puts the result in the host's target.
    kImage,  ///< The host's shaders read it themselves, through `View::hostSet`. Of the target, only its size and
             ///< depth order count, and its samples if there is a `ViewFrame::depth`.
};

/// The pass that `View::draw` is called in.
struct Target {
    VkExtent2D size{};  ///< The view has room for this, and grows if a frame's viewport is larger.
    VkFormat colorFormat = VK_FORMAT_UNDEFINED;  ///< For dynamic rendering.
    VkFormat depthFormat = VK_FORMAT_UNDEFINED;  ///< Likewise. If it has stencil, the pass must bind that too.
    VkRenderPass renderPass = VK_NULL_HANDLE;    ///< In place of the formats, for a classic pass.
    std::uint32_t subpass = 0;
    DepthOrder depthOrder = DepthOrder::kStandard;
    Output output = Output::kColor;
    std::uint32_t samples = 0;  ///< 0 is 4 for `Sampling::kMsaa`, and otherwise 1.
    /// For a multiview pass, its mask, and the one of its views that this draws. Make a `View` for each.
    std::uint32_t viewMask = 0;
    std::uint32_t viewIndex = 0;
};

/// A fragment shader that includes `sward/surface.glsl` or `sward/surface.hlsl`. The spans need last only for the call.
struct HostShader {
    std::span<const std::uint32_t> spirv;  ///< Its entry point is `main`.
    /// One for each colour attachment, in place of `Target::colorFormat`. In a classic pass only their number counts.
    std::span<const VkFormat> colorFormats;
    /// The host's own sets, from 0. `SWARD_SET` is the one after them. Bind them before `View::draw`, with
    /// `View::pipelineLayout` or any layout that has the same sets and push constants.
    std::span<const VkDescriptorSetLayout> setLayouts;
    std::span<const VkPushConstantRange> pushConstants;
};

enum class Culling { kOn, kOff };

enum class Census { kOff, kOn };

enum class Motion {
    kExact,   ///< Of the camera, the wind and changes of detail. Plants are bent twice, and take twice the memory.
    kCamera,  ///< As if the plants stood still.
};

/// What `Output::kColor` shows in place of the plants' own colours.
enum class DebugView {
    kNone,
    kCells,       ///< A colour for each 4 m cell.
    kDetail,      ///< From blue for a blade of one segment to red for 16. Each level of a mesh has a colour.
    kPatchCover,  ///< A colour for each near patch and the ground that it owns, with blades darker. The rest is grey.
    kOverdraw,    ///< From blue for a sample that is written once to red for 32 times. It needs the compute rasteriser.
    kNormals,
    kRasteriser,  ///< Blue for compute and orange for hardware.
};

struct ViewDesc {
    Target target;
    Sampling sampling = Sampling::kSingle;
    Rasteriser rasteriser = Rasteriser::kAuto;
    Delivery delivery = Delivery::kDraw;
    std::optional<HostShader> shader;  ///< Needed to draw `Output::kSurface`.
    Motion motion = Motion::kExact;    ///< Of surfaces.
    /// Leaves out cells and meshes that `ViewFrame::depth` hides. The picture is the same.
    Culling occlusion = Culling::kOff;
    /// Pins the split of `kAuto` or `kRepeatable`: blades wider than this many pixels go to the hardware. At 0 meshes
    /// do too, and at infinity nothing does.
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
    DebugView debug = DebugView::kNone;
    Census census = Census::kOff;  ///< Fills in `ViewStats::work`. It is slow, and uses the compute rasteriser.
};

enum class History {
    kKeep,
    kCut,  ///< The camera has jumped, so motion leaves it out.
};

struct ViewFrame {
    /// Takes a world position less `origin` to clip space, with depth from 0 to 1. It is the matrix that the host draws
    /// with, jitter and all.
    Matrix4 clipFromWorld{};
    /// A host that renders relative to its camera puts the camera's position here.
    Point3 origin;
    /// For `Sampling::kCoverage` and `ViewDesc::occlusion`: a 2D view of the target's depth with the opaque scene in
    /// it, readable by compute shaders.
    SampledImage depth;
    /// The host's own, in whole pixels and depths from 0 to 1, with a negative height if it is flipped.
    /// Unset: all of `Target::size`.
    std::optional<VkViewport> viewport;
    /// The pixels, up to 16, by which the matrix shifts the picture, to the right and down. Motion leaves them out.
    std::array<float, 2> jitter{};
    History history = History::kKeep;
    /// For offline pictures of more blades than there is room for. If set, nothing is thinned: part 0 draws the
    /// nearest `maxBlades`, part 1 the next, and so on until `ViewStats::bladesRefused` and `meshesRefused` are 0.
    std::optional<std::uint32_t> part;
    /// `kOff` draws everything in range, to tell a culling fault from any other.
    Culling culling = Culling::kOn;
    /// Culls as if this were `clipFromWorld`, to look from outside at what another camera keeps.
    std::optional<Matrix4> cullAs;
};

/// GPU milliseconds. All are 0 on a device with no timestamps.
struct PassTimes {
    double cells = 0;        ///< Reducing the host's depth, and culling cells.
    double blades = 0;       ///< Culling and bending blades, and scan-converting their small segments.
    double meshes = 0;       ///< Culling and bending meshes, and scan-converting their small triangles.
    double large = 0;        ///< Scan-converting large segments and triangles.
    double secondSweep = 0;  ///< Scan-converting everything again, where there are no 64-bit atomics.
    double hardware = 0;     ///< Sorting and drawing for the hardware rasteriser.
    double shade = 0;
    double draw = 0;  ///< Everything in the host's pass. It is not timed in a multiview pass.
    [[nodiscard]] double total() const {
        return cells + blades + meshes + large + secondSweep + hardware + shade + draw;
    }
};

/// What a picture takes on any device.
struct WorkDone {
    std::uint64_t triangles = 0;        ///< Those of meshes, and two for each segment of a blade.
    std::uint64_t samplesCovered = 0;   ///< Hidden ones too.
    std::uint64_t pixelsFilled = 0;     ///< With any sample of a plant.
    std::uint64_t fragmentsShaded = 0;  ///< Each distinct segment or triangle in a pixel is one.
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
    /// Large segments and triangles left out of a picture that they already covered hundreds of times over.
    std::uint32_t segmentsRefused = 0;
    std::uint32_t draws = 0;
    std::uint64_t deviceBytes = 0;
    std::uint64_t screenBytes = 0;  ///< The part of that which grows with the target's area.
    float hardwareWidth = 0;        ///< The split of this frame, as `ViewDesc::hardwareWidth` takes it.
    WorkDone work;                  ///< With `Census::kOn`.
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
    /// render pass. It reads `frame.depth` in the compute stage, and leaves other pipelines, sets and buffers bound.
    /// If it throws, it has recorded nothing, and the frame can go on without this view.
    void prepare(VkCommandBuffer commands, const ViewFrame& frame);

    /// Draws the prepared grass, testing and writing depth. Call it once a frame, inside the target's pass.
    /// It leaves its own pipeline, set and vertex buffer 0 bound, and its own viewport and scissor.
    void draw(VkCommandBuffer commands);

    /// After `prepare`: `Renderer::hostSet` with this view's result in it too, for `sward/surface.glsl`. Compute and
    /// fragment shaders can read it with no further barrier, until the next `prepare`. It needs `Delivery::kImage` or a
    /// `HostShader`.
    [[nodiscard]] VkDescriptorSet hostSet() const;
    /// That of `draw`. It lasts as long as the view.
    [[nodiscard]] VkPipelineLayout pipelineLayout() const;

    /// Figures of the newest completed frame in which the view was prepared. Never waits.
    [[nodiscard]] ViewStats stats() const;

private:
    std::unique_ptr<ViewState> state_;
};

}  // namespace sward
