#include <algorithm>

#include "core/check.hpp"
#include "core/species_params.hpp"
#include "vulkan/renderer_state.hpp"

namespace sward {
namespace {

enum Mark : std::uint32_t { kBegin, kEnd, kMarkCount };

std::uint64_t number(FrameId frame) {
    return static_cast<std::uint64_t>(frame);
}

void checkFrame(const FrameDesc& frame) {
    const Check check("FrameDesc::");
    check.within("time", frame.time, -1e10, 1e10);
    check.within("viewers.size()", static_cast<double>(frame.viewers.size()), 1, kMaxViewers);
    for (const Viewer& viewer : frame.viewers) {
        check.inWorld("viewers' position", viewer.position);
        check.within("viewers' focalLength", viewer.focalLength, 1e-3, 1e8);
    }
    check.within("detail.thinWidth", frame.detail.thinWidth, 0, 100);
    check.within("detail.curveError", frame.detail.curveError, 1e-6, 1e6);
    check.within("densityScale", frame.densityScale, 0, 1);
    if (frame.area) check.ordered("area", *frame.area);
    checkSky(frame.sky);
}

RendererStats statsOf(FrameId frame, const Ring& ring, const FieldBuffers& buffers) {
    const RingCounts& counts = ring.counts();
    return {.frame = frame,
            .cellsResident = counts.cellsResident,
            .cellsScattered = counts.cellsScattered,
            .cellsDropped = counts.cellsDropped,
            .bladesResident = counts.pagesResident * shader::kBatchSize,
            .bladesScattered = ring.jobs().size() * shader::kBatchSize,
            .bladesDropped = counts.pagesDropped * shader::kBatchSize,
            .bladesUncached = counts.pagesUncached * shader::kBatchSize,
            .cacheBytes = buffers.cache().size(),
            .deviceBytes = buffers.deviceBytes()};
}

}  // namespace

std::uint64_t cacheBytesFor(const Field& field, const RendererDesc& desc) {
    return RingLayout::needed(field.desc(), 1, desc.cacheBytes).pages * kPageBytes;
}

RendererState::RendererState(const DeviceDesc& device, const Field& field, const RendererDesc& desc)
    : device_(device), field_(field), desc_(desc), scatter_(device_) {
    const Check check("RendererDesc::");
    check.within("framesInFlight", desc.framesInFlight, 1, 64);
    check.within("scatterLimit", desc.scatterLimit, shader::kBatchSize, 4e9);
    desc_.cacheBytes = std::min<std::uint64_t>(desc.cacheBytes, device_.limits().maxStorageBufferRange);
    for (std::uint32_t i = 0; i < desc.framesInFlight; ++i) slots_.push_back({.stopwatch{device_, kMarkCount}});
    current_.viewers.reserve(kMaxViewers);
}

bool RendererState::refresh(std::size_t viewers) {
    if (ring_ && revision_ == field_.revision() && viewers <= viewerRoom_) return false;
    const std::size_t viewerRoom = std::max(viewerRoom_, viewers);
    const RingLayout needed = RingLayout::needed(field_.desc(), viewerRoom, desc_.cacheBytes);
    const auto jobsFor = [&](const RingLayout& layout) {
        return std::min({desc_.scatterLimit / shader::kBatchSize, kMaxJobs, layout.pages});
    };
    if (!buffers_ || !buffers_->layout().holds(needed)) {
        buffers_ = std::make_shared<FieldBuffers>(device_, scatter_,
                                                  FieldBuffersDesc{needed, jobsFor(needed), desc_.framesInFlight});
        ring_.reset();
    }
    if (ring_) {
        ring_->refreshSpecies();
    } else {
        ring_.emplace(field_.desc(), buffers_->layout(), jobsFor(buffers_->layout()));
    }
    species_.resize(field_.desc().species.size());
    std::ranges::transform(field_.desc().species, species_.begin(), speciesParams);
    revision_ = field_.revision();
    viewerRoom_ = viewerRoom;
    return true;
}

FrameId RendererState::update(VkCommandBuffer handle, const FrameDesc& frame) {
    checkFrame(frame);
    if (number(current_.id) - number(completed_) >= slots_.size()) {
        Check().refuse("Renderer::update",
                       "was called with RendererDesc::framesInFlight frames still in flight: call frameCompleted as "
                       "the GPU finishes them");
    }
    const bool newSpecies = refresh(frame.viewers.size());

    current_.id = FrameId{number(current_.id) + 1};
    current_.slot = number(current_.id) % slots_.size();
    current_.viewers.clear();
    for (const Viewer& viewer : frame.viewers)
        current_.viewers.push_back({shader::toVec(viewer.position), viewer.focalLength});
    current_.sky = weather_.advance(frame.sky, frame.time);
    current_.detail = frame.detail;
    current_.densityScale = frame.densityScale;
    current_.area = frame.area;
    open_ = true;

    const bool newPlan = ring_->plan(current_.viewers, frame.detail.thinWidth);
    current_.entryCount = static_cast<std::uint32_t>(ring_->entries().size());
    FrameSlot& slot = slotOf(current_.id);
    slot.buffers = buffers_;
    slot.stats = statsOf(current_.id, *ring_, *buffers_);
    if (!newPlan && !newSpecies) return current_.id;

    FieldUpload upload;
    if (newPlan) {
        upload = {{},
                  ring_->table().cells(),
                  ring_->table().words(),
                  ring_->admitted(),
                  ring_->entries(),
                  ring_->directory(),
                  ring_->jobs()};
    }
    if (newSpecies) upload.species = species_;
    const gpu::Commands commands(device_, handle);
    slot.stopwatch.reset(commands);
    slot.stopwatch.mark(commands, kBegin);
    slot.stats.uploadBytes = buffers_->record(commands, current_.slot, upload, gpu::kCompute | gpu::kDrawing);
    slot.stopwatch.mark(commands, kEnd);
    return current_.id;
}

void RendererState::complete(FrameId frame) {
    if (frame > current_.id) Check().refuse("Renderer::frameCompleted", "was given a frame that has not begun");
    if (frame <= completed_) return;
    completed_ = frame;
    open_ = open_ && frame != current_.id;
    const FrameSlot& slot = slotOf(frame);
    stats_ = slot.stats;
    if (stats_.uploadBytes > 0) stats_.scatterMs = slot.stopwatch.between(kBegin, kEnd);
}

void RendererState::discard(FrameId frame) {
    if (frame != current_.id || frame <= completed_) {
        Check().refuse("Renderer::frameDiscarded", "takes only the newest frame, before it has completed");
    }
    current_.id = FrameId{number(frame) - 1};
    open_ = false;
    ++discards_;
    reset();
}

Renderer::Renderer(const DeviceDesc& device, const Field& field, const RendererDesc& desc)
    : state_(std::make_unique<RendererState>(device, field, desc)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

FrameId Renderer::update(VkCommandBuffer commands, const FrameDesc& frame) {
    return state_->update(commands, frame);
}

void Renderer::frameCompleted(FrameId frame) {
    state_->complete(frame);
}

void Renderer::frameDiscarded(FrameId frame) {
    state_->discard(frame);
}

void Renderer::reset() {
    state_->reset();
}

RendererStats Renderer::stats() const {
    return state_->stats();
}

}  // namespace sward
