/* Sward's C interface. Each type and call is the C++ one of the same name, whose header says what it means.
 *
 * A call that can fail returns a status, and then changes nothing that it was to return. No exception gets out.
 * Arrays and strings are copied, so they need last only for the call. A null string is an empty one. Start each
 * description from its swardDefault call, or from zeros if it has none. Destroying null does nothing.
 *
 * Of a description, only species and placed plants can be read back.
 *
 * Define SWARD_NO_VULKAN to leave out the renderer, for a program that links only the core. */
#ifndef SWARD_SWARD_H
#define SWARD_SWARD_H

/* NOLINTBEGIN(modernize-*): it is C. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef SWARD_NO_VULKAN
#include <vulkan/vulkan_core.h>
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum SwardStatus {
    kSwardOk,
    kSwardBadInput,
    kSwardUnsupported,
    kSwardSystemError,
    kSwardOutOfMemory,
    kSwardDeviceLost
} SwardStatus;

/* "major.minor.patch". The string is static. */
const char* swardVersion(void);
/* The cause of this thread's last failure. The string lasts until its next. */
const char* swardLastError(void);

/* Plain values: types.hpp, space.hpp, sky.hpp and detail.hpp. */

typedef struct SwardPoint2 {
    double x, z;
} SwardPoint2;
typedef struct SwardPoint3 {
    double x, y, z;
} SwardPoint3;
typedef struct SwardRegion {
    SwardPoint2 min, max;
} SwardRegion;
typedef struct SwardInterval {
    float min, max;
} SwardInterval;
typedef struct SwardColor {
    float r, g, b;
} SwardColor;
typedef struct SwardMatrix4 {
    double columns[16];
} SwardMatrix4;
typedef enum SwardUpAxis { kSwardUpY, kSwardUpZ } SwardUpAxis;
typedef enum SwardQuality { kSwardQualityLow, kSwardQualityMedium, kSwardQualityHigh, kSwardQualityUltra } SwardQuality;

typedef struct SwardSpace {
    SwardUpAxis up;
    double metresPerUnit;
    SwardPoint3 origin;
} SwardSpace;
typedef struct SwardWind {
    SwardPoint2 direction;
    float strength, speed, gustSize, turbulence;
} SwardWind;
typedef struct SwardClouds {
    float cover, size, shadow;
} SwardClouds;
typedef struct SwardSky {
    SwardPoint3 sunDirection;
    SwardColor sunColor, ambientColor, hazeColor;
    float hazeDistance, hazeGlow;
    SwardWind wind;
    SwardClouds clouds;
} SwardSky;
typedef struct SwardDetail {
    float thinWidth, curveError, rangeScale, fade, filtering, veilDepth;
} SwardDetail;

SwardPoint3 swardSpaceToField(SwardSpace space, SwardPoint3 host);
SwardPoint3 swardSpaceToHost(SwardSpace space, SwardPoint3 field);
SwardSky swardDefaultSky(void);
SwardDetail swardDefaultDetail(SwardQuality quality);
SwardDetail swardDetailForOneSample(SwardDetail detail);

typedef struct SwardWeather SwardWeather;
SwardStatus swardWeatherCreate(SwardWeather** weather);
void swardWeatherDestroy(SwardWeather* weather);
SwardStatus swardWeatherAdvance(SwardWeather* weather, const SwardSky* sky, double time);
SwardStatus swardWeatherAt(const SwardWeather* weather, SwardPoint2 point, SwardPoint2* wind, float* cloudLight);

/* Ground: ground.hpp and clearing.hpp. A raster with null samples has none. */

typedef struct SwardHeights {
    uint32_t columns, rows;
    const float* samples;
} SwardHeights;
typedef struct SwardMask {
    uint32_t columns, rows;
    const uint16_t* samples;
} SwardMask;
typedef struct SwardColors {
    uint32_t columns, rows;
    const SwardColor* samples;
} SwardColors;
typedef struct SwardGridIndex {
    uint32_t column, row;
} SwardGridIndex;
typedef enum SwardDiagonal { kSwardDiagonalMain, kSwardDiagonalAnti, kSwardDiagonalAlternating } SwardDiagonal;

/* Give one of the three rasters. */
typedef struct SwardLayer {
    const char* name;
    SwardMask mask, classes;
    SwardColors colors;
    const SwardRegion* region; /* May be null. */
} SwardLayer;

typedef struct SwardTerrain {
    SwardHeights heights;
    SwardPoint2 origin, size;
    SwardDiagonal diagonal;
    SwardMask holes;
} SwardTerrain;
typedef struct SwardTile {
    SwardHeights heights;
    SwardMask holes;
    const SwardLayer* layers;
    size_t layerCount;
} SwardTile;
typedef struct SwardTiledTerrain {
    SwardPoint2 origin;
    uint32_t columns, rows;
    double tileSize;
    uint32_t heightSamples, maskTexels;
    SwardDiagonal diagonal;
    /* Returns whether it filled in the tile, whose arrays must last until it is next called. */
    bool (*supply)(void* user, SwardGridIndex index, SwardTile* tile);
    void* user;
} SwardTiledTerrain;
typedef struct SwardTriangleMesh {
    const SwardPoint3* positions;
    size_t positionCount;
    const uint32_t* indices;
    size_t indexCount;
} SwardTriangleMesh;

typedef enum SwardShape { kSwardCircle, kSwardBox, kSwardPolygon, kSwardPath } SwardShape;
typedef struct SwardClearing {
    SwardShape shape;
    SwardPoint2 centre, size; /* A circle has a centre and a radius, and a box a centre, a size and a yaw. */
    double radius, yaw;
    const SwardPoint2* points; /* A polygon has these, and a path a width too. */
    size_t pointCount;
    double width;
    float edge;
    SwardInterval heights;
} SwardClearing;
SwardClearing swardDefaultClearing(SwardShape shape);

/* Species: species.hpp. */

typedef struct SwardCurvePoint {
    float value, density;
} SwardCurvePoint;
typedef struct SwardPatches {
    float size, cover, softness;
    uint32_t seed;
} SwardPatches;
typedef struct SwardHabitat {
    const char* layer;
    const SwardCurvePoint* curve;
    size_t curveCount;
    const char* cover;
    const uint16_t* classes;
    size_t classCount;
    SwardInterval slope, altitude;
    float altitudeFade;
    SwardPatches patches;
} SwardHabitat;
typedef struct SwardHead {
    uint32_t ribbons;
    float length, width, spread;
    const SwardColor* colors;
    size_t colorCount;
    SwardColor baseColor;
} SwardHead;
typedef struct SwardSpecies {
    const char *name, *heightLayer, *colorLayer, *model;
    SwardHabitat habitat;
    SwardHead head;
    SwardColors texture;
    SwardInterval height, width;
    SwardColor rootColor, tipColor, dryColor;
    float density, range, tipWidth, fullness, lean, droop, align, stiffness, recovery, fold, clumpSize, clumping;
    float tufts, dryness, tint, roundness, translucency, sheen, selfShadow;
} SwardSpecies;

/* What these two return points to static data. */
SwardStatus swardDefaultSpecies(SwardSpecies* species);
/* It writes as many as there is room for, and then how many the preset has. */
SwardStatus swardPreset(const char* name, SwardSpecies* species, size_t room, size_t* count);

/* Meshes: model.hpp and foliage.hpp. */

typedef struct SwardModelVertex {
    float position[3], normal[3], uv[2];
    SwardColor color;
} SwardModelVertex;
SwardModelVertex swardDefaultModelVertex(void);
typedef struct SwardMaterial {
    const SwardColor* color; /* May be null, as may the texels, which are four bytes each. */
    uint32_t columns, rows;
    const uint8_t* texels;
    float cutoff;
} SwardMaterial;
typedef struct SwardModelPart {
    uint32_t variant, level; /* Each is one that the model has, or the next. */
    float error;
    uint32_t material;
    const SwardModelVertex* vertices;
    size_t vertexCount;
    const uint32_t* indices;
    size_t indexCount;
} SwardModelPart;

typedef struct SwardModel SwardModel;
/* It starts with no materials. */
SwardStatus swardModelCreate(SwardModel** model);
void swardModelDestroy(SwardModel* model);
SwardStatus swardModelAddMaterial(SwardModel* model, const SwardMaterial* material);
SwardStatus swardModelAddPart(SwardModel* model, const SwardModelPart* part);

typedef struct SwardPlacedKind {
    const char *name, *model;
    float range, stiffness, translucency;
    SwardColor color;
} SwardPlacedKind;
typedef struct SwardPlaced {
    uint64_t id;
    uint32_t kind, variant;
    SwardPoint3 position, up;
    float yaw, scale;
    SwardColor tint;
} SwardPlaced;
typedef struct SwardNearPatches {
    const char* model;
    const uint32_t* species;
    size_t speciesCount;
    float range, tolerance;
} SwardNearPatches;
SwardPlacedKind swardDefaultPlacedKind(void);
SwardPlaced swardDefaultPlaced(void);
SwardNearPatches swardDefaultNearPatches(void);

/* Interaction: interaction.hpp. */

typedef enum SwardBody { kSwardSphere, kSwardCapsule, kSwardCuboid } SwardBody;
typedef struct SwardCollider {
    uint64_t id;
    SwardBody body;
    SwardPoint3 centre, end; /* A sphere has a centre and a radius. A capsule starts at the centre, and has an end. */
    double radius;
    SwardPoint3 size, along, up; /* A cuboid has these and a centre. */
} SwardCollider;
typedef enum SwardTreatmentKind { kSwardCut, kSwardScorch, kSwardFlatten, kSwardRegrow } SwardTreatmentKind;
typedef struct SwardTreatment {
    SwardTreatmentKind kind;
    float amount;          /* For a cut, its height. */
    SwardPoint2 direction; /* For flattening. */
} SwardTreatment;
typedef struct SwardMarkBudget {
    uint64_t trailBytes, lastingBytes;
} SwardMarkBudget;
typedef struct SwardMarkUsage {
    uint64_t trailBytes, lastingBytes, trailsDropped;
} SwardMarkUsage;
typedef enum SwardLocalWindKind { kSwardWash, kSwardBlast } SwardLocalWindKind;
typedef struct SwardLocalWind {
    SwardLocalWindKind kind;
    SwardPoint3 position;
    float radius, strength;
    double start;
} SwardLocalWind;
SwardCollider swardDefaultCollider(SwardBody body);
SwardMarkBudget swardDefaultMarkBudget(void);
SwardLocalWind swardDefaultLocalWind(SwardLocalWindKind kind);
SwardStatus swardLocalWindPushAt(const SwardLocalWind* wind, SwardPoint3 point, double time, SwardPoint2* push);

/* The field: field.hpp. */

typedef struct SwardFieldDesc SwardFieldDesc;
/* It starts as 200 m of flat ground with no species. */
SwardStatus swardFieldDescCreate(uint32_t seed, SwardFieldDesc** desc);
void swardFieldDescDestroy(SwardFieldDesc* desc);
SwardStatus swardFieldDescSetTerrain(SwardFieldDesc* desc, const SwardTerrain* terrain);
SwardStatus swardFieldDescSetTiledTerrain(SwardFieldDesc* desc, const SwardTiledTerrain* terrain);
/* `centre` may be null. */
SwardStatus swardFieldDescSetMeshGround(SwardFieldDesc* desc, const SwardTriangleMesh* mesh, SwardPoint3 up,
                                        const SwardPoint3* centre);
SwardStatus swardFieldDescAddLayer(SwardFieldDesc* desc, const SwardLayer* layer);
SwardStatus swardFieldDescAddSpecies(SwardFieldDesc* desc, const SwardSpecies* species, size_t count);
SwardStatus swardFieldDescAddModel(SwardFieldDesc* desc, const char* name, const SwardModel* model);
SwardStatus swardFieldDescAddPlacedKind(SwardFieldDesc* desc, const SwardPlacedKind* kind);
SwardStatus swardFieldDescSetPatches(SwardFieldDesc* desc, const SwardNearPatches* patches);
SwardStatus swardFieldDescSetMarkBudget(SwardFieldDesc* desc, SwardMarkBudget budget);

typedef struct SwardPlant {
    uint32_t species;
    SwardPoint3 root, axis;
    float height, width, yaw;
    uint32_t bits, variant;
} SwardPlant;
typedef void (*SwardPlantSink)(void* user, const SwardPlant* plants, size_t count);
typedef struct SwardPlumb {
    double x, z, top;
} SwardPlumb; /* `top` may be INFINITY. */
typedef struct SwardProbe {
    bool hasGround;
    double ground;
    float density, height, pressed, scorch;
} SwardProbe;
typedef struct SwardFieldInfo {
    SwardRegion bounds;
    float range;
    size_t speciesCount, placedCount;
} SwardFieldInfo;
#define SWARD_ALL_SPECIES SIZE_MAX

typedef struct SwardField SwardField;
SwardStatus swardFieldCreate(const SwardFieldDesc* desc, SwardField** field);
void swardFieldDestroy(SwardField* field);
SwardStatus swardFieldInfo(const SwardField* field, SwardFieldInfo* info);
/* It is called for each, with a name that lasts for that call. */
typedef void (*SwardMissingLayerSink)(void* user, size_t species, const char* name);
SwardStatus swardFieldMissingLayers(const SwardField* field, SwardMissingLayerSink sink, void* user);
SwardStatus swardFieldProbe(const SwardField* field, SwardPlumb at, size_t species, SwardProbe* probe);
SwardStatus swardFieldScatter(const SwardField* field, SwardRegion region, SwardPlantSink sink, void* user);
/* What it returns points into the field, until that species changes. */
SwardStatus swardFieldSpecies(const SwardField* field, size_t index, SwardSpecies* species);
SwardStatus swardFieldFindPlaced(const SwardField* field, uint64_t id, SwardPlaced* plant, bool* found);
SwardStatus swardFieldSetSpecies(SwardField* field, size_t index, const SwardSpecies* species);
SwardStatus swardFieldSetHeights(SwardField* field, SwardGridIndex first, SwardHeights heights);
SwardStatus swardFieldSetHoles(SwardField* field, SwardGridIndex first, SwardMask holes);
SwardStatus swardFieldSetLayer(SwardField* field, const char* name, SwardGridIndex first, SwardMask texels);
SwardStatus swardFieldSetMesh(SwardField* field, const SwardTriangleMesh* mesh);
SwardStatus swardFieldReload(SwardField* field, SwardRegion region);
SwardStatus swardFieldSetClearing(SwardField* field, uint64_t id, const SwardClearing* clearing);
SwardStatus swardFieldRemoveClearing(SwardField* field, uint64_t id);
SwardStatus swardFieldPlace(SwardField* field, const SwardPlaced* plant);
SwardStatus swardFieldRemovePlaced(SwardField* field, uint64_t id);
SwardStatus swardFieldAdvance(SwardField* field, double time, const SwardCollider* colliders, size_t count);
SwardStatus swardFieldTreat(SwardField* field, const SwardClearing* area, SwardTreatment treatment);
SwardStatus swardFieldMarkUsage(const SwardField* field, SwardMarkUsage* usage);
/* It is called once, with bytes that last for that call. */
typedef void (*SwardBytesSink)(void* user, const void* bytes, size_t count);
SwardStatus swardFieldSaveMarks(const SwardField* field, SwardBytesSink sink, void* user);
SwardStatus swardFieldLoadMarks(SwardField* field, const void* bytes, size_t count);

/* Files: scene.hpp and model_file.hpp. These need the io library. Paths are UTF-8. */

typedef struct SwardSceneCamera {
    const char* name;
    SwardPoint3 position, lookAt;
    float fov;
} SwardSceneCamera;
/* It points into its scene. Do not destroy the field. */
typedef struct SwardSceneInfo {
    SwardField* field;
    SwardSky sky;
    SwardQuality quality;
    SwardColor soilColor;
    size_t cameraCount;
} SwardSceneInfo;

typedef struct SwardScene SwardScene;
SwardStatus swardSceneLoad(const char* file, const char* const* overrides, size_t overrideCount, SwardScene** scene);
void swardSceneDestroy(SwardScene* scene);
SwardStatus swardSceneInfo(SwardScene* scene, SwardSceneInfo* info);
SwardStatus swardSceneCamera(const SwardScene* scene, size_t index, SwardSceneCamera* camera);
/* Plays the scene's script. The winds point into the scene until it is next played. Either result may be null. */
SwardStatus swardScenePlayTo(SwardScene* scene, double time, const SwardLocalWind** localWinds, size_t* count);

typedef enum SwardVariants { kSwardVariantsApart, kSwardVariantsObjects, kSwardVariantsOne } SwardVariants;
typedef enum SwardPivot { kSwardPivotBase, kSwardPivotFile } SwardPivot;
typedef enum SwardGrown { kSwardGrownTrees, kSwardGrownBushes, kSwardGrownStones } SwardGrown;
typedef struct SwardModelOptions {
    SwardVariants variants;
    SwardPivot pivot;
    const float *sink, *brightness; /* May be null. */
    double scale;
    SwardUpAxis up;
    const char* texture;
} SwardModelOptions;
SwardModelOptions swardDefaultModelOptions(void);
SwardStatus swardModelLoad(const char* file, const SwardModelOptions* options, SwardModel** model);
SwardStatus swardModelAddLevels(SwardModel* model);
SwardStatus swardModelGrow(SwardGrown what, SwardModel** model);
SwardStatus swardModelGrowPatch(const SwardSpecies* species, SwardModel** model);

#ifndef SWARD_NO_VULKAN

/* The renderer: device.hpp, renderer.hpp and gpu_scatter.hpp. */

typedef struct SwardFeatures {
    bool int64Atomics, sampleRateShading;
} SwardFeatures;
typedef enum SwardMemoryUse { kSwardMemoryDevice, kSwardMemoryUpload, kSwardMemoryReadback } SwardMemoryUse;
typedef struct SwardAllocation {
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void *mapped, *user;
} SwardAllocation;
typedef struct SwardDeviceDesc {
    PFN_vkGetInstanceProcAddr getInstanceProcAddr;
    VkInstance instance;
    VkPhysicalDevice physicalDevice;
    VkDevice device;
    SwardFeatures enabled;
    VkPipelineCache pipelineCache;
    /* Both, or neither. The first returns whether it could. */
    bool (*allocate)(void* user, const VkMemoryRequirements* requirements, SwardMemoryUse use,
                     SwardAllocation* allocation);
    void (*release)(void* user, const SwardAllocation* allocation);
    void* user;
} SwardDeviceDesc;
/* It needs the first three members of `desc`, and fills in `enabled`. */
SwardStatus swardEnableFeatures(SwardDeviceDesc* desc, VkPhysicalDeviceFeatures* core,
                                VkPhysicalDeviceVulkan12Features* vulkan12);

typedef enum SwardDepthOrder { kSwardDepthStandard, kSwardDepthReversed } SwardDepthOrder;
typedef enum SwardTier {
    kSwardTierPatches = 1,
    kSwardTierBlades = 2,
    kSwardTierCanopy = 4,
    kSwardTierScattered = 8,
    kSwardTierScatteredApart = 16,
    kSwardTierPlaced = 32
} SwardTier;
typedef struct SwardSampledImage {
    VkImageView view;
    VkImageLayout layout;
} SwardSampledImage;
typedef struct SwardHeightImage {
    SwardSampledImage image;
    float scale, offset;
    SwardInterval bounds;
} SwardHeightImage;
typedef enum SwardPacing { kSwardPacingAtOnce, kSwardPacingSpread } SwardPacing;
typedef enum SwardFinesse { kSwardFinesseFull, kSwardFinesseDraft } SwardFinesse;
typedef struct SwardRendererDesc {
    uint64_t cacheBytes;
    uint32_t scatterLimit, framesInFlight;
    const SwardHeightImage* heights; /* May be null. */
    SwardPacing canopy;
    SwardFinesse finesse;
} SwardRendererDesc;
typedef struct SwardViewer {
    SwardPoint3 position;
    float focalLength;
} SwardViewer;
typedef struct SwardCloudTexture {
    SwardSampledImage image;
    SwardMatrix4 uvFromWorld;
} SwardCloudTexture;
typedef struct SwardShadows {
    SwardSampledImage image;
    uint32_t size;
    const SwardMatrix4* clipFromWorld;
    size_t cascadeCount;
    SwardPoint3 origin;
    SwardDepthOrder depthOrder;
} SwardShadows;
typedef struct SwardFrameDesc {
    double time;
    const SwardViewer* viewers;
    size_t viewerCount;
    SwardSpace space;
    SwardSky sky;
    SwardDetail detail;
    float densityScale;
    uint32_t shown;          /* Tiers. */
    const SwardRegion* area; /* These three may be null. */
    const SwardCloudTexture* clouds;
    const SwardShadows* shadows;
    const SwardLocalWind* localWinds;
    size_t localWindCount;
} SwardFrameDesc;
typedef struct SwardRendererStats {
    uint64_t frame;
    uint32_t cellsResident, cellsScattered, cellsDropped;
    uint64_t bladesResident, bladesScattered, bladesDropped, bladesUncached;
    uint32_t patchesResident, patchesSkipped;
    uint64_t placedResident, placedUploaded, uploadBytes, cacheBytes, deviceBytes;
    double scatterMs, canopyMs, marksMs;
} SwardRendererStats;
SwardSampledImage swardDefaultSampledImage(void);
SwardHeightImage swardDefaultHeightImage(void);
SwardViewer swardDefaultViewer(void);
SwardRendererDesc swardDefaultRendererDesc(void);
SwardFrameDesc swardDefaultFrameDesc(void);

typedef struct SwardRenderer SwardRenderer;
/* In these two, `desc` may be null. */
SwardStatus swardCacheBytesFor(const SwardField* field, const SwardRendererDesc* desc, uint64_t* bytes);
SwardStatus swardRendererCreate(const SwardDeviceDesc* device, const SwardField* field, const SwardRendererDesc* desc,
                                SwardRenderer** renderer);
void swardRendererDestroy(SwardRenderer* renderer);
SwardStatus swardRendererUpdate(SwardRenderer* renderer, VkCommandBuffer commands, const SwardFrameDesc* frame,
                                uint64_t* id);
SwardStatus swardRendererFrameCompleted(SwardRenderer* renderer, uint64_t id);
SwardStatus swardRendererFrameDiscarded(SwardRenderer* renderer, uint64_t id);
SwardStatus swardRendererReset(SwardRenderer* renderer);
SwardStatus swardRendererHostSetLayout(const SwardRenderer* renderer, VkDescriptorSetLayout* layout);
SwardStatus swardRendererHostSet(const SwardRenderer* renderer, VkDescriptorSet* set);
SwardStatus swardRendererWeather(const SwardRenderer* renderer, const SwardWeather** weather);
SwardStatus swardRendererPlacedChanged(const SwardRenderer* renderer, bool* changed);
SwardStatus swardRendererStats(const SwardRenderer* renderer, SwardRendererStats* stats);

typedef struct SwardGpuScatter SwardGpuScatter;
SwardStatus swardGpuScatterCreate(const SwardDeviceDesc* device, const SwardField* field, SwardRegion region,
                                  SwardGpuScatter** scatter);
void swardGpuScatterDestroy(SwardGpuScatter* scatter);
SwardStatus swardGpuScatterDone(const SwardGpuScatter* scatter, bool* done);
SwardStatus swardGpuScatterRecord(SwardGpuScatter* scatter, VkCommandBuffer commands);
SwardStatus swardGpuScatterCollect(SwardGpuScatter* scatter, SwardPlantSink sink, void* user);

/* Views: view.hpp. */

typedef enum SwardSampling { kSwardSamplingSingle, kSwardSamplingCoverage, kSwardSamplingMsaa } SwardSampling;
typedef enum SwardRasteriser {
    kSwardRasteriserAuto,
    kSwardRasteriserCompute,
    kSwardRasteriserHardware,
    kSwardRasteriserRepeatable
} SwardRasteriser;
typedef enum SwardOutput { kSwardOutputColor, kSwardOutputDepth, kSwardOutputSurface } SwardOutput;
typedef enum SwardDelivery { kSwardDeliveryDraw, kSwardDeliveryImage } SwardDelivery;
typedef enum SwardCulling { kSwardCullingOn, kSwardCullingOff } SwardCulling;
typedef enum SwardMotion { kSwardMotionExact, kSwardMotionCamera } SwardMotion;
typedef enum SwardHistory { kSwardHistoryKeep, kSwardHistoryCut } SwardHistory;
typedef enum SwardDebugView {
    kSwardDebugNone,
    kSwardDebugCells,
    kSwardDebugDetail,
    kSwardDebugPatchCover,
    kSwardDebugOverdraw,
    kSwardDebugNormals,
    kSwardDebugRasteriser
} SwardDebugView;
typedef enum SwardCensus { kSwardCensusOff, kSwardCensusOn } SwardCensus;
typedef struct SwardTarget {
    VkExtent2D size;
    VkFormat colorFormat, depthFormat;
    VkRenderPass renderPass;
    uint32_t subpass;
    SwardDepthOrder depthOrder;
    SwardOutput output;
    uint32_t samples, viewMask, viewIndex;
} SwardTarget;
typedef struct SwardHostShader {
    const uint32_t* spirv;
    size_t wordCount;
    const VkFormat* colorFormats;
    size_t colorCount;
    const VkDescriptorSetLayout* setLayouts;
    size_t setCount;
    const VkPushConstantRange* pushConstants;
    size_t pushConstantCount;
} SwardHostShader;
typedef struct SwardViewDesc {
    SwardTarget target;
    SwardSampling sampling;
    SwardRasteriser rasteriser;
    SwardDelivery delivery;
    SwardMotion motion;
    SwardCulling occlusion;
    uint32_t maxMeshes, maxTriangles, shown;
    float smallestMesh;
    SwardDebugView debug;
    SwardCensus census;
    const SwardHostShader* shader; /* These three may be null. */
    const float* hardwareWidth;
    const uint32_t* maxBlades;
} SwardViewDesc;
typedef struct SwardViewFrame {
    SwardMatrix4 clipFromWorld;
    SwardPoint3 origin;
    SwardSampledImage depth;
    float jitter[2];
    SwardHistory history;
    SwardCulling culling;
    const VkViewport* viewport; /* These three may be null. */
    const uint32_t* part;
    const SwardMatrix4* cullAs;
} SwardViewFrame;
typedef struct SwardPassTimes {
    double cells, blades, meshes, large, secondSweep, hardware, shade, draw;
} SwardPassTimes;
typedef struct SwardWorkDone {
    uint64_t triangles, samplesCovered, pixelsFilled, fragmentsShaded;
} SwardWorkDone;
typedef struct SwardViewStats {
    uint64_t frame;
    uint32_t cellsConsidered, cellsDrawn;
    uint64_t bladesConsidered, bladesRefused, bladesCompute, bladesHardware;
    uint64_t meshesConsidered, meshesRefused, tuftsDrawn, scatteredDrawn, placedDrawn, trianglesDrawn;
    uint32_t segmentsRefused, draws;
    uint64_t deviceBytes, screenBytes;
    float hardwareWidth;
    SwardWorkDone work;
    SwardPassTimes gpuMs;
} SwardViewStats;
SwardViewDesc swardDefaultViewDesc(void);
SwardViewFrame swardDefaultViewFrame(void);

typedef struct SwardView SwardView;
SwardStatus swardViewCreate(SwardRenderer* renderer, const SwardViewDesc* desc, SwardView** view);
void swardViewDestroy(SwardView* view);
SwardStatus swardViewPrepare(SwardView* view, VkCommandBuffer commands, const SwardViewFrame* frame);
SwardStatus swardViewDraw(SwardView* view, VkCommandBuffer commands);
SwardStatus swardViewHostSet(const SwardView* view, VkDescriptorSet* set);
SwardStatus swardViewPipelineLayout(const SwardView* view, VkPipelineLayout* layout);
SwardStatus swardViewStats(const SwardView* view, SwardViewStats* stats);

#endif

#ifdef __cplusplus
}
#endif
/* NOLINTEND(modernize-*) */

#endif
