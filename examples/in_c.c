/* A lawn with a path through it, in C, with four samples blended by coverage. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "engine.h"

static void check(SwardStatus status) {
    if (status == kSwardOk) return;
    fprintf(stderr, "%s\n", swardLastError());
    exit(EXIT_FAILURE);
}

static SwardField* makeField(void) {
    SwardFieldDesc* desc = nullptr;
    check(swardFieldDescCreate(7, &desc));
    SwardSpecies species[4];
    size_t count = 0;
    check(swardPreset("lawn", species, 4, &count));
    species[0].height = (SwardInterval){0.08f, 0.2f};
    check(swardFieldDescAddSpecies(desc, species, count));
    SwardField* field = nullptr;
    check(swardFieldCreate(desc, &field));
    swardFieldDescDestroy(desc);

    const SwardPoint2 points[] = {{100, 101}, {100.2, 98}, {102, 95}};
    SwardClearing path = swardDefaultClearing(kSwardPath);
    path.points = points;
    path.pointCount = 3;
    path.width = 0.3;
    check(swardFieldSetClearing(field, 1, &path));
    return field;
}

int main(void) {
    const Engine engine = engineCreate();
    SwardField* field = makeField();
    const SwardDeviceDesc device = {.getInstanceProcAddr = vkGetInstanceProcAddr,
                                    .instance = engine.instance,
                                    .physicalDevice = engine.physicalDevice,
                                    .device = engine.device,
                                    .enabled = engine.enabled};
    SwardRenderer* renderer = nullptr;
    check(swardRendererCreate(&device, field, nullptr, &renderer));
    SwardViewDesc desc = swardDefaultViewDesc();
    desc.target.size = (VkExtent2D){kWidth, kHeight};
    desc.target.colorFormat = VK_FORMAT_R8G8B8A8_SRGB;
    desc.target.depthFormat = VK_FORMAT_D32_SFLOAT;
    desc.sampling = kSwardSamplingCoverage;
    SwardView* view = nullptr;
    check(swardViewCreate(renderer, &desc, &view));

    const SwardViewer viewer = {{100, 1.6, 100}, 330};
    SwardFrameDesc frame = swardDefaultFrameDesc();
    frame.viewers = &viewer;
    frame.viewerCount = 1;
    SwardViewFrame camera = swardDefaultViewFrame();
    lookAt((const double[]){100, 1.6, 100}, (const double[]){100, 0, 97.5}, camera.clipFromWorld.columns);
    camera.depth = (SwardSampledImage){engine.depth.view, VK_IMAGE_LAYOUT_GENERAL};

    VkCommandBuffer commands = beginFrame(&engine);
    uint64_t id = 0;
    check(swardRendererUpdate(renderer, commands, &frame, &id));
    /* Coverage needs the opaque scene's depth first. This one is empty. */
    beginPass(&engine, &engine.color, 1);
    endPass(&engine);
    check(swardViewPrepare(view, commands, &camera));
    barrier(&engine);
    beginPass(&engine, &engine.color, 1);
    check(swardViewDraw(view, commands));
    endPass(&engine);
    endFrame(&engine);
    check(swardRendererFrameCompleted(renderer, id));

    SwardViewStats stats;
    check(swardViewStats(view, &stats));
    printf("Sward %s drew %" PRIu64 " blades\n", swardVersion(), stats.bladesCompute + stats.bladesHardware);
    const double green = savePicture(&engine, "in_c.ppm");
    swardViewDestroy(view);
    swardRendererDestroy(renderer);
    swardFieldDestroy(field);
    engineDestroy(&engine);
    return green > 0.5 ? EXIT_SUCCESS : EXIT_FAILURE;
}
