#include <algorithm>

#include "core/check.hpp"
#include "core/weather.hpp"
#include "vulkan/frame_params.hpp"
#include "vulkan/renderer_state.hpp"

namespace sward {
namespace {

enum Mark : std::uint32_t { kBegin, kScattered, kBaked, kEnd, kMarkCount };

std::uint64_t number(FrameId frame) {
    return static_cast<std::uint64_t>(frame);
}

void checkHeightImage(const Check& check, const HeightImage& heights, const Ground& ground) {
    const Terrain* terrain = std::get_if<Terrain>(&ground);
    if (terrain == nullptr || heights.image.view == VK_NULL_HANDLE)
        check.refuse("heights", "needs an image view, and a field whose ground is a Terrain");
    // One thread reads all of a cell's samples.
    check.within("heights' sample spacing", std::min(terrain->spacing().x, terrain->spacing().z), 1.0 / 32,
                 kWorldLimit);
    for (const float value : {heights.scale, heights.offset})
        check.within("heights' scale and offset", value, -1e9, 1e9);
    check.within("heights->bounds", heights.bounds, -kHeightLimit, kHeightLimit);
}

const RendererDesc& checked(const RendererDesc& desc, const World& world) {
    const Check check("RendererDesc::");
    check.within("framesInFlight", desc.framesInFlight, 1, 64);
    check.within("scatterLimit", desc.scatterLimit, shader::kBatchSize, 4e9);
    if (desc.heights) {
        checkHeightImage(check, *desc.heights, world.desc().ground);
    } else {
        world.requireHeights();
    }
    return desc;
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
    return RingLayout::needed(field.world(), field.world().species(), 1, desc.cacheBytes).pages * kPageBytes;
}

RendererState::RendererState(const DeviceDesc& device, const Field& field, const RendererDesc& desc)
    : device_(device),
      world_(field.world()),
      desc_(checked(desc, world_)),
      scatter_(device_, desc.heights),
      editsSeen_(world_.journal().count()),
      frameSet_(device_, world_, desc) {
    desc_.cacheBytes = std::min<std::uint64_t>(desc.cacheBytes, device_.limits().maxStorageBufferRange);
    for (std::uint32_t i = 0; i < desc.framesInFlight; ++i) slots_.push_back({.stopwatch{device_, kMarkCount}});
    current_.viewers.reserve(kMaxViewers);
    if (!world_.models().empty()) meshes_.emplace(device_, world_);
}

void RendererState::reset() {
    ring_.reset();
    if (meshes_) meshes_->invalidate();
}

void RendererState::forgetUploads() {
    reset();
    frameSet_.invalidate();
    if (buffers_) buffers_->invalidate();
}

void RendererState::takeEdits() {
    const bool followed =
        world_.journal().replay(std::exchange(editsSeen_, world_.journal().count()), [&](const Edit& edit) {
            if (ring_) ring_->markStale(edit);
            if (buffers_) buffers_->noteEdit(edit);
            if (meshes_) meshes_->noteEdit(edit);
            frameSet_.noteEdit(edit);
        });
    if (!followed) forgetUploads();
}

void RendererState::refresh(const FrameDesc& frame) {
    const bool newSpecies = revisions_.species != world_.revisions().species || rangeScale_ != frame.detail.rangeScale;
    const bool fits = ring_ && frame.viewers.size() <= viewerRoom_ && buffers_->holdsWorld();
    if (fits && !newSpecies && revisions_.mesh == world_.revisions().mesh) return;
    if (newSpecies) frameSet_.refreshSpecies(frame.detail.rangeScale);
    if (newSpecies && meshes_) meshes_->noteSpecies();
    const std::span<const shader::SwardSpecies> species = frameSet_.community().species();
    const std::size_t viewerRoom = std::max(viewerRoom_, frame.viewers.size());
    const RingLayout needed = RingLayout::needed(world_, species, viewerRoom, desc_.cacheBytes);
    const auto jobsFor = [&](const RingLayout& layout) {
        return std::min({desc_.scatterLimit / shader::kBatchSize, kMaxJobs, layout.pages});
    };
    if (!buffers_ || !buffers_->layout().holds(needed) || !buffers_->holdsWorld()) {
        RingLayout layout = world_.surface().facets().empty() ? needed : needed.roomier(desc_.cacheBytes);
        // What has been outgrown once may be under a slider.
        if (buffers_ && !buffers_->layout().holds(needed) && newSpecies && rangeScale_ == frame.detail.rangeScale)
            layout = layout.doubled(desc_.cacheBytes);
        buffers_ = std::make_shared<FieldBuffers>(device_, scatter_, world_, FieldBuffersDesc{layout, jobsFor(layout)});
        ring_.reset();
    }
    if (ring_) {
        ring_->refreshSpecies(species);
    } else {
        ring_.emplace(world_, species, buffers_->layout(), jobsFor(buffers_->layout()),
                      desc_.heights ? UnreadHeights(desc_.heights->bounds) : std::nullopt);
    }
    mostScatteredBatches_ = 0;
    for (const shader::SwardSpecies& one : species) {
        if (one.model != 0)
            mostScatteredBatches_ += RingLayout::needed(world_, {&one, 1}, viewerRoom, 1ULL << 40U).pages;
    }
    rangeScale_ = frame.detail.rangeScale;
    revisions_ = world_.revisions();
    viewerRoom_ = viewerRoom;
}

bool RendererState::plan(const FrameDesc& frame) {
    takeEdits();
    refresh(frame);
    current_.viewers.clear();
    for (const Viewer& viewer : frame.viewers)
        current_.viewers.push_back({shader::toVec(viewer.position), viewer.focalLength});
    if (meshes_) meshes_->plan(current_.viewers, frame.detail.rangeScale);
    return ring_->plan(current_.viewers, frame.detail);
}

std::uint64_t RendererState::upload(const gpu::Commands& commands, bool newPlan) {
    if (std::exchange(lastUpload_, current_.id) <= completed_) {
        buffers_->recycle();
        if (meshes_) meshes_->recycle();
    }
    const std::uint64_t meshBytes = meshes_ && meshes_->needsRecording() ? meshes_->record(commands) : 0;
    if (!newPlan && buffers_->isCurrent()) return meshBytes;
    const FieldUpload cells{ring_->table().cells(),
                            ring_->table().words(),
                            ring_->admitted(),
                            ring_->entries(),
                            ring_->directoryIsNew() ? ring_->directory() : std::span<const std::uint32_t>(),
                            ring_->jobs()};
    return meshBytes + buffers_->record(commands, newPlan ? cells : FieldUpload{}, gpu::kCompute | gpu::kDrawing);
}

FrameId RendererState::update(VkCommandBuffer handle, const FrameDesc& hosts) {
    if (handle == VK_NULL_HANDLE) Check().refuse("Renderer::update", "needs a command buffer");
    const FieldFrame converted(hosts);
    const FrameDesc& frame = converted.desc;
    if (number(current_.id) - number(completed_) >= slots_.size()) {
        Check().refuse("Renderer::update",
                       "was called with RendererDesc::framesInFlight frames still in flight: call frameCompleted as "
                       "the GPU finishes them");
    }
    weather_.advance(frame.sky, frame.time);
    open_ = false;
    const std::size_t slotIndex = (number(current_.id) + 1) % slots_.size();
    bool newPlan = false;
    shader::SwardMarks marks{};
    try {
        newPlan = plan(frame);
        marks = frameSet_.marks().plan(slotIndex, frame.time);
    } catch (...) {
        // Memory or the host's supply of tiles failed, and left half a plan. Nothing fails once recording has begun.
        rangeScale_ = 0;
        forgetUploads();
        throw;
    }

    current_.id = FrameId{number(current_.id) + 1};
    current_.slot = slotIndex;
    open_ = true;
    current_.entryCount = static_cast<std::uint32_t>(ring_->entries().size());
    current_.space = hosts.space;
    current_.shown = frame.shown;
    current_.detail = frame.detail;
    FrameSlot& slot = slotOf(current_.id);
    slot.buffers = buffers_;
    slot.stats = statsOf(current_.id, *ring_, *buffers_);
    slot.stats.deviceBytes += frameSet_.deviceBytes();
    if (meshes_) {
        slot.meshBuffers = meshes_->buffers();
        meshes_->addStats(slot.stats);
    }

    const shader::SwardSky sky = skyParams(weather_);
    const Moment now = momentOf(frame, sky, marks);
    const Moment earlier = std::exchange(last_, now).value_or(now);
    current_.disturbance = now.isDisturbed() || earlier.isDisturbed() ? Disturbance::kSome : Disturbance::kNone;
    frameSet_.fill(current_.slot, frame, frameParams(world_, frame, now, earlier), buffers_->rulebook());
    const bool uploads = newPlan || !buffers_->isCurrent() || (meshes_ && meshes_->needsRecording());
    slot.timed = uploads || frameSet_.needsRecording(sky) || frameSet_.marks().needsRecording();
    if (!slot.timed) return current_.id;

    const gpu::Commands commands(device_, handle);
    slot.stopwatch.reset(commands);
    slot.stopwatch.mark(commands, kBegin);
    if (uploads) slot.stats.uploadBytes = upload(commands, newPlan);
    slot.stopwatch.mark(commands, kScattered);
    slot.stats.uploadBytes += frameSet_.record(commands, current_.slot, sky);
    slot.stopwatch.mark(commands, kBaked);
    slot.stats.uploadBytes += frameSet_.marks().record(commands, current_.slot);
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
    if (!slot.timed) return;
    const gpu::Laps laps = slot.stopwatch.read();
    stats_.scatterMs = laps.upTo(kScattered);
    stats_.canopyMs = laps.upTo(kBaked);
    stats_.marksMs = laps.upTo(kEnd);
}

void RendererState::discard(FrameId frame) {
    if (frame != current_.id || frame <= completed_) {
        Check().refuse("Renderer::frameDiscarded", "takes only the newest frame, before it has completed");
    }
    current_.id = FrameId{number(frame) - 1};
    open_ = false;
    ++discards_;
    last_.reset();
    forgetUploads();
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

VkDescriptorSetLayout Renderer::hostSetLayout() const {
    return state_->frameSetLayout();
}

VkDescriptorSet Renderer::hostSet() const {
    if (state_->current() == nullptr)
        Check().refuse("Renderer::hostSet", "needs a Renderer::update in the same frame first");
    return state_->frameSet();
}

const Weather& Renderer::weather() const {
    return state_->weather();
}

bool Renderer::placedChanged() const {
    return state_->meshes() != nullptr && state_->meshes()->placedChanged();
}

RendererStats Renderer::stats() const {
    return state_->stats();
}

}  // namespace sward
