#pragma once

#include <cstring>
#include <vector>

#include "gpu/commands.hpp"

namespace sward {

/// Copies to device buffers through one staging buffer, and joins copies that touch. What does not fit, because
/// earlier frames are still using it, travels in the command buffer.
class Stager {
public:
    Stager(const gpu::Device& device, VkDeviceSize bytes, std::size_t mostRegions)
        : staging_(device, "staging", bytes, VK_BUFFER_USAGE_TRANSFER_SRC_BIT, MemoryUse::kUpload) {
        regions_.reserve(mostRegions);
    }

    /// Call it once the GPU has finished all earlier copies.
    void recycle() { used_ = 0; }

    /// All adds between two flushes must be to the same buffer.
    template <class T>
    void add(const gpu::Commands& commands, const gpu::Buffer& to, std::span<const T> items, VkDeviceSize offset = 0) {
        const std::span<const std::byte> bytes = std::as_bytes(items);
        total_ += bytes.size();
        if (bytes.empty() || used_ + bytes.size() > staging_.size()) return commands.update(to, bytes, offset);
        std::memcpy(&staging_.mapped()[used_], bytes.data(), bytes.size());
        if (!regions_.empty() && regions_.back().dstOffset + regions_.back().size == offset) {
            regions_.back().size += bytes.size();
        } else {
            regions_.push_back({used_, offset, bytes.size()});
        }
        used_ += bytes.size();
    }

    void flush(const gpu::Commands& commands, const gpu::Buffer& to) {
        commands.copy(staging_, to, regions_);
        regions_.clear();
    }

    template <class T>
    void copy(const gpu::Commands& commands, const gpu::Buffer& to, std::span<const T> items, VkDeviceSize offset = 0) {
        add(commands, to, items, offset);
        flush(commands, to);
    }

    /// Bytes copied so far.
    [[nodiscard]] std::uint64_t total() const { return total_; }
    [[nodiscard]] VkDeviceSize deviceBytes() const { return staging_.size(); }

private:
    gpu::Buffer staging_;
    std::vector<VkBufferCopy> regions_;
    std::size_t used_ = 0;
    std::uint64_t total_ = 0;
};

}  // namespace sward
