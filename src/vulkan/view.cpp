#include "core/check.hpp"
#include "vulkan/composite.hpp"
#include "vulkan/view_camera.hpp"
#include "vulkan/view_passes.hpp"

namespace sward {

using namespace shader;

constexpr gpu::Use kPasses = gpu::kCompute | gpu::kIndirect | gpu::kDrawing | gpu::kTransfer;

class ViewState {
public:
    ViewState(const RendererState& renderer, const ViewDesc& desc);

    void prepare(VkCommandBuffer handle, const ViewFrame& frame);
    void draw(VkCommandBuffer handle);
    [[nodiscard]] VkDescriptorSet hostSet() const;
    [[nodiscard]] const Composite& composite(const char* call) const;
    [[nodiscard]] bool moves() const { return plan_.moves; }
    ViewStats stats();

private:
    /// A set cannot change while a frame uses it, so each frame in flight has its own, and keeps what they point to.
    struct Slot {
        gpu::DescriptorSet set;
        gpu::DescriptorSet hostSet;
        gpu::Buffer params;
        gpu::Buffer result;
        std::shared_ptr<gpu::Buffer> starts;
        std::shared_ptr<ScreenBuffers> screen;
        MeshPasses::Bound meshes;
    };
    struct Prepared {
        ViewCamera camera;
        FrameId frame;
    };

    [[nodiscard]] Slot makeSlot() const;
    void checkPrepare(VkCommandBuffer handle, const ViewFrame& frame) const;
    /// Also fills in where the tables are.
    void makeRoom(ViewParams& params, const ViewFrame& frame);
    void refreshSlot(Slot& slot, const ViewFrame& frame) const;
    void initialise(const gpu::Commands& commands);

    const RendererState& renderer_;
    const gpu::Device& device_;
    ViewPlan plan_;
    std::optional<Composite> composite_;
    bool hostReads_;  ///< The host's shaders use the frame's bindings in the view's set.
    ViewPipelines pipelines_;
    gpu::Buffer work_;
    gpu::Buffer posed_;
    std::shared_ptr<ScreenBuffers> screen_;
    std::shared_ptr<gpu::Buffer> starts_;
    gpu::Owned<VkSampler> sampler_;
    ViewPasses passes_;
    std::vector<Slot> slots_;
    ViewLog log_;
    std::optional<Prepared> last_;
    std::optional<std::uint64_t> initialisedUnder_;  ///< The renderer's count of discards.
    bool drawn_ = false;
};

ViewState::ViewState(const RendererState& renderer, const ViewDesc& desc)
    : renderer_(renderer),
      device_(renderer.device()),
      plan_(device_, desc),
      composite_(desc.delivery == Delivery::kDraw ? std::make_optional<Composite>(renderer, plan_, desc.shader)
                                                  : std::nullopt),
      hostReads_(desc.shader || !composite_),
      pipelines_(plan_, renderer),
      work_(device_, "counters", sizeof(Work),
            gpu::kStorageUsage | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                VK_BUFFER_USAGE_TRANSFER_SRC_BIT),
      posed_(device_, "posed blades", plan_.bytesForBlade() * kBatchSize * plan_.batchCapacity),
      screen_(std::make_shared<ScreenBuffers>(device_, plan_, plan_.target.size)),
      sampler_(gpu::makeSampler(device_)),
      passes_(renderer, plan_, pipelines_, screen_->target()),
      log_(renderer, plan_) {
    for (std::size_t i = 0; i < renderer.framesInFlight(); ++i) slots_.push_back(makeSlot());
}

ViewState::Slot ViewState::makeSlot() const {
    const auto uniform = [&](VkDeviceSize bytes) {
        return gpu::Buffer(device_, "view parameters", bytes, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, MemoryUse::kUpload);
    };
    Slot slot{{device_, pipelines_.setLayout()},
              {device_, renderer_.frameSets().layout()},
              uniform(sizeof(ViewParams)),
              uniform(sizeof(SwardResult))};
    renderer_.frameSets().writeFixed(slots_.size(), slot.hostSet);
    slot.hostSet.bind(SWARD_RESULT_BINDING, slot.result);
    slot.set.bind(kParamsBinding, slot.params);
    slot.set.bind(kWorkBinding, work_);
    slot.set.bind(kPosedBinding, posed_);
    // Without the hardware rasteriser or meshes nothing reads these, but they must still be valid.
    for (uint binding = kClassesBinding; binding <= kPatchSitesBinding; ++binding) slot.set.bind(binding, posed_);
    slot.set.bind(kReportBinding, log_.report(slots_.size()));
    if (passes_.hardware) passes_.hardware->bind(slot.set);
    return slot;
}

void ViewState::makeRoom(ViewParams& params, const ViewFrame& frame) {
    const uvec2 room(screen_->size().width, screen_->size().height);
    if (const uvec2 needed = max(room, params.size); needed != room) {
        screen_ = std::make_shared<ScreenBuffers>(device_, plan_, VkExtent2D{needed.x, needed.y});
        initialisedUnder_.reset();
    }
    const uint slots = renderer_.buffers().layout().slots;
    params.signposts = passes_.meshes ? passes_.meshes->plan(params, slots) : slots;
    params.seenSources.x = params.signposts + plan_.batchCapacity / kSignpostBatches + 2;
    params.seenSources.y = params.seenSources.x + 2 * slots;
    const uint mostMeshSources = params.meshes.batchStarts - params.meshes.sourceStarts;
    uint words = params.depthStart = params.seenSources.y + 2 * mostMeshSources;
    if (plan_.occludes) {
        const auto blocksIn = [](uvec2 size) { return (size - 1U) / (kDepthTile * kDepthBlock) + 1U; };
        const uvec2 most = blocksIn(max(room, params.size));
        words += most.x * most.y * (1 + kDepthBlock * kDepthBlock);
        // Each part adds to the depth, and must number its batches as the others do.
        if (!frame.part && !frame.cullAs && frame.culling == Culling::kOn) params.depthBlocks = blocksIn(params.size);
    }
    if (!starts_ || starts_->size() < words * sizeof(uint))
        starts_ = std::make_shared<gpu::Buffer>(device_, "the cells in range", words * sizeof(uint));
}

void ViewState::refreshSlot(Slot& slot, const ViewFrame& frame) const {
    if (std::exchange(slot.starts, starts_) != starts_) slot.set.bind(kStartsBinding, *starts_);
    if (std::exchange(slot.screen, screen_) != screen_) {
        screen_->bind(slot.set, sampler_.get());
        slot.hostSet.bind(SWARD_RESULT_IMAGE_BINDING,
                          {sampler_.get(), screen_->result().view(), VK_IMAGE_LAYOUT_GENERAL});
    }
    if (passes_.meshes) passes_.meshes->bind(slot.set, slot.meshes);
    if (plan_.blends() || plan_.occludes)
        slot.set.bind(kHostDepthBinding, {sampler_.get(), frame.depth.view, frame.depth.layout});
    if (hostReads_) renderer_.frameSets().writeChanging(slot.hostSet);
}

void ViewState::initialise(const gpu::Commands& commands) {
    commands.barrier(kPasses, gpu::kTransfer);
    commands.zero(work_);
    screen_->initialise(commands);
    if (passes_.hardware) passes_.hardware->initialise(commands);
    initialisedUnder_ = renderer_.discards();
    commands.barrier(gpu::kTransfer, kPasses);
}

void ViewState::checkPrepare(VkCommandBuffer handle, const ViewFrame& frame) const {
    const Check check;
    if (renderer_.current() == nullptr)
        check.refuse("View::prepare", "needs a Renderer::update in the same frame first");
    if (log_.begun()) check.refuse("View::prepare", "was called twice in one frame: use a view for each picture");
    if (handle == VK_NULL_HANDLE) check.refuse("View::prepare", "needs a command buffer");
    if ((plan_.blends() || plan_.occludes) && frame.depth.view == VK_NULL_HANDLE)
        check.refuse("ViewFrame::depth", "is needed for Sampling::kCoverage and for occlusion");
}

void ViewState::prepare(VkCommandBuffer handle, const ViewFrame& frame) {
    checkPrepare(handle, frame);
    const CurrentFrame& current = *renderer_.current();
    const ViewCamera camera(plan_, current, frame);
    const bool follows = last_ && last_->frame < current.id && frame.history == History::kKeep;
    ViewParams params = camera.params(plan_, current, frame, follows ? last_->camera : camera);
    makeRoom(params, frame);
    Slot& slot = slots_[current.slot];
    refreshSlot(slot, frame);
    slot.result.mapped<SwardResult>().front() = camera.result(plan_, current);
    last_ = {camera, current.id};
    drawn_ = false;

    const gpu::Commands commands(device_, handle);
    params.hardwareWidth = log_.begin(commands, frame).hardwareWidth;
    slot.params.mapped<ViewParams>().front() = params;
    if (initialisedUnder_ != renderer_.discards()) initialise(commands);
    commands.barrier(kPasses, gpu::kCompute);
    for (const VkPipelineBindPoint point : {VK_PIPELINE_BIND_POINT_COMPUTE, VK_PIPELINE_BIND_POINT_GRAPHICS}) {
        if (point == VK_PIPELINE_BIND_POINT_COMPUTE || Split{params.hardwareWidth}.usesHardware())
            commands.bindSets(point, pipelines_.layout(),
                              {renderer_.buffers().set(), slot.set.get(), renderer_.frameSet()});
    }
    passes_.record(commands, params, work_, screen_->target(), log_);
}

const Composite& ViewState::composite(const char* call) const {
    if (!composite_) Check().refuse(call, "is not for a view with Delivery::kImage");
    return *composite_;
}

void ViewState::draw(VkCommandBuffer handle) {
    const Composite& pass = composite("View::draw");
    if (!last_ || !log_.begun()) Check().refuse("View::draw", "needs a View::prepare in the same frame first");
    if (handle == VK_NULL_HANDLE) Check().refuse("View::draw", "needs a command buffer");
    if (std::exchange(drawn_, true)) Check().refuse("View::draw", "was called twice in one frame");
    const gpu::Commands commands(device_, handle);
    // In a multiview pass a timestamp takes a query for each view.
    const bool timed = plan_.target.viewMask == 0;
    if (timed) log_.mark(commands, ViewMark::kDrawBegin);
    pass.draw(commands, slots_[renderer_.current()->slot].hostSet.get(), work_, last_->camera.rect());
    if (timed) log_.mark(commands, ViewMark::kDrawEnd);
}

VkDescriptorSet ViewState::hostSet() const {
    if (!hostReads_) Check().refuse("View::hostSet", "is for a view with Delivery::kImage or a shader");
    if (!log_.begun()) Check().refuse("View::hostSet", "needs a View::prepare in the same frame first");
    return slots_[renderer_.current()->slot].hostSet.get();
}

ViewStats ViewState::stats() {
    ViewStats stats = log_.newest();
    stats.screenBytes = screen_->deviceBytes();
    stats.deviceBytes = stats.screenBytes + work_.size() + posed_.size() + (starts_ ? starts_->size() : 0) +
                        (passes_.hardware ? passes_.hardware->deviceBytes() : 0) +
                        (passes_.meshes ? passes_.meshes->deviceBytes() : 0);
    return stats;
}

View::View(Renderer& renderer, const ViewDesc& desc) : state_(std::make_unique<ViewState>(*renderer.state_, desc)) {
    if (state_->moves()) renderer.state_->keepEarlierMarks();
}
View::View(View&&) noexcept = default;
View& View::operator=(View&&) noexcept = default;
View::~View() = default;

void View::prepare(VkCommandBuffer commands, const ViewFrame& frame) {
    state_->prepare(commands, frame);
}

void View::draw(VkCommandBuffer commands) {
    state_->draw(commands);
}

VkDescriptorSet View::hostSet() const {
    return state_->hostSet();
}

VkPipelineLayout View::pipelineLayout() const {
    return state_->composite("View::pipelineLayout").layout();
}

ViewStats View::stats() const {
    return state_->stats();
}

}  // namespace sward
