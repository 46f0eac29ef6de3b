// A deferred renderer with its own lamps, shadows and temporal antialiasing. Sward only fills its G-buffer.
#include <algorithm>
#include <bit>
#include <cmath>
#include <sward/view.hpp>
#include <vector>

#include "engine.h"

namespace {

const std::vector<std::uint32_t> kGrassShader =
#include "grass.frag.inc"
    ;
const std::vector<std::uint32_t> kGroundShader =
#include "ground.frag.inc"
    ;
const std::vector<std::uint32_t> kLightShader =
#include "light.frag.inc"
    ;
const std::vector<std::uint32_t> kScreenShader =
#include "screen.vert.inc"
    ;

constexpr VkFormat kHalves = VK_FORMAT_R16G16B16A16_SFLOAT;
constexpr std::array kGBufferFormats{VK_FORMAT_R8G8B8A8_SRGB, kHalves, VK_FORMAT_R32G32B32A32_SFLOAT, kHalves};
constexpr std::array kLitFormats{VK_FORMAT_R8G8B8A8_SRGB, kHalves};
constexpr std::uint32_t kFrames = 8;

/// As in world.glsl.
struct Push {
    std::array<float, 16> clipFromWorld;
    std::array<float, 3> eye;
    float historyShare;
};

VkPipeline makeScreenPipeline(VkDevice device, VkPipelineLayout layout, const std::vector<std::uint32_t>& fragment,
                              std::span<const VkFormat> formats) {
    std::array<VkPipelineShaderStageCreateInfo, 2> stages{};
    for (std::size_t i = 0; i < 2; ++i) {
        const std::vector<std::uint32_t>& code = i == 0 ? kScreenShader : fragment;
        const VkShaderModuleCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = 4 * code.size(), .pCode = code.data()};
        stages[i] = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                     .stage = i == 0 ? VK_SHADER_STAGE_VERTEX_BIT : VK_SHADER_STAGE_FRAGMENT_BIT,
                     .pName = "main"};
        require(vkCreateShaderModule(device, &info, nullptr, &stages[i].module));
    }
    const VkViewport viewport{0, 0, kWidth, kHeight, 0, 1};
    const VkRect2D scissor{{}, {kWidth, kHeight}};
    const std::vector<VkPipelineColorBlendAttachmentState> writes(formats.size(), {.colorWriteMask = 15});
    const auto count = static_cast<std::uint32_t>(formats.size());
    const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                  .colorAttachmentCount = count,
                                                  .pColorAttachmentFormats = formats.data(),
                                                  .depthAttachmentFormat = VK_FORMAT_D32_SFLOAT};
    const VkPipelineVertexInputStateCreateInfo input{.sType =
                                                         VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo window{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &scissor};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp = VK_COMPARE_OP_LESS};
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = count,
                                                    .pAttachments = writes.data()};
    const VkGraphicsPipelineCreateInfo info{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            &rendering,
                                            0,
                                            2,
                                            stages.data(),
                                            &input,
                                            &assembly,
                                            nullptr,
                                            &window,
                                            &raster,
                                            &samples,
                                            &depth,
                                            &blend,
                                            nullptr,
                                            layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    require(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline));
    for (const VkPipelineShaderStageCreateInfo& stage : stages) vkDestroyShaderModule(device, stage.module, nullptr);
    return pipeline;
}

/// The engine's images and passes. Sward's set is the second in their layout.
struct Passes {
    Passes(const Engine& owner, VkDescriptorSetLayout swardSet) : engine(owner) {
        VkDevice device = engine.device;
        for (std::size_t i = 0; i < gBuffer.size(); ++i) gBuffer[i] = imageCreate(&engine, kGBufferFormats[i]);
        for (Image& image : histories) image = imageCreate(&engine, kHalves);
        const VkDescriptorSetLayoutBinding images{0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 5,
                                                  VK_SHADER_STAGE_FRAGMENT_BIT};
        const VkDescriptorSetLayoutCreateInfo setInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0,
                                                      1, &images};
        require(vkCreateDescriptorSetLayout(device, &setInfo, nullptr, &setLayout));
        const VkDescriptorPoolSize size{images.descriptorType, images.descriptorCount};
        const VkDescriptorPoolCreateInfo poolInfo{
            VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0, 1, 1, &size};
        require(vkCreateDescriptorPool(device, &poolInfo, nullptr, &pool));
        const VkDescriptorSetAllocateInfo one{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool, 1,
                                              &setLayout};
        require(vkAllocateDescriptorSets(device, &one, &set));
        for (std::size_t i = 0; i < 2; ++i) {
            const VkFilter filter = i == 0 ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
            const VkSamplerCreateInfo info{
                .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, .magFilter = filter, .minFilter = filter};
            require(vkCreateSampler(device, &info, nullptr, &samplers[i]));
        }
        const std::array sets{setLayout, swardSet};
        const VkPushConstantRange push{VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof(Push)};
        const VkPipelineLayoutCreateInfo info{
            VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 2, sets.data(), 1, &push};
        require(vkCreatePipelineLayout(device, &info, nullptr, &layout));
        ground = makeScreenPipeline(device, layout, kGroundShader, kGBufferFormats);
        light = makeScreenPipeline(device, layout, kLightShader, kLitFormats);
    }
    Passes(const Passes&) = delete;
    Passes& operator=(const Passes&) = delete;

    ~Passes() {
        for (VkPipeline pipeline : {ground, light}) vkDestroyPipeline(engine.device, pipeline, nullptr);
        for (VkSampler sampler : samplers) vkDestroySampler(engine.device, sampler, nullptr);
        vkDestroyPipelineLayout(engine.device, layout, nullptr);
        vkDestroyDescriptorPool(engine.device, pool, nullptr);
        vkDestroyDescriptorSetLayout(engine.device, setLayout, nullptr);
        for (const Image& image : gBuffer) imageDestroy(&engine, image);
        for (const Image& image : histories) imageDestroy(&engine, image);
    }

    /// The first history is then the one to write, and the second the last frame's.
    void swapHistories() {
        std::swap(histories[0], histories[1]);
        std::array<VkDescriptorImageInfo, 5> images{};
        for (std::size_t i = 0; i < 4; ++i) images[i] = {samplers[0], gBuffer[i].view, VK_IMAGE_LAYOUT_GENERAL};
        images[4] = {samplers[1], histories[1].view, VK_IMAGE_LAYOUT_GENERAL};
        const VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,    nullptr,      set, 0, 0, 5,
                                         VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, images.data()};
        vkUpdateDescriptorSets(engine.device, 1, &write, 0, nullptr);
    }

    void draw(VkPipeline pipeline, VkDescriptorSet swardSet, const Push& push) const {
        const std::array sets{set, swardSet};
        vkCmdBindPipeline(engine.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        vkCmdBindDescriptorSets(engine.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, 0, 2, sets.data(), 0,
                                nullptr);
        vkCmdPushConstants(engine.commands, layout, VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof(push), &push);
        vkCmdDraw(engine.commands, 3, 1, 0, 0);
    }

    const Engine& engine;
    std::array<Image, 4> gBuffer{};
    std::array<Image, 2> histories{};
    std::array<VkSampler, 2> samplers{};
    VkDescriptorSetLayout setLayout{};
    VkDescriptorPool pool{};
    VkDescriptorSet set{};
    VkPipelineLayout layout{};
    VkPipeline ground{};
    VkPipeline light{};
};

sward::Matrix4 jittered(sward::Matrix4 clipFromWorld, std::array<float, 2> pixels) {
    for (std::size_t column = 0; column < 16; column += 4) {
        clipFromWorld[column] += clipFromWorld[column + 3] * 2 * pixels[0] / double{kWidth};
        clipFromWorld[column + 1] += clipFromWorld[column + 3] * 2 * pixels[1] / double{kHeight};
    }
    return clipFromWorld;
}

void run(const Engine& engine) {
    sward::Field field({.ground = sward::Terrain{.origin = {-100, -100}}, .species = sward::presets()[1].species});
    field.setClearing(sward::ClearingId{1}, {.shape = sward::Box{.size = {1, 1}}, .edge = 0.1f});
    sward::Renderer renderer({vkGetInstanceProcAddr, engine.instance, engine.physicalDevice, engine.device,
                              std::bit_cast<sward::Features>(engine.enabled)},
                             field);
    sward::View view(
        renderer,
        {.target = {.size = {kWidth, kHeight}, .depthFormat = VK_FORMAT_D32_SFLOAT, .output = sward::Output::kSurface},
         .shader = sward::HostShader{.spirv = kGrassShader, .colorFormats = kGBufferFormats}});
    Passes passes(engine, renderer.hostSetLayout());

    const std::array eye{1.2, 2.6, 3.2};
    const sward::Viewer viewer{{eye[0], eye[1], eye[2]}, 330};
    sward::Matrix4 still{};
    lookAt(eye.data(), std::array{0.2, 0.0, 0.0}.data(), still.data());
    for (std::uint32_t i = 0; i < kFrames; ++i) {
        const std::array jitter{std::fmod(0.755f * static_cast<float>(i), 1.0f) - 0.5f,
                                std::fmod(0.57f * static_cast<float>(i), 1.0f) - 0.5f};
        const sward::Matrix4 clipFromWorld = jittered(still, jitter);
        Push push{.historyShare = static_cast<float>(i) / static_cast<float>(i + 1)};
        const auto single = [](double value) { return static_cast<float>(value); };
        std::ranges::transform(clipFromWorld, push.clipFromWorld.begin(), single);
        std::ranges::transform(eye, push.eye.begin(), single);
        passes.swapHistories();

        VkCommandBuffer commands = beginFrame(&engine);
        // The sun's direction decides how deep its light gets into the grass.
        const sward::FrameId frame = renderer.update(
            commands, {.time = i / 60.0, .viewers = {&viewer, 1}, .sky = {.sunDirection = {-3, 1.1, 0.8}}});
        view.prepare(commands, {.clipFromWorld = clipFromWorld, .jitter = jitter});
        beginPass(&engine, passes.gBuffer.data(), 4);
        passes.draw(passes.ground, renderer.hostSet(), push);
        view.draw(commands);
        endPass(&engine);
        beginPass(&engine, std::array{engine.color, passes.histories[0]}.data(), 2);
        passes.draw(passes.light, renderer.hostSet(), push);
        endPass(&engine);
        endFrame(&engine);
        renderer.frameCompleted(frame);
    }
}

}  // namespace

int main() {
    const Engine engine = engineCreate();
    run(engine);
    const double green = savePicture(&engine, "deferred.ppm");
    engineDestroy(&engine);
    return green > 0.25 ? 0 : 1;  // The lamps turn much of it yellow.
}
