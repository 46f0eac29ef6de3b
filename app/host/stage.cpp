#include "host/stage.hpp"

#include "host/pass.hpp"
#include "spirv/backdrop_comp.hpp"
#include "spirv/backdrop_multisampled_comp.hpp"
#include "spirv/develop_comp.hpp"
#include "spirv/develop_multisampled_comp.hpp"
#include "spirv/develop_screen_comp.hpp"

namespace sward::app {
namespace {

VkSampleCountFlagBits samplesOf(const StageDesc& desc) {
    return desc.sampling == Sampling::kMsaa ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT;
}

VkExtent2D targetSize(const StageDesc& desc) {
    return {desc.size.width * desc.shrink, desc.size.height * desc.shrink};
}

StageDesc suitedTo(const Scene& scene, StageDesc desc) {
    desc.finish.shadows = desc.finish.shadows && scene.shadows;
    return desc;
}

std::vector<VkDescriptorType> bindingTypes() {
    std::vector types(kPixelsBinding + 1, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
    types[kStageBinding] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    types[kBackdropBinding] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    types[kPixelsBinding] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    return types;
}

}  // namespace

Stage::Stage(const Context& context, const Scene& scene, const StageDesc& desc)
    : renderer(desc.device.value_or(context.deviceDesc()), scene.field, desc.renderer),
      frame{.sky = scene.sky, .detail = Detail::of(scene.quality)},
      context_(context),
      scene_(scene),
      desc_(suitedTo(scene, desc)),
      params_(context.device(), "the stage", sizeof(StageParams), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
              MemoryUse::kUpload),
      sampler_(gpu::makeSampler(context.device())),
      setLayout_(context.device(), bindingTypes()),
      set_(context.device(), setLayout_),
      scenery_(context, scene, desc_.finish, attachments(), setLayout_.get(), renderer.hostSetLayout()),
      shadows_(context, scene, desc_.finish, renderer) {
    set_.bind(kStageBinding, params_);
    set_.bind(kGrassShadowBinding, {sampler_.get(), shadows_.grassMap().view(), kResting.layout});
    resize(desc.size);

    if (desc.sampling == Sampling::kSingle) frame.detail = frame.detail.forOneSample();
    const bool msaa = desc.sampling == Sampling::kMsaa;
    backdropPipeline_ = gpu::makeCompute(context.device(), scenery_.layout(),
                                         msaa ? gpu::Spirv(spirv::kBackdropMultisampledComp) : spirv::kBackdropComp);
    const gpu::Spirv picture = msaa ? gpu::Spirv(spirv::kDevelopMultisampledComp) : spirv::kDevelopComp;
    developPipeline_ = gpu::makeCompute(context.device(), scenery_.layout(),
                                        desc.film == Film::kScreen ? spirv::kDevelopScreenComp : picture);
}

void Stage::resize(VkExtent2D size) {
    desc_.size = size;
    const gpu::Device& device = context_.device();
    color_ = {device,
              {targetSize(desc_), attachments().color, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
               samplesOf(desc_)}};
    depth_ = {device, {targetSize(desc_), kDepthFormat, kDepthUsage, samplesOf(desc_)}};
    backdrop_ = {device, {targetSize(desc_), VK_FORMAT_R16G16B16A16_SFLOAT, VK_IMAGE_USAGE_STORAGE_BIT}};
    const bool onScreen = desc_.film == Film::kScreen;
    pixels_ = {device, "the picture", (onScreen ? sizeof(uint) : sizeof(Pixel)) * size.width * size.height,
               gpu::kStorageUsage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
               onScreen ? MemoryUse::kDevice : MemoryUse::kReadback};
    set_.bind(kDepthBinding, {sampler_.get(), depth_.view(), kResting.layout});
    set_.bind(kColorBinding, {sampler_.get(), color_.view(), kResting.layout});
    set_.bind(kBackdropBinding, {VK_NULL_HANDLE, backdrop_.view(), VK_IMAGE_LAYOUT_GENERAL});
    set_.bind(kPixelsBinding, pixels_);
}

ViewDesc Stage::viewDesc(Rasteriser rasteriser) const {
    ViewDesc view{.target = {.size = color_.size(),
                             .colorFormat = attachments().color,
                             .depthFormat = kDepthFormat,
                             .depthOrder = DepthOrder::kReversed},
                  .sampling = desc_.sampling,
                  .rasteriser = rasteriser};
    // Hills hide many cells and trees. With few cells, testing them costs more than it saves.
    if (!scene_.field.desc().placedKinds.empty()) view.occlusion = Culling::kOn;
    if (scene_.quality == Quality::kUltra) view.maxBlades = 4000 * std::max(color_.size().height, 1080U);
    return view;
}

gpu::Attachments Stage::attachments() const {
    return {.color = static_cast<VkFormat>(desc_.color), .depth = kDepthFormat, .samples = samplesOf(desc_)};
}

FrameId Stage::update(const gpu::Commands& commands, const Shot& shot) {
    const Viewer viewer = shot.viewer();
    FrameDesc now = frame;
    now.time = shot.time;
    if (now.viewers.empty()) now.viewers = {&viewer, 1};
    if (now.localWinds.empty()) now.localWinds = scene_.script.localWinds();
    now.shadows = shadows_.aim(shot.camera.position, frame.sky.sunDirection);
    return renderer.update(commands.get(), now);
}

StageParams Stage::paramsFor(const Shot& shot) const {
    const Point3& camera = shot.camera.position;
    StageParams params{
        .relativeFromClip = inverse(shot.clipFromRelative()),
        .grassShadowFromRelative = shadows_.grassMatrix(),
        .soilColor = toGlm(scene_.soilColor),
        .judgedRange = kJudgedRange,
        .viewerFromRelative = toGlm(camera) - toGlm(frame.viewers.empty() ? camera : frame.viewers.front().position),
        .pixelAngle = 1 / (shot.viewer().focalLength * static_cast<float>(desc_.shrink)),
        .shrink = desc_.shrink,
        .samples = samplesOf(desc_),
        .grassShadowRadius = shadows_.grassRadius(),
        .smoothsOutlines = desc_.sampling == Sampling::kCoverage ? 1U : 0U,
        .chartedSpecies = charted ? *charted + 1 : 0};
    scenery_.ground().describe(params, camera);
    return params;
}

void Stage::dispatch(const gpu::Commands& commands, const gpu::Pipeline& pipeline, VkExtent2D size) const {
    commands.dispatch(pipeline, gpu::groupsFor(size.width, kStageTile), gpu::groupsFor(size.height, kStageTile));
    commands.barrier(gpu::kCompute, gpu::kCompute | gpu::kHostRead);
}

void Stage::bindSets(const gpu::Commands& commands) const {
    for (const VkPipelineBindPoint point : {VK_PIPELINE_BIND_POINT_GRAPHICS, VK_PIPELINE_BIND_POINT_COMPUTE}) {
        commands.bindSets(point, scenery_.layout(), {scenery_.set(), set_.get(), renderer.hostSet()});
    }
}

void Stage::drawScenery(const gpu::Commands& commands, const Shot& shot) {
    params_.mapped<StageParams>().front() = paramsFor(shot);
    bindSets(commands);
    shadows_.drawScenery(commands, scenery_);
    shadows_.drawMeshes(commands);
    bindSets(commands);
    drawPass(commands, {&color_, &depth_},
             [&] { scenery_.draw(commands, color_.size(), toGlm(shot.camera.position), shot.clipFromRelative()); });
    commands.transition(backdrop_, {gpu::kCompute}, {gpu::kCompute, VK_IMAGE_LAYOUT_GENERAL});
    dispatch(commands, backdropPipeline_, backdrop_.size());
}

void Stage::drawBlades(const gpu::Commands& commands, const Shot& shot, Grass& grass) const {
    grass.prepare(commands, shot, depth_.view());
    drawPass(commands, {.color = &color_, .depth = &depth_, .load = VK_ATTACHMENT_LOAD_OP_LOAD},
             [&] { grass.draw(commands); });
}

FrameTiming Stage::draw(const Shot& shot, Grass& grass) {
    FrameId id{};
    FrameTiming timing;
    if (scenery_.follow(shot.camera.position)) shadows_.invalidate();
    timing.update = context_.run([&](const gpu::Commands& commands) {
        id = update(commands, shot);
        shadows_.drawGrass(commands);
    });
    timing.scenery = context_.run([&](const gpu::Commands& commands) { drawScenery(commands, shot); });
    timing.blades = context_.run([&](const gpu::Commands& commands) { drawBlades(commands, shot, grass); });
    renderer.frameCompleted(id);
    return timing;
}

void Stage::drawMore(const Shot& shot, Grass& grass) {
    FrameId id{};
    context_.run([&](const gpu::Commands& commands) {
        id = update(commands, shot);
        drawBlades(commands, shot, grass);
    });
    renderer.frameCompleted(id);
}

const gpu::Buffer& Stage::develop(const gpu::Commands& commands) const {
    commands.bindSets(VK_PIPELINE_BIND_POINT_COMPUTE, scenery_.layout(), {scenery_.set(), set_.get()});
    dispatch(commands, developPipeline_, desc_.size);
    commands.barrier(gpu::kCompute, gpu::kTransfer);
    return pixels_;
}

Picture Stage::develop() {
    context_.run([&](const gpu::Commands& commands) { static_cast<void>(develop(commands)); });
    const std::span<const Pixel> pixels = pixels_.mapped<const Pixel>();
    return {desc_.size.width, desc_.size.height, {pixels.begin(), pixels.end()}};
}

Picture Stage::render(const Shot& shot, Grass& grass) {
    draw(shot, grass);
    return develop();
}

}  // namespace sward::app
