// What a renderer keeps, and what its views may read of it.
#pragma once

#include "gpu/stopwatch.hpp"
#include "sward/renderer.hpp"
#include "vulkan/field_buffers.hpp"
#include "vulkan/frame_params.hpp"
#include "vulkan/frame_set.hpp"
#include "vulkan/mesh_store.hpp"

namespace sward {

/// Whether a frame, or the one before it, has marks or local winds.
enum class Disturbance { kNone, kSome };

/// The newest update, as views need it.
struct CurrentFrame {
    FrameId id{};
    std::size_t slot = 0;  ///< Which of the frames in flight it is.
    std::vector<RingViewer> viewers;
    std::uint32_t entryCount = 0;
    Space space;
    Tier shown = Tier::kAll;
    Detail detail;
    Disturbance disturbance = Disturbance::kNone;
};

class RendererState {
public:
    RendererState(const DeviceDesc& device, const Field& field, const RendererDesc& desc);

    FrameId update(VkCommandBuffer handle, const FrameDesc& frame);
    void complete(FrameId frame);
    void discard(FrameId frame);
    void reset();
    /// For a view that poses plants as they were a frame ago.
    void keepEarlierMarks() { frameSet_.marks().keepEarlier(); }

    [[nodiscard]] const gpu::Device& device() const { return device_; }
    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] VkDescriptorSetLayout setLayout() const { return scatter_.setLayout().get(); }
    [[nodiscard]] const FieldBuffers& buffers() const { return *buffers_; }
    /// Null if the field has no models.
    [[nodiscard]] const MeshStore* meshes() const { return meshes_ ? &*meshes_ : nullptr; }
    /// About the most batches of meshes that a view can need.
    [[nodiscard]] std::uint64_t mostMeshBatches() const { return meshes_->mostBatches() + mostScatteredBatches_; }
    [[nodiscard]] VkDescriptorSetLayout frameSetLayout() const { return frameSet_.layout().get(); }
    [[nodiscard]] VkDescriptorSet frameSet() const { return frameSet_.set(current_.slot); }
    [[nodiscard]] const FrameSet& frameSets() const { return frameSet_; }
    [[nodiscard]] const Weather& weather() const { return weather_; }
    /// Null unless the newest frame is neither completed nor discarded.
    [[nodiscard]] const CurrentFrame* current() const { return open_ ? &current_ : nullptr; }
    [[nodiscard]] FrameId completed() const { return completed_; }
    /// Goes up with every discarded frame. Whatever was recorded under another count may never have run.
    [[nodiscard]] std::uint64_t discards() const { return discards_; }
    [[nodiscard]] std::size_t framesInFlight() const { return slots_.size(); }
    [[nodiscard]] const RendererStats& stats() const { return stats_; }

private:
    struct FrameSlot {
        gpu::Stopwatch stopwatch;
        std::shared_ptr<FieldBuffers> buffers;  ///< Keeps replaced buffers alive while the frame is in flight.
        std::shared_ptr<MeshBuffers> meshBuffers;
        RendererStats stats;
        bool timed = false;  ///< A steady frame records nothing.
    };

    /// The next frame uploads everything, as a first one does.
    void forgetUploads();
    void takeEdits();
    /// Returns whether the plan is new.
    bool plan(const FrameDesc& frame);
    /// Returns the bytes.
    std::uint64_t upload(const gpu::Commands& commands, bool newPlan);
    /// Makes the ring and buffers fit the field and the frame.
    void refresh(const FrameDesc& frame);
    [[nodiscard]] FrameSlot& slotOf(FrameId frame) { return slots_[static_cast<std::uint64_t>(frame) % slots_.size()]; }

    gpu::Device device_;
    const World& world_;
    RendererDesc desc_;
    ScatterPipelines scatter_;
    std::shared_ptr<FieldBuffers> buffers_;
    std::optional<Ring> ring_;
    std::size_t viewerRoom_ = 0;
    Revisions revisions_{0, 0, 0};
    std::uint64_t editsSeen_;
    FrameId lastUpload_{};
    float rangeScale_ = 0;
    FrameSet frameSet_;
    std::optional<MeshStore> meshes_;
    std::uint64_t mostScatteredBatches_ = 0;
    Weather weather_;
    std::optional<Moment> last_;  ///< Of the newest frame.

    std::vector<FrameSlot> slots_;
    CurrentFrame current_;
    bool open_ = false;
    FrameId completed_{};
    std::uint64_t discards_ = 0;
    RendererStats stats_;
};

}  // namespace sward
