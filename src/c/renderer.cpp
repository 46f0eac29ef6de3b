// The renderer, its views, and scattering on the GPU.
#include "c/boundary.hpp"
#include "sward/gpu_scatter.hpp"
#include "sward/view.hpp"

namespace sward::c {

class Callbacks final : public Allocator {
public:
    explicit Callbacks(const SwardDeviceDesc& desc) : desc_(desc) {
        if (desc.allocate != nullptr) SWARD_GIVEN(desc.release);
    }

    DeviceDesc device() {
        return {desc_.getInstanceProcAddr, desc_.instance,
                desc_.physicalDevice,      desc_.device,
                twin(desc_.enabled),       desc_.allocate == nullptr ? nullptr : this,
                desc_.pipelineCache};
    }

    Allocation allocate(const VkMemoryRequirements& requirements, MemoryUse use) override {
        SwardAllocation allocation{};
        if (!desc_.allocate(desc_.user, &requirements, twin(use), &allocation))
            throw Error(ErrorKind::kOutOfMemory,
                        "the host's allocator has no " + std::to_string(requirements.size) + " bytes");
        return twin(allocation);
    }

    void free(const Allocation& allocation) noexcept override {
        const SwardAllocation freed = twin(allocation);
        desc_.release(desc_.user, &freed);
    }

private:
    SwardDeviceDesc desc_;
};

/// An object, and the allocator that must outlive it.
template <class Object>
struct OnDevice {
    template <class... Arguments>
    explicit OnDevice(const SwardDeviceDesc& device, const Arguments&... arguments)
        : callbacks(device), object(callbacks.device(), arguments...) {}
    OnDevice(const OnDevice&) = delete;  // The object points to the callbacks.

    Callbacks callbacks;
    Object object;
};

}  // namespace sward::c

SWARD_HANDLE(SwardRenderer, OnDevice<Renderer>);
SWARD_HANDLE(SwardGpuScatter, OnDevice<GpuScatter>);
SWARD_HANDLE(SwardView, View);

using namespace sward;
using namespace sward::c;

namespace {

RendererDesc rendererOf(const SwardRendererDesc* from) {
    if (from == nullptr) return {};
    return {from->cacheBytes,   from->scatterLimit, from->framesInFlight, optionalOf<HeightImage>(from->heights),
            twin(from->canopy), twin(from->finesse)};
}

FrameDesc frameOf(const SwardFrameDesc& from) {
    FrameDesc frame{.time = from.time,
                    .viewers = spanOf<Viewer>(from.viewers, from.viewerCount, "viewers"),
                    .space = twin(from.space),
                    .sky = twin(from.sky),
                    .localWinds = spanOf<LocalWind>(from.localWinds, from.localWindCount, "localWinds"),
                    .detail = twin(from.detail),
                    .densityScale = from.densityScale,
                    .area = optionalOf<Region>(from.area),
                    .shown = Tier{from.shown},
                    .clouds = optionalOf<CloudTexture>(from.clouds)};
    if (const SwardShadows* shadows = from.shadows) {
        frame.shadows = Shadows{twin(shadows->image), shadows->size,
                                spanOf<Matrix4>(shadows->clipFromWorld, shadows->cascadeCount, "clipFromWorld"),
                                twin(shadows->origin), twin(shadows->depthOrder)};
    }
    return frame;
}

ViewDesc viewOf(const SwardViewDesc& from) {
    ViewDesc view{.target = twin(from.target),
                  .sampling = twin(from.sampling),
                  .rasteriser = twin(from.rasteriser),
                  .delivery = twin(from.delivery),
                  .motion = twin(from.motion),
                  .occlusion = twin(from.occlusion),
                  .hardwareWidth = optionalOf<float>(from.hardwareWidth),
                  .maxBlades = optionalOf<std::uint32_t>(from.maxBlades),
                  .maxMeshes = from.maxMeshes,
                  .maxTriangles = from.maxTriangles,
                  .shown = Tier{from.shown},
                  .smallestMesh = from.smallestMesh,
                  .debug = twin(from.debug),
                  .census = twin(from.census)};
    if (const SwardHostShader* shader = from.shader) {
        view.shader =
            HostShader{spanOf<std::uint32_t>(shader->spirv, shader->wordCount, "spirv"),
                       spanOf<VkFormat>(shader->colorFormats, shader->colorCount, "colorFormats"),
                       spanOf<VkDescriptorSetLayout>(shader->setLayouts, shader->setCount, "setLayouts"),
                       spanOf<VkPushConstantRange>(shader->pushConstants, shader->pushConstantCount, "pushConstants")};
    }
    return view;
}

}  // namespace

SwardStatus swardEnableFeatures(SwardDeviceDesc* desc, VkPhysicalDeviceFeatures* core,
                                VkPhysicalDeviceVulkan12Features* vulkan12) {
    return guarded([&] {
        SwardDeviceDesc& device = SWARD_GIVEN(desc);
        device.enabled = twin(enableFeatures(device.getInstanceProcAddr, device.instance, device.physicalDevice,
                                             SWARD_GIVEN(core), vulkan12));
    });
}

SwardSampledImage swardDefaultSampledImage() {
    return twin(SampledImage{});
}

SwardHeightImage swardDefaultHeightImage() {
    return twin(HeightImage{});
}

SwardViewer swardDefaultViewer() {
    return twin(Viewer{});
}

SwardRendererDesc swardDefaultRendererDesc() {
    const RendererDesc usual;
    return {usual.cacheBytes, usual.scatterLimit, usual.framesInFlight, nullptr};
}

SwardFrameDesc swardDefaultFrameDesc() {
    const FrameDesc usual;
    return {.space = twin(usual.space),
            .sky = twin(usual.sky),
            .detail = twin(usual.detail),
            .densityScale = usual.densityScale,
            .shown = twin(usual.shown)};
}

SwardViewDesc swardDefaultViewDesc() {
    const ViewDesc usual;
    return {twin(usual.target), twin(usual.sampling),  twin(usual.rasteriser), twin(usual.delivery),
            twin(usual.motion), twin(usual.occlusion), usual.maxMeshes,        usual.maxTriangles,
            twin(usual.shown),  usual.smallestMesh};
}

SwardViewFrame swardDefaultViewFrame() {
    const ViewFrame usual;
    return {.depth = twin(usual.depth), .history = twin(usual.history), .culling = twin(usual.culling)};
}

SwardStatus swardCacheBytesFor(const SwardField* field, const SwardRendererDesc* desc, uint64_t* bytes) {
    return guarded([&] { SWARD_GIVEN(bytes) = cacheBytesFor(SWARD_OBJECT(field), rendererOf(desc)); });
}

SwardStatus swardRendererCreate(const SwardDeviceDesc* device, const SwardField* field, const SwardRendererDesc* desc,
                                SwardRenderer** renderer) {
    return create(renderer,
                  [&] { return OnDevice<Renderer>(SWARD_GIVEN(device), SWARD_OBJECT(field), rendererOf(desc)); });
}

void swardRendererDestroy(SwardRenderer* renderer) {
    destroy(renderer);
}

SwardStatus swardRendererUpdate(SwardRenderer* renderer, VkCommandBuffer commands, const SwardFrameDesc* frame,
                                uint64_t* id) {
    return guarded([&] {
        std::uint64_t& begun = SWARD_GIVEN(id);
        begun = twin(SWARD_OBJECT(renderer).object.update(commands, frameOf(SWARD_GIVEN(frame))));
    });
}

SwardStatus swardRendererFrameCompleted(SwardRenderer* renderer, uint64_t id) {
    return guarded([&] { SWARD_OBJECT(renderer).object.frameCompleted(FrameId{id}); });
}

SwardStatus swardRendererFrameDiscarded(SwardRenderer* renderer, uint64_t id) {
    return guarded([&] { SWARD_OBJECT(renderer).object.frameDiscarded(FrameId{id}); });
}

SwardStatus swardRendererReset(SwardRenderer* renderer) {
    return guarded([&] { SWARD_OBJECT(renderer).object.reset(); });
}

SwardStatus swardRendererHostSetLayout(const SwardRenderer* renderer, VkDescriptorSetLayout* layout) {
    return guarded([&] { SWARD_GIVEN(layout) = SWARD_OBJECT(renderer).object.hostSetLayout(); });
}

SwardStatus swardRendererHostSet(const SwardRenderer* renderer, VkDescriptorSet* set) {
    return guarded([&] { SWARD_GIVEN(set) = SWARD_OBJECT(renderer).object.hostSet(); });
}

SwardStatus swardRendererWeather(const SwardRenderer* renderer, const SwardWeather** weather) {
    return guarded([&] {
        SWARD_GIVEN(weather) = reinterpret_cast<const SwardWeather*>(&SWARD_OBJECT(renderer).object.weather());
    });
}

SwardStatus swardRendererPlacedChanged(const SwardRenderer* renderer, bool* changed) {
    return guarded([&] { SWARD_GIVEN(changed) = SWARD_OBJECT(renderer).object.placedChanged(); });
}

SwardStatus swardRendererStats(const SwardRenderer* renderer, SwardRendererStats* stats) {
    return guarded([&] { SWARD_GIVEN(stats) = twin(SWARD_OBJECT(renderer).object.stats()); });
}

SwardStatus swardGpuScatterDone(const SwardGpuScatter* scatter, bool* done) {
    return guarded([&] { SWARD_GIVEN(done) = SWARD_OBJECT(scatter).object.done(); });
}

SwardStatus swardGpuScatterRecord(SwardGpuScatter* scatter, VkCommandBuffer commands) {
    return guarded([&] { SWARD_OBJECT(scatter).object.record(commands); });
}

SwardStatus swardGpuScatterCollect(SwardGpuScatter* scatter, SwardPlantSink sink, void* user) {
    return guarded([&] { SWARD_OBJECT(scatter).object.collect(sinkOf(sink, user)); });
}

SwardStatus swardViewDraw(SwardView* view, VkCommandBuffer commands) {
    return guarded([&] { SWARD_OBJECT(view).draw(commands); });
}

SwardStatus swardViewHostSet(const SwardView* view, VkDescriptorSet* set) {
    return guarded([&] { SWARD_GIVEN(set) = SWARD_OBJECT(view).hostSet(); });
}

SwardStatus swardViewPipelineLayout(const SwardView* view, VkPipelineLayout* layout) {
    return guarded([&] { SWARD_GIVEN(layout) = SWARD_OBJECT(view).pipelineLayout(); });
}

SwardStatus swardViewStats(const SwardView* view, SwardViewStats* stats) {
    return guarded([&] { SWARD_GIVEN(stats) = twin(SWARD_OBJECT(view).stats()); });
}

SwardStatus swardGpuScatterCreate(const SwardDeviceDesc* device, const SwardField* field, SwardRegion region,
                                  SwardGpuScatter** scatter) {
    return create(scatter, [&] {
        return OnDevice<GpuScatter>(SWARD_GIVEN(device), SWARD_OBJECT(field), std::bit_cast<Region>(region));
    });
}

void swardGpuScatterDestroy(SwardGpuScatter* scatter) {
    destroy(scatter);
}

SwardStatus swardViewCreate(SwardRenderer* renderer, const SwardViewDesc* desc, SwardView** view) {
    return create(view, [&] { return View(SWARD_OBJECT(renderer).object, viewOf(SWARD_GIVEN(desc))); });
}

void swardViewDestroy(SwardView* view) {
    destroy(view);
}

SwardStatus swardViewPrepare(SwardView* view, VkCommandBuffer commands, const SwardViewFrame* frame) {
    return guarded([&] {
        const SwardViewFrame& from = SWARD_GIVEN(frame);
        SWARD_OBJECT(view).prepare(commands, {std::bit_cast<Matrix4>(from.clipFromWorld),
                                              twin(from.origin),
                                              twin(from.depth),
                                              optionalOf<VkViewport>(from.viewport),
                                              {from.jitter[0], from.jitter[1]},
                                              twin(from.history),
                                              optionalOf<std::uint32_t>(from.part),
                                              twin(from.culling),
                                              optionalOf<Matrix4>(from.cullAs)});
    });
}
