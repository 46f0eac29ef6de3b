#include "vulkan/mark_store.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "spirv/apply_marks_comp.hpp"

namespace sward {

using namespace shader;

constexpr VkDeviceSize kChangeBytes = sizeof(uvec2) + sizeof(uint);

MarkStore::MarkStore(const gpu::Device& device, const World& world, std::size_t framesInFlight)
    : device_(device),
      world_(world),
      setLayout_(device, std::vector(kSheetBinding + 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)),
      layout_(gpu::makeLayout(device, {setLayout_.get()}, sizeof(uint))),
      pipeline_(gpu::makeCompute(device, layout_.get(), spirv::kApplyMarksComp)) {
    for (Mirror& mirror : mirrors_) mirror.slots.resize(framesInFlight);
}

void MarkStore::invalidate() {
    for (Mirror& mirror : mirrors_) mirror.seen = {};
}

bool MarkStore::isStale(std::uint32_t kind) const {
    const Mirror& mirror = mirrors_[kind];
    const Sheet& sheet = world_.marks().sheet(kind);
    return !sheet.empty() && mirror.seen[mirror.current] != sheet.changeCount();
}

void MarkStore::makeRoomForChanges(std::uint32_t kind, Slot& slot) {
    const Sheet& sheet = world_.marks().sheet(kind);
    const std::optional<std::uint64_t> seen = mirrors_[kind].seen[mirrors_[kind].current];
    if (!isStale(kind) || !seen || !sheet.remembers(*seen)) return;
    const VkDeviceSize bytes = (sheet.changeCount() - *seen) * kChangeBytes;
    if (slot.changes.size() < bytes) {
        slot.changes = {device_, "changes to the marks", std::bit_ceil(std::max<VkDeviceSize>(bytes, 1U << 18U)),
                        VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, MemoryUse::kUpload};
    }
    if (!slot.set) slot.set.emplace(device_, setLayout_);
}

SwardMarks MarkStore::plan(std::size_t slot, double time) {
    SwardMarks params = world_.marks().params(world_.yielding(), time);
    for (uint kind = 0; kind < kSwardSheets; ++kind) {
        Mirror& mirror = mirrors_[kind];
        SwardSheet& sheet = kind == kSwardTrailSheet ? params.trails : params.lasting;
        const uint pairs = world_.marks().sheet(kind).layout().pairs();
        if (sheet.slotMask != 0 && mirror.copies != copies_) {
            mirror.buffer =
                std::make_shared<gpu::Buffer>(device_, "the marks", VkDeviceSize{pairs} * copies_ * sizeof(uvec2));
            mirror.copies = copies_;
            mirror.seen = {};
        } else if (isStale(kind) && mirror.seen[mirror.current]) {
            mirror.current = (mirror.current + 1) % mirror.copies;
        }
        mirror.slots[slot].target = mirror.buffer;
        makeRoomForChanges(kind, mirror.slots[slot]);
        sheet.start = mirror.current * pairs;
    }
    return params;
}

std::uint64_t MarkStore::scatter(const gpu::Commands& commands, std::uint32_t kind, Slot& slot, std::uint64_t seen) {
    const Sheet& sheet = world_.marks().sheet(kind);
    const auto count = static_cast<uint>(sheet.changeCount() - seen);
    const std::span<uvec2> values = slot.changes.mapped<uvec2>();
    const std::span<uint> indices = slot.changes.mapped<uint>().subspan(2 * std::size_t{count});
    const uint start = mirrors_[kind].current * sheet.layout().pairs();
    for (uint i = 0; i < count; ++i) {
        const uint index = sheet.changed(seen + i);
        values[i] = sheet.pairs()[index];
        indices[i] = start + index;
    }
    const gpu::DescriptorSet& set = *slot.set;
    set.bind(kChangesBinding, slot.changes);
    set.bind(kSheetBinding, *slot.target);
    commands.bindSets(VK_PIPELINE_BIND_POINT_COMPUTE, layout_.get(), {set.get()});
    commands.push(layout_.get(), count);
    commands.dispatch(pipeline_, gpu::groupsFor(count, kChangeGroup));
    return count * kChangeBytes;
}

std::uint64_t MarkStore::record(const gpu::Commands& commands, std::size_t slot) {
    if (!needsRecording()) return 0;
    constexpr gpu::Use kReaders = gpu::kCompute | gpu::kDrawing;
    constexpr gpu::Use kWriters = gpu::kCompute | gpu::kTransfer;
    commands.barrier(kReaders | kWriters, kWriters);
    std::uint64_t bytes = 0;
    for (uint kind = 0; kind < kSwardSheets; ++kind) {
        if (!isStale(kind)) continue;
        Mirror& mirror = mirrors_[kind];
        const Sheet& sheet = world_.marks().sheet(kind);
        const std::optional<std::uint64_t> seen = std::exchange(mirror.seen[mirror.current], sheet.changeCount());
        if (seen && sheet.remembers(*seen)) {
            bytes += scatter(commands, kind, mirror.slots[slot], *seen);
        } else {
            commands.update(*mirror.buffer, std::as_bytes(sheet.pairs()),
                            VkDeviceSize{mirror.current} * sheet.layout().pairs() * sizeof(uvec2));
            bytes += sheet.pairs().size_bytes();
        }
    }
    commands.barrier(kWriters, kReaders);
    return bytes;
}

std::uint64_t MarkStore::deviceBytes() const {
    std::uint64_t bytes = 0;
    for (const Mirror& mirror : mirrors_) {
        if (!mirror.buffer) continue;
        bytes += mirror.buffer->size();
        for (const Slot& slot : mirror.slots) bytes += slot.changes.size();
    }
    return bytes;
}

}  // namespace sward
