#include "core/check.hpp"
#include "spirv/composite_depth_only_frag.hpp"
#include "spirv/composite_each_sample_frag.hpp"
#include "spirv/composite_frag.hpp"
#include "spirv/composite_vert.hpp"
#include "spirv/cull_blades_comp.hpp"
#include "spirv/cull_blades_compute_raster_comp.hpp"
#include "spirv/cull_cells_comp.hpp"
#include "spirv/raster_large_comp.hpp"
#include "spirv/raster_large_meshes_comp.hpp"
#include "spirv/shade_comp.hpp"
#include "spirv/shade_coverage_comp.hpp"
#include "spirv/shade_coverage_hardware_samples_comp.hpp"
#include "spirv/soften_comp.hpp"
#include "vulkan/hardware_raster.hpp"
#include "vulkan/mesh_passes.hpp"
#include "vulkan/view_log.hpp"
#include "vulkan/view_params.hpp"

namespace sward {

using namespace shader;

constexpr gpu::Use kPasses = gpu::kCompute | gpu::kIndirect | gpu::kDrawing | gpu::kTransfer;

class ViewState {
public:
    ViewState(const RendererState& renderer, const ViewDesc& desc);

    void prepare(VkCommandBuffer handle, const ViewFrame& frame);
    void draw(VkCommandBuffer handle);
    ViewStats stats();

private:
    /// A set cannot change while a frame uses it, so each frame in flight has its own.
    struct Slot {
        gpu::DescriptorSet set;
        gpu::Buffer params;
        std::shared_ptr<gpu::Buffer> starts;
        MeshPasses::Bound meshes;
    };

    void makePipelines();
    [[nodiscard]] Slot makeSet() const;
    void refreshSet(const ViewFrame& frame, ViewParams params);
    void prepareHardware(const gpu::Commands& commands) const;
    void drawWithHardware(const gpu::Commands& commands) const;
    void bindSets(const gpu::Commands& commands, VkPipelineBindPoint point) const;
    void initialise(const gpu::Commands& commands);

    const RendererState& renderer_;
    const gpu::Device& device_;
    ViewPlan plan_;
    ViewPipelines pipelines_;
    gpu::Buffer work_;
    gpu::Buffer posed_;
    gpu::Buffer visibility_;
    gpu::Buffer large_;
    gpu::Buffer shaded_;
    std::shared_ptr<gpu::Buffer> starts_;  ///< Grows with the renderer's ring.
    gpu::Owned<VkSampler> sampler_;
    std::optional<HardwareRaster> hardware_;
    std::optional<MeshPasses> meshes_;
    std::vector<Slot> sets_;
    gpu::Pipeline cullCells_;
    gpu::Pipeline cullBlades_;
    gpu::Pipeline rasterLarge_;
    gpu::Pipeline shade_;
    gpu::Pipeline soften_;
    gpu::Pipeline composite_;
    ViewLog log_;
    std::optional<std::uint64_t> initialisedUnder_;  ///< The renderer's count of discards.
    bool hardwareRuns_ = false;                      ///< In this frame.
    bool drawn_ = false;
};

ViewState::ViewState(const RendererState& renderer, const ViewDesc& desc)
    : renderer_(renderer),
      device_(renderer.device()),
      plan_(device_, desc),
      pipelines_(plan_, renderer),
      work_(device_, "counters", sizeof(Work),
            gpu::kStorageUsage | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT),
      posed_(device_, "posed blades", sizeof(PosedBlade) * kBatchSize * plan_.batchCapacity),
      visibility_(device_, "the visibility buffer", plan_.usesCompute ? plan_.visibilityBytes() : 0),
      large_(device_, "large segments", sizeof(LargePiece) * plan_.largeCapacity),
      shaded_(device_, "the shaded samples", plan_.composites() ? plan_.shadedBytes() : 0),
      sampler_(gpu::makeSampler(device_)),
      log_(renderer) {
    if (plan_.usesHardware) hardware_.emplace(device_, plan_, pipelines_);
    if (renderer.meshes() != nullptr) {
        meshes_.emplace(renderer, plan_, pipelines_,
                        plan_.hardwareInPrepare() ? std::optional(hardware_->target()->attachments()) : std::nullopt);
    }
    for (std::size_t i = 0; i < renderer.framesInFlight(); ++i) sets_.push_back(makeSet());
    makePipelines();
}

void ViewState::makePipelines() {
    using gpu::Spirv;
    cullCells_ = pipelines_.compute(spirv::kCullCellsComp);
    cullBlades_ =
        pipelines_.compute(plan_.usesCompute ? Spirv(spirv::kCullBladesComputeRasterComp) : spirv::kCullBladesComp);
    if (plan_.usesCompute)
        rasterLarge_ = pipelines_.compute(meshes_ ? Spirv(spirv::kRasterLargeMeshesComp) : spirv::kRasterLargeComp);
    if (!plan_.composites()) return;
    const Spirv coverage =
        plan_.usesHardware ? Spirv(spirv::kShadeCoverageHardwareSamplesComp) : spirv::kShadeCoverageComp;
    shade_ = pipelines_.compute(plan_.blends() ? coverage : spirv::kShadeComp);
    if (plan_.blends()) soften_ = pipelines_.compute(spirv::kSoftenComp);
    const Spirv color =
        plan_.sampling == Sampling::kMsaa ? Spirv(spirv::kCompositeEachSampleFrag) : spirv::kCompositeFrag;
    composite_ = pipelines_.forTarget(spirv::kCompositeVert, plan_.shades() ? color : spirv::kCompositeDepthOnlyFrag);
}

ViewState::Slot ViewState::makeSet() const {
    gpu::DescriptorSet set(device_, pipelines_.setLayout());
    gpu::Buffer params(device_, "view parameters", sizeof(ViewParams), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                       MemoryUse::kUpload);
    set.bind(kParamsBinding, params);
    set.bind(kWorkBinding, work_);
    set.bind(kPosedBinding, posed_);
    set.bind(kVisibilityBinding, visibility_);
    set.bind(kLargeBinding, large_);
    set.bind(kShadedBinding, shaded_);
    // Without the hardware rasteriser or meshes nothing reads these, but they must still be valid.
    for (uint binding = kClassesBinding; binding <= kPatchSitesBinding; ++binding) set.bind(binding, posed_);
    if (hardware_) hardware_->bind(set, sampler_.get());
    return {std::move(set), std::move(params), nullptr};
}

void ViewState::refreshSet(const ViewFrame& frame, ViewParams params) {
    const uint slots = renderer_.buffers().layout().slots;
    const VkDeviceSize startsBytes = (meshes_ ? meshes_->plan(params, slots) : slots) * sizeof(uint);
    if (!starts_ || starts_->size() < startsBytes)
        starts_ = std::make_shared<gpu::Buffer>(device_, "the cells in range", startsBytes);
    Slot& current = sets_[renderer_.current()->slot];
    if (current.starts != starts_) current.set.bind(kStartsBinding, *starts_);
    current.starts = starts_;
    if (meshes_) meshes_->bind(current.set, current.meshes);
    current.params.mapped<ViewParams>().front() = params;
    if (plan_.blends()) current.set.bind(kHostDepthBinding, {sampler_.get(), frame.depth.view, frame.depth.layout});
}

void ViewState::bindSets(const gpu::Commands& commands, VkPipelineBindPoint point) const {
    commands.bindSets(point, pipelines_.layout(),
                      {renderer_.buffers().set(), sets_[renderer_.current()->slot].set.get(), renderer_.frameSet()});
}

void ViewState::initialise(const gpu::Commands& commands) {
    commands.barrier(kPasses, gpu::kTransfer);
    commands.zero(visibility_);
    if (hardware_) hardware_->initialise(commands);
    initialisedUnder_ = renderer_.discards();
    commands.barrier(gpu::kTransfer, kPasses);
}

void ViewState::drawWithHardware(const gpu::Commands& commands) const {
    hardware_->draw(commands, work_);
    if (meshes_) meshes_->draw(commands, work_);
}

void ViewState::prepareHardware(const gpu::Commands& commands) const {
    commands.barrier(gpu::kCompute | gpu::kIndirect, gpu::kCompute);
    hardware_->sort(commands, work_);
    if (!plan_.hardwareInPrepare()) return;
    commands.barrier(gpu::kCompute, gpu::kIndirect | gpu::kDrawing);
    bindSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS);
    hardware_->target()->begin(commands);
    drawWithHardware(commands);
    device_.vkCmdEndRenderPass(commands.get());
    // The shade pass writes the buffer that these draws read.
    commands.barrier(gpu::kIndirect | gpu::kDrawing, gpu::kCompute);
}

void ViewState::prepare(VkCommandBuffer handle, const ViewFrame& frame) {
    const Check check;
    if (renderer_.current() == nullptr)
        check.refuse("View::prepare", "needs a Renderer::update in the same frame first");
    if (log_.begun()) check.refuse("View::prepare", "was called twice in one frame: use a view for each picture");
    if (plan_.blends() && frame.depth.view == VK_NULL_HANDLE)
        check.refuse("ViewFrame::depth", "is needed for Sampling::kCoverage");
    const ViewParams params = viewParams(plan_, *renderer_.current(), frame);
    refreshSet(frame, params);
    hardwareRuns_ = plan_.needsHardware(renderer_.current()->widestPixels);
    drawn_ = false;

    const gpu::Commands commands(device_, handle);
    log_.begin(commands);
    if (initialisedUnder_ != renderer_.discards()) initialise(commands);
    commands.barrier(kPasses, gpu::kCompute);
    bindSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE);
    commands.dispatch(cullCells_, meshes_ ? 2 : 1);
    log_.mark(commands, ViewMark::kCells);

    commands.barrier(gpu::kCompute, gpu::kCompute | gpu::kIndirect);
    commands.dispatchIndirect(cullBlades_, work_, offsetof(Work, bladeGroups));
    log_.mark(commands, ViewMark::kBlades);

    commands.barrier(gpu::kCompute | gpu::kIndirect, gpu::kCompute | gpu::kIndirect);
    if (meshes_) meshes_->prepare(commands, work_);
    log_.mark(commands, ViewMark::kMeshes);

    if (plan_.usesCompute) commands.dispatchIndirect(rasterLarge_, work_, offsetof(Work, largeGroups));
    log_.mark(commands, ViewMark::kLarge);

    if (hardwareRuns_) prepareHardware(commands);
    log_.mark(commands, ViewMark::kHardware);

    const uvec2 tiles = (params.size + kShadeTile - 1U) / kShadeTile;
    for (const gpu::Pipeline* pass : {&shade_, &soften_}) {
        if (pass->get() == VK_NULL_HANDLE) continue;
        commands.barrier(gpu::kCompute | gpu::kIndirect, gpu::kCompute);
        commands.dispatch(*pass, tiles.x, tiles.y);
    }
    commands.barrier(gpu::kCompute, gpu::kTransfer | gpu::kIndirect | gpu::kDrawing);
    log_.copyCounters(commands, work_);
    commands.barrier(gpu::kTransfer, gpu::kHostRead);
    log_.mark(commands, ViewMark::kShade);
}

void ViewState::draw(VkCommandBuffer handle) {
    if (!log_.begun()) Check().refuse("View::draw", "needs a View::prepare in the same frame first");
    if (std::exchange(drawn_, true)) Check().refuse("View::draw", "was called twice in one frame");
    const gpu::Commands commands(device_, handle);
    log_.mark(commands, ViewMark::kDrawBegin);
    bindSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS);
    if (plan_.composites()) {
        commands.bindGraphics(composite_, plan_.target.size);
        device_.vkCmdDraw(handle, 6 * gpu::groupsFor(plan_.target.size.width, kStripWidth), 1, 0, 0);
    }
    if (hardwareRuns_ && plan_.hardwareInDraw()) drawWithHardware(commands);
    log_.mark(commands, ViewMark::kDrawEnd);
}

ViewStats ViewState::stats() {
    ViewStats stats = log_.newest();
    stats.draws =
        (plan_.composites() ? 1 : 0) + (hardwareRuns_ ? kSegmentClasses : 0) + (meshes_ && !plan_.usesCompute ? 1 : 0);
    stats.screenBytes =
        visibility_.size() + large_.size() + shaded_.size() + (hardware_ ? hardware_->screenBytes() : 0);
    stats.deviceBytes = stats.screenBytes + work_.size() + posed_.size() + (starts_ ? starts_->size() : 0) +
                        (hardware_ ? hardware_->listBytes() : 0) + (meshes_ ? meshes_->deviceBytes() : 0);
    return stats;
}

View::View(Renderer& renderer, const ViewDesc& desc) : state_(std::make_unique<ViewState>(*renderer.state_, desc)) {}
View::View(View&&) noexcept = default;
View& View::operator=(View&&) noexcept = default;
View::~View() = default;

void View::prepare(VkCommandBuffer commands, const ViewFrame& frame) {
    state_->prepare(commands, frame);
}

void View::draw(VkCommandBuffer commands) {
    state_->draw(commands);
}

ViewStats View::stats() const {
    return state_->stats();
}

}  // namespace sward
