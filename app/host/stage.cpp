#include "host/stage.hpp"

#include "spirv/backdrop_comp.hpp"
#include "spirv/backdrop_multisampled_comp.hpp"
#include "spirv/develop_comp.hpp"
#include "spirv/develop_multisampled_comp.hpp"
#include "spirv/terrain_frag.hpp"
#include "spirv/terrain_vert.hpp"

namespace sward::app {
namespace {

constexpr VkFormat kDepthFormat = VK_FORMAT_D32_SFLOAT;

/// Between passes, the targets rest where compute shaders can read them.
constexpr gpu::ImageUse kResting{gpu::kCompute, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
constexpr gpu::ImageUse kColorInPass{gpu::kColorTarget, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
constexpr gpu::ImageUse kDepthInPass{gpu::kDepthTarget, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};

VkSampleCountFlagBits samplesOf(const StageDesc& desc) {
    return desc.sampling == Sampling::kMsaa ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT;
}

VkExtent2D targetSize(const StageDesc& desc) {
    return {desc.size.width * desc.shrink, desc.size.height * desc.shrink};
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
    : context_(context),
      scene_(scene),
      desc_(desc),
      terrain_(context, scene.field),
      color_(context.device(), {targetSize(desc), static_cast<VkFormat>(desc.color),
                                VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT, samplesOf(desc)}),
      depth_(context.device(),
             {targetSize(desc), kDepthFormat, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
              samplesOf(desc)}),
      backdrop_(context.device(), {targetSize(desc), VK_FORMAT_R16G16B16A16_SFLOAT, VK_IMAGE_USAGE_STORAGE_BIT}),
      params_(context.device(), "the stage", sizeof(StageParams),
              VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT),
      pixels_(context.device(), "the picture", sizeof(Pixel) * desc.size.width * desc.size.height, gpu::kStorageUsage,
              MemoryUse::kReadback),
      nearest_(gpu::makeSampler(context.device())),
      linear_(gpu::makeSampler(context.device(), VK_FILTER_LINEAR)),
      setLayout_(context.device(), bindingTypes()),
      set_(context.device(), setLayout_),
      layout_(gpu::makeLayout(context.device(), {setLayout_.get()}, sizeof(TerrainNode))) {
    set_.bind(kStageBinding, params_);
    set_.bind(kHeightsBinding, {linear_.get(), terrain_.heights().view(), kResting.layout});
    set_.bind(kDepthBinding, {nearest_.get(), depth_.view(), kResting.layout});
    set_.bind(kColorBinding, {nearest_.get(), color_.view(), kResting.layout});
    set_.bind(kBackdropBinding, {VK_NULL_HANDLE, backdrop_.view(), VK_IMAGE_LAYOUT_GENERAL});
    set_.bind(kPixelsBinding, pixels_);

    const gpu::Device& device = context.device();
    const bool msaa = desc.sampling == Sampling::kMsaa;
    terrainPipeline_ = gpu::makeGraphics(
        device, layout_.get(),
        {.vertex = spirv::kTerrainVert, .fragment = spirv::kTerrainFrag, .attachments = attachments()});
    backdropPipeline_ = gpu::makeCompute(device, layout_.get(),
                                         msaa ? gpu::Spirv(spirv::kBackdropMultisampledComp) : spirv::kBackdropComp);
    developPipeline_ = gpu::makeCompute(device, layout_.get(),
                                        msaa ? gpu::Spirv(spirv::kDevelopMultisampledComp) : spirv::kDevelopComp);
}

ViewDesc Stage::viewDesc(Rasteriser rasteriser) const {
    return {.target = {.size = color_.size(),
                       .colorFormat = attachments().color,
                       .depthFormat = kDepthFormat,
                       .depthOrder = DepthOrder::kReversed},
            .sampling = desc_.sampling,
            .rasteriser = rasteriser};
}

gpu::Attachments Stage::attachments() const {
    return {.color = static_cast<VkFormat>(desc_.color), .depth = kDepthFormat, .samples = samplesOf(desc_)};
}

StageParams Stage::paramsFor(const Shot& shot) const {
    const Terrain& terrain = scene_.field.desc().terrain;
    const Sky& sky = scene_.sky;
    const glm::dvec2 spacing(terrain.spacing().x, terrain.spacing().z);
    const Point3& camera = shot.camera.position;
    return {.relativeFromClip = inverse(shot.clipFromRelative()),
            .sunDirection = normalize(toGlm(sky.sunDirection)),
            .hazeDensity = 1 / sky.hazeDistance,
            .sunColor = toGlm(sky.sunColor),
            .judgedRange = kJudgedRange,
            .ambientColor = toGlm(sky.ambientColor),
            .shrink = desc_.shrink,
            .hazeColor = toGlm(sky.hazeColor),
            .samples = samplesOf(desc_),
            .soilColor = toGlm(scene_.soilColor),
            .cameraSample = glm::dvec2(camera.x - terrain.origin.x, camera.z - terrain.origin.z) / spacing,
            .spacing = spacing};
}

void Stage::beginPass(const gpu::Commands& commands, VkAttachmentLoadOp load) const {
    const gpu::ImageUse before = load == VK_ATTACHMENT_LOAD_OP_LOAD ? kResting : gpu::ImageUse{kResting.use};
    commands.transition(color_, before, kColorInPass);
    commands.transition(depth_, before, kDepthInPass);
    const auto attachment = [&](const gpu::Image& image, VkImageLayout layout) {
        return VkRenderingAttachmentInfo{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                         .imageView = image.view(),
                                         .imageLayout = layout,
                                         .loadOp = load};
    };
    const VkRenderingAttachmentInfo color = attachment(color_, kColorInPass.layout);
    const VkRenderingAttachmentInfo depth = attachment(depth_, kDepthInPass.layout);
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = {{0, 0}, color_.size()},
                               .layerCount = 1,
                               .colorAttachmentCount = 1,
                               .pColorAttachments = &color,
                               .pDepthAttachment = &depth};
    vkCmdBeginRendering(commands.get(), &info);
}

void Stage::endPass(const gpu::Commands& commands) const {
    vkCmdEndRendering(commands.get());
    commands.transition(color_, kColorInPass, kResting);
    commands.transition(depth_, kDepthInPass, kResting);
}

void Stage::dispatch(const gpu::Commands& commands, const gpu::Pipeline& pipeline, VkExtent2D size) const {
    commands.bindSets(VK_PIPELINE_BIND_POINT_COMPUTE, layout_.get(), {set_.get()});
    commands.dispatch(pipeline, gpu::groupsFor(size.width, kStageTile), gpu::groupsFor(size.height, kStageTile));
    commands.barrier(gpu::kCompute, gpu::kCompute | gpu::kHostRead);
}

void Stage::drawGround(const Shot& shot) {
    context_.run([&](const gpu::Commands& commands) {
        commands.update(params_, gpu::bytesOf(paramsFor(shot)));
        commands.barrier(gpu::kTransfer, gpu::kCompute | gpu::kDrawing);
        beginPass(commands, VK_ATTACHMENT_LOAD_OP_CLEAR);
        commands.bindGraphics(terrainPipeline_, color_.size());
        commands.bindSets(VK_PIPELINE_BIND_POINT_GRAPHICS, layout_.get(), {set_.get()});
        terrain_.draw(commands, layout_.get(), toGlm(shot.camera.position), shot.clipFromRelative());
        endPass(commands);
        commands.transition(backdrop_, {gpu::kCompute}, {gpu::kCompute, VK_IMAGE_LAYOUT_GENERAL});
        dispatch(commands, backdropPipeline_, backdrop_.size());
    });
}

Timing Stage::drawGrass(const Shot& shot, Grass& grass) {
    const Timing timing = context_.run([&](const gpu::Commands& commands) {
        grass.prepare(commands, shot, depth_.view());
        beginPass(commands, VK_ATTACHMENT_LOAD_OP_LOAD);
        grass.draw(commands);
        endPass(commands);
    });
    grass.completed();
    return timing;
}

Picture Stage::develop() {
    context_.run([&](const gpu::Commands& commands) { dispatch(commands, developPipeline_, desc_.size); });
    const std::span<const Pixel> pixels = pixels_.mapped<const Pixel>();
    return {desc_.size.width, desc_.size.height, {pixels.begin(), pixels.end()}};
}

Picture Stage::render(const Shot& shot, Grass& grass) {
    drawGround(shot);
    drawGrass(shot, grass);
    return develop();
}

}  // namespace sward::app
