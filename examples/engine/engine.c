#include "engine.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static void fail(const char* message) {
    fprintf(stderr, "%s\n", message);
    exit(EXIT_FAILURE);
}

void require(VkResult result) {
    if (result < VK_SUCCESS) fail("A Vulkan call failed.");
}

static VKAPI_ATTR VkBool32 VKAPI_CALL onMessage(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                VkDebugUtilsMessageTypeFlagsEXT types,
                                                const VkDebugUtilsMessengerCallbackDataEXT* data, void* user) {
    (void)severity, (void)types, (void)user;
    fail(data->pMessage);
    return VK_FALSE;
}

static void createInstance(Engine* engine) {
    const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = VK_API_VERSION_1_3};
    const char* layer = "VK_LAYER_KHRONOS_validation";
    const char* extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const VkValidationFeatureEnableEXT synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT checks = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                            .enabledValidationFeatureCount = 1,
                                            .pEnabledValidationFeatures = &synchronization};
    const bool validates = getenv("ENGINE_VALIDATE") != nullptr;
    const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pNext = validates ? &checks : nullptr,
                                       .pApplicationInfo = &application,
                                       .enabledLayerCount = validates ? 1 : 0,
                                       .ppEnabledLayerNames = &layer,
                                       .enabledExtensionCount = validates ? 2 : 0,
                                       .ppEnabledExtensionNames = extensions};
    require(vkCreateInstance(&info, nullptr, &engine->instance));
    if (!validates) return;
    const VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = onMessage};
    require(
        ((PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(engine->instance, "vkCreateDebugUtilsMessengerEXT"))(
            engine->instance, &messenger, nullptr, &engine->messenger));
}

/* It takes the first device and its first queue family. */
static void createDevice(Engine* engine) {
    uint32_t count = 1;
    require(vkEnumeratePhysicalDevices(engine->instance, &count, &engine->physicalDevice));
    if (count == 0) fail("There is no Vulkan device.");
    VkPhysicalDeviceVulkan13Features vulkan13 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
                                                 .dynamicRendering = VK_TRUE};
    VkPhysicalDeviceVulkan12Features vulkan12 = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                                 .pNext = &vulkan13};
    VkPhysicalDeviceFeatures core = {0};
    SwardDeviceDesc sward = {.getInstanceProcAddr = vkGetInstanceProcAddr,
                             .instance = engine->instance,
                             .physicalDevice = engine->physicalDevice};
    if (swardEnableFeatures(&sward, &core, &vulkan12) != kSwardOk) fail(swardLastError());
    engine->enabled = sward.enabled;

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, .queueCount = 1, .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .pNext = &vulkan12,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .pEnabledFeatures = &core};
    require(vkCreateDevice(engine->physicalDevice, &info, nullptr, &engine->device));
    vkGetDeviceQueue(engine->device, 0, 0, &engine->queue);
}

Engine engineCreate(void) {
    Engine engine = {};
    createInstance(&engine);
    createDevice(&engine);
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    require(vkCreateCommandPool(engine.device, &pool, nullptr, &engine.pool));
    const VkCommandBufferAllocateInfo one = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = engine.pool, .commandBufferCount = 1};
    require(vkAllocateCommandBuffers(engine.device, &one, &engine.commands));
    engine.color = imageCreate(&engine, VK_FORMAT_R8G8B8A8_SRGB);
    engine.depth = imageCreate(&engine, VK_FORMAT_D32_SFLOAT);
    return engine;
}

void engineDestroy(const Engine* engine) {
    imageDestroy(engine, engine->color);
    imageDestroy(engine, engine->depth);
    vkDestroyCommandPool(engine->device, engine->pool, nullptr);
    vkDestroyDevice(engine->device, nullptr);
    if (engine->messenger != VK_NULL_HANDLE) {
        ((PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
            engine->instance, "vkDestroyDebugUtilsMessengerEXT"))(engine->instance, engine->messenger, nullptr);
    }
    vkDestroyInstance(engine->instance, nullptr);
}

static VkDeviceMemory allocate(const Engine* engine, VkMemoryRequirements needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties types;
    vkGetPhysicalDeviceMemoryProperties(engine->physicalDevice, &types);
    uint32_t type = 0;
    while (((needs.memoryTypeBits >> type) & 1U) == 0 || (types.memoryTypes[type].propertyFlags & flags) != flags)
        ++type;
    const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type};
    VkDeviceMemory memory = VK_NULL_HANDLE;
    require(vkAllocateMemory(engine->device, &info, nullptr, &memory));
    return memory;
}

static void barrierWith(const Engine* engine, const VkImageMemoryBarrier* image) {
    const VkMemoryBarrier all = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                                 VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(engine->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all, 0, nullptr,
                         image != nullptr, image);
}

void barrier(const Engine* engine) {
    barrierWith(engine, nullptr);
}

Image imageCreate(const Engine* engine, VkFormat format) {
    const bool depth = format == VK_FORMAT_D32_SFLOAT;
    const VkImageUsageFlags target =
        depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = format,
                                    .extent = {kWidth, kHeight, 1},
                                    .mipLevels = 1,
                                    .arrayLayers = 1,
                                    .samples = VK_SAMPLE_COUNT_1_BIT,
                                    .usage = target | VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    Image image = {};
    require(vkCreateImage(engine->device, &info, nullptr, &image.image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(engine->device, image.image, &needs);
    image.memory = allocate(engine, needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    require(vkBindImageMemory(engine->device, image.image, image.memory, 0));
    const VkImageSubresourceRange range = {depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};
    const VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = image.image,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                        .format = format,
                                        .subresourceRange = range};
    require(vkCreateImageView(engine->device, &view, nullptr, &image.view));

    const VkImageMemoryBarrier general = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                          .image = image.image,
                                          .subresourceRange = range};
    beginFrame(engine);
    barrierWith(engine, &general);
    endFrame(engine);
    return image;
}

void imageDestroy(const Engine* engine, Image image) {
    vkDestroyImageView(engine->device, image.view, nullptr);
    vkDestroyImage(engine->device, image.image, nullptr);
    vkFreeMemory(engine->device, image.memory, nullptr);
}

VkCommandBuffer beginFrame(const Engine* engine) {
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    require(vkBeginCommandBuffer(engine->commands, &begin));
    return engine->commands;
}

void endFrame(const Engine* engine) {
    require(vkEndCommandBuffer(engine->commands));
    const VkSubmitInfo submit = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &engine->commands};
    require(vkQueueSubmit(engine->queue, 1, &submit, VK_NULL_HANDLE));
    require(vkQueueWaitIdle(engine->queue));
}

static VkRenderingAttachmentInfo attachment(Image image, VkClearValue clear) {
    return (VkRenderingAttachmentInfo){.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                       .imageView = image.view,
                                       .imageLayout = VK_IMAGE_LAYOUT_GENERAL,
                                       .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                       .clearValue = clear};
}

void beginPass(const Engine* engine, const Image* colors, uint32_t colorCount) {
    VkRenderingAttachmentInfo targets[4];
    for (uint32_t i = 0; i < colorCount; ++i)
        targets[i] = attachment(colors[i], (VkClearValue){.color.float32 = {0.03f, 0.02f, 0.012f, 1}});
    const VkRenderingAttachmentInfo depth = attachment(engine->depth, (VkClearValue){.depthStencil.depth = 1});
    const VkRenderingInfo info = {.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea.extent = {kWidth, kHeight},
                                  .layerCount = 1,
                                  .colorAttachmentCount = colorCount,
                                  .pColorAttachments = targets,
                                  .pDepthAttachment = &depth};
    vkCmdBeginRendering(engine->commands, &info);
}

void endPass(const Engine* engine) {
    vkCmdEndRendering(engine->commands);
    barrier(engine);
}

void lookAt(const double eye[3], const double target[3], double clipFromWorld[16]) {
    const double nearest = 0.1;
    const double zoom = 1 / tan(0.5);
    const double yaw = atan2(target[2] - eye[2], target[0] - eye[0]);
    const double pitch = atan2(target[1] - eye[1], hypot(target[0] - eye[0], target[2] - eye[2]));
    const double forward[3] = {cos(yaw) * cos(pitch), sin(pitch), sin(yaw) * cos(pitch)};
    const double right[3] = {-sin(yaw), 0, cos(yaw)};
    const double down[3] = {cos(yaw) * sin(pitch), -cos(pitch), sin(yaw) * sin(pitch)};
    const double* axes[4] = {right, down, forward, forward};
    const double scales[4] = {zoom * kHeight / kWidth, zoom, 1, 1};
    for (int row = 0; row < 4; ++row) {
        clipFromWorld[12 + row] = row == 2 ? -nearest : 0;
        for (int column = 0; column < 3; ++column) {
            clipFromWorld[4 * column + row] = scales[row] * axes[row][column];
            clipFromWorld[12 + row] -= scales[row] * axes[row][column] * eye[column];
        }
    }
}

double savePicture(const Engine* engine, const char* path) {
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = 4 * kWidth * kHeight,
                                     .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer = VK_NULL_HANDLE;
    require(vkCreateBuffer(engine->device, &info, nullptr, &buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(engine->device, buffer, &needs);
    VkDeviceMemory memory =
        allocate(engine, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    require(vkBindBufferMemory(engine->device, buffer, memory, 0));
    const VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                     .imageExtent = {kWidth, kHeight, 1}};
    const VkImageMemoryBarrier readable = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                           .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT,
                                           .oldLayout = VK_IMAGE_LAYOUT_GENERAL,
                                           .newLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                                           .image = engine->color.image,
                                           .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    VkCommandBuffer commands = beginFrame(engine);
    barrierWith(engine, &readable);
    vkCmdCopyImageToBuffer(commands, engine->color.image, readable.newLayout, buffer, 1, &whole);
    barrier(engine);
    endFrame(engine);

    void* mapped = nullptr;
    require(vkMapMemory(engine->device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    FILE* file = fopen(path, "wb");
    if (file == nullptr) fail("The picture cannot be written.");
    fprintf(file, "P6 %d %d 255\n", kWidth, kHeight);
    double green = 0;
    for (const uint8_t *pixel = mapped, *end = pixel + info.size; pixel < end; pixel += 4) {
        fwrite(pixel, 1, 3, file);
        green += pixel[1] > pixel[0] && pixel[1] > pixel[2];
    }
    if (fclose(file) != 0) fail("The picture cannot be written.");
    printf("Wrote %s\n", path);
    vkDestroyBuffer(engine->device, buffer, nullptr);
    vkFreeMemory(engine->device, memory, nullptr);
    return green / (kWidth * kHeight);
}
