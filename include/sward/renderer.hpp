// The GPU side of a field. A frame is `Renderer::update`, then `View::prepare` and `View::draw` for each view.
// Sward only records: it never submits or waits. All commands go to one queue that can do graphics and compute.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "sward/detail.hpp"
#include "sward/device.hpp"
#include "sward/field.hpp"
#include "sward/sky.hpp"
#include "sward/space.hpp"

namespace sward {

constexpr std::size_t kMaxViewers = 4;
constexpr std::size_t kMaxCascades = 4;

/// Counts a renderer's frames from 1.
enum class FrameId : std::uint64_t {};

/// One of the host's images. Unless it is said otherwise, it must be in its layout, and readable by compute and
/// fragment shaders, from the frame's first `View::prepare` that has a colour target to its last use of `hostSet`.
struct SampledImage {
    VkImageView view = VK_NULL_HANDLE;
    VkImageLayout layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
};

/// A `Terrain`'s heights, read on the GPU in place of its samples. After writing to it, call `Field::reload`.
struct HeightImage {
    /// 2D, with a texel for each of the terrain's samples, which may be no closer than 1/32 m. It must be in its
    /// layout, and readable by compute shaders, in every `Renderer::update`.
    SampledImage image;
    float scale = 1;  ///< A height is red times this, plus `offset`. NaN is no data.
    float offset = 0;
    Interval bounds;  ///< Holds every height. The tighter it is, the fewer blades a high viewer caches in vain.
};

/// When the canopy's table is worked out again after a species changes, or the sun or the wind jumps.
enum class Pacing {
    kAtOnce,  ///< In the next update, so that its picture is exact.
    kSpread,  ///< Over the next few, so that an editor's slider causes no long frame.
};

/// How many plants the canopy's table is worked out from.
enum class Finesse {
    kFull,
    kDraft,  ///< A tenth as many, for software drivers. The brightness of far grass is then less exact.
};

struct RendererDesc {
    /// The most device memory for cached blades, at 8 bytes each; 0 turns the cache off. A blade that is not
    /// cached is derived from its index as it is drawn, so this changes time and never the picture.
    std::uint64_t cacheBytes = 24'000'000;
    /// The most blades that one update adds to the cache, nearest first.
    std::uint32_t scatterLimit = 1U << 20U;
    /// The most frames that may be recorded and not yet reported as completed or discarded.
    std::uint32_t framesInFlight = 3;
    std::optional<HeightImage> heights;
    Pacing canopy = Pacing::kAtOnce;
    Finesse finesse = Finesse::kFull;
};

/// The size of the cache that a renderer makes for a field and one viewer, if the device's buffers can be so large.
std::uint64_t cacheBytesFor(const Field& field, const RendererDesc& desc = {});

/// A point of view that sets detail. Every view draws the blades that the frame's viewers call for.
struct Viewer {
    Point3 position;
    float focalLength = 1300;  ///< Pixels across a 1 m object at 1 m: picture height / (2 tan(fov / 2)).
};

enum class DepthOrder {
    kStandard,  ///< 0 is near.
    kReversed,  ///< 1 is near.
};

/// The host's own cloud shadows, in place of `Sky::clouds`.
struct CloudTexture {
    SampledImage image;     ///< 2D. Red is the share of sunlight that gets through. It is filtered, and repeats.
    Matrix4 uvFromWorld{};  ///< Affine. Its x and y are texture coordinates.
};

/// The host's shadows from the sun. Leave the grass out of them: it already shades itself.
struct Shadows {
    SampledImage image;      ///< A 2D array of square depth maps, a layer to a cascade.
    std::uint32_t size = 0;  ///< Texels across a map.
    /// 1 to `kMaxCascades` orthographic projections of world positions less `origin`, finest first.
    std::span<const Matrix4> clipFromWorld;
    Point3 origin;
    DepthOrder depthOrder = DepthOrder::kStandard;
};

/// The ways in which plants are drawn. Join them with `|`.
enum class Tier : std::uint32_t {
    kNone = 0,
    kPatches = 1,
    kBlades = 2,
    kCanopy = 4,
    kScattered = 8,        ///< Species that have a model, and are part of the grass,
    kScatteredApart = 16,  ///< and those for which `standsApart` holds.
    kPlaced = 32,
    kAll = 63,
};

constexpr Tier operator|(Tier a, Tier b) {
    return Tier{static_cast<std::uint32_t>(a) | static_cast<std::uint32_t>(b)};
}

constexpr Tier operator&(Tier a, Tier b) {
    return Tier{static_cast<std::uint32_t>(a) & static_cast<std::uint32_t>(b)};
}

struct FrameDesc {
    double time = 0;                  ///< Seconds.
    std::span<const Viewer> viewers;  ///< 1 to `kMaxViewers`. They may jump anywhere between frames.
    /// Of the viewers' positions, and of the matrices and origins here and in the frame's views. All else is the
    /// field's.
    Space space;
    Sky sky;
    std::span<const LocalWind> localWinds;  ///< Up to `kMaxLocalWinds`, not counting blasts that are not blowing.
    Detail detail;
    float densityScale = 1;      ///< The share of all plants to draw, 0 to 1. Changing it scatters nothing.
    std::optional<Region> area;  ///< Draws only plants rooted here. Changing it scatters nothing.
    Tier shown = Tier::kAll;     ///< Hiding one leaves a gap: the others stay as they are.
    std::optional<CloudTexture> clouds;
    std::optional<Shadows> shadows;
};

/// What one update did. A cell is a 4 m patch of ground under one species; blades are counted in whole pages of 64.
struct RendererStats {
    FrameId frame{};
    std::uint32_t cellsResident = 0;
    std::uint32_t cellsScattered = 0;  ///< Cells that had blades added to the cache.
    std::uint32_t cellsDropped = 0;    ///< Out of range, or out of date after an edit.
    std::uint64_t bladesResident = 0;
    std::uint64_t bladesScattered = 0;
    std::uint64_t bladesDropped = 0;
    std::uint64_t bladesUncached = 0;  ///< Refused by the cache or still waiting for it. They are drawn all the same.
    std::uint32_t patchesResident = 0;
    std::uint32_t patchesSkipped = 0;  ///< Squares of their grid that have none, and keep their blades.
    std::uint64_t placedResident = 0;
    std::uint64_t placedUploaded = 0;
    std::uint64_t uploadBytes = 0;
    std::uint64_t cacheBytes = 0;
    std::uint64_t deviceBytes = 0;  ///< All the renderer's memory, the cache included and its views not.
    double scatterMs = 0;           ///< GPU time of uploading and scattering cells.
    double canopyMs = 0;  ///< GPU time of working out the canopy, after the species, the sun or the wind change.
    double marksMs = 0;   ///< GPU time of uploading trails and lasting marks.
};

class RendererState;

/// Keeps the cells round the viewers on the GPU. Destroy it after its views, once the GPU has finished its frames.
class Renderer {
public:
    /// `field` must outlive the renderer, and not be assigned to meanwhile.
    Renderer(const DeviceDesc& device, const Field& field, const RendererDesc& desc = {});
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    /// Starts a frame. Records transfers and compute work on Sward's own buffers, with their barriers. Call it
    /// outside a render pass, and submit it before the frame's views. If it throws, it has recorded nothing and begun
    /// no frame.
    FrameId update(VkCommandBuffer commands, const FrameDesc& frame);

    /// Reports that the GPU has finished this frame and all before it.
    void frameCompleted(FrameId frame);

    /// Reports that the newest frame will never be submitted.
    void frameDiscarded(FrameId frame);

    /// Forgets every resident cell. The next frame looks the same.
    void reset();

    /// For the host's shaders that include `sward/sky.glsl` or `sward/canopy.glsl`. Its vertex, fragment and compute
    /// stages can all use it. The layout lasts as long as the renderer, and the set is the newest frame's.
    [[nodiscard]] VkDescriptorSetLayout hostSetLayout() const;
    [[nodiscard]] VkDescriptorSet hostSet() const;

    /// The newest frame's wind and clouds, for the CPU.
    [[nodiscard]] const Weather& weather() const;

    /// Whether the newest update changed the resident placed plants: a cell of them came into range, left it or was
    /// edited. If not, it uploaded none.
    [[nodiscard]] bool placedChanged() const;

    /// Figures of the newest completed frame. Never waits.
    [[nodiscard]] RendererStats stats() const;

private:
    friend class View;
    std::unique_ptr<RendererState> state_;
};

}  // namespace sward
