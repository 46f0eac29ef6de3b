/* Stands in for your engine: a Vulkan 1.3 device with no window, and images that stay in the general layout.
 * Any failure ends the program, as does any message from the validation layer if ENGINE_VALIDATE is set. */
#ifndef ENGINE_H
#define ENGINE_H

/* NOLINTBEGIN(modernize-*): it is C. */
#include <sward/sward.h>

#ifdef __cplusplus
extern "C" {
#endif

constexpr int kWidth = 640;
constexpr int kHeight = 360;

typedef struct Image {
    VkImage image;
    VkImageView view;
    VkDeviceMemory memory;
} Image;

typedef struct Engine {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    VkPhysicalDevice physicalDevice;
    VkDevice device;
    SwardFeatures enabled;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
    Image color; /* VK_FORMAT_R8G8B8A8_SRGB. */
    Image depth; /* VK_FORMAT_D32_SFLOAT, with 0 at the near plane. */
} Engine;

void require(VkResult result);

Engine engineCreate(void);
void engineDestroy(const Engine* engine);
Image imageCreate(const Engine* engine, VkFormat format);
void imageDestroy(const Engine* engine, Image image);

/* A frame is submitted and waited for as it ends. */
VkCommandBuffer beginFrame(const Engine* engine);
void endFrame(const Engine* engine);
/* Everything so far, before everything after. A pass ends with one. */
void barrier(const Engine* engine);
/* It clears the colours, to soil, and the engine's depth. */
void beginPass(const Engine* engine, const Image* colors, uint32_t colorCount);
void endPass(const Engine* engine);

/* Writes a column-major matrix for a vertical field of view of 1 radian, with Y up. */
void lookAt(const double eye[3], const double target[3], double clipFromWorld[16]);
/* Writes the engine's colour as a PPM file, and returns the share of it that is green. */
double savePicture(const Engine* engine, const char* path);

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
