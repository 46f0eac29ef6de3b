// Keeps the GPU's copies of a field's marks up to date. It makes and records nothing until the field has some.
#pragma once

#include <memory>

#include "core/world.hpp"
#include "gpu/commands.hpp"

namespace sward {

class MarkStore {
public:
    MarkStore(const gpu::Device& device, const World& world, std::size_t framesInFlight);

    /// From now on, the copies that the last frame read stay as they were for one more frame.
    void keepEarlier() { copies_ = 2; }
    /// Makes the next frame upload everything.
    void invalidate();

    /// Makes room, and picks the copies that a frame will read.
    shader::SwardMarks plan(std::size_t slot, double time);
    [[nodiscard]] bool needsRecording() const { return isStale(0) || isStale(1); }
    /// Returns the bytes that it uploads.
    std::uint64_t record(const gpu::Commands& commands, std::size_t slot);

    /// Null if the field has never had that kind of mark.
    [[nodiscard]] const gpu::Buffer* buffer(std::uint32_t kind) const { return mirrors_[kind].buffer.get(); }
    [[nodiscard]] std::uint64_t deviceBytes() const;

private:
    struct Slot {
        std::shared_ptr<gpu::Buffer> target;  ///< Keeps a replaced buffer alive while the frame is in flight.
        gpu::Buffer changes;
        std::optional<gpu::DescriptorSet> set;
    };
    struct Mirror {
        std::shared_ptr<gpu::Buffer> buffer;
        std::uint32_t copies = 0;
        std::uint32_t current = 0;
        std::array<std::optional<std::uint64_t>, 2> seen;  ///< Each copy's count of changes.
        std::vector<Slot> slots;
    };

    [[nodiscard]] bool isStale(std::uint32_t kind) const;
    void makeRoomForChanges(std::uint32_t kind, Slot& slot);
    std::uint64_t scatter(const gpu::Commands& commands, std::uint32_t kind, Slot& slot, std::uint64_t seen);

    const gpu::Device& device_;
    const World& world_;
    gpu::SetLayout setLayout_;
    gpu::PipelineLayout layout_;
    gpu::Pipeline pipeline_;
    std::array<Mirror, shader::kSwardSheets> mirrors_;
    std::uint32_t copies_ = 1;
};

}  // namespace sward
