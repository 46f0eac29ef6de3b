// The C interface gives what the C++ one does, and lets no exception out.
#include "support/files.hpp"
#include "support/guarded_allocator.hpp"
#include "support/host.hpp"
#include "sward/model_file.hpp"
#include "sward/sward.h"

namespace sward::test {
namespace {

using testing::HasSubstr;

#define EXPECT_OK(call) EXPECT_EQ(call, kSwardOk) << swardLastError()

void collect(void* user, const SwardPlant* plants, std::size_t count) {
    for (const SwardPlant& p : std::span(plants, count))
        static_cast<std::vector<Plant>*>(user)->push_back({p.species,
                                                           {p.root.x, p.root.y, p.root.z},
                                                           {p.axis.x, p.axis.y, p.axis.z},
                                                           p.height,
                                                           p.width,
                                                           p.yaw,
                                                           p.bits,
                                                           p.variant});
}

class CApiTest : public GpuTest {
protected:
    /// The same field in both languages, made and then edited.
    CApiTest() {
        SwardFieldDesc* desc = nullptr;
        EXPECT_OK(swardFieldDescCreate(5, &desc));
        const SwardTerrain terrain{{2, 2, heights.data()}, {-3, -2}, {9, 8}, kSwardDiagonalAnti};
        EXPECT_OK(swardFieldDescSetTerrain(desc, &terrain));
        const SwardLayer layer{"paint", {2, 1, paint.data()}};
        EXPECT_OK(swardFieldDescAddLayer(desc, &layer));
        std::array<SwardSpecies, 3> species{};
        std::size_t count = 0;
        EXPECT_OK(swardPreset("meadow", species.data(), 3, &count));
        species[0].density = 60;
        species[0].habitat.layer = "paint";
        EXPECT_OK(swardFieldDescAddSpecies(desc, species.data(), count));
        SwardModel* model = nullptr;
        EXPECT_OK(swardModelGrow(kSwardGrownStones, &model));
        EXPECT_OK(swardFieldDescAddModel(desc, "stones", model));
        SwardPlacedKind kind = swardDefaultPlacedKind();
        kind.model = "stones";
        EXPECT_OK(swardFieldDescAddPlacedKind(desc, &kind));
        EXPECT_OK(swardFieldCreate(desc, &field));
        swardModelDestroy(model);
        swardFieldDescDestroy(desc);

        SwardClearing box = swardDefaultClearing(kSwardBox);
        box.centre = {1, 2};
        box.yaw = 30;
        EXPECT_OK(swardFieldSetClearing(field, 4, &box));
        SwardPlaced stone = swardDefaultPlaced();
        stone.position = {1, 0.4, 2};
        stone.variant = 2;
        stone.tint.g = 0.5f;
        EXPECT_OK(swardFieldPlace(field, &stone));
    }

    ~CApiTest() override { swardFieldDestroy(field); }

    [[nodiscard]] Field twin() const {
        FieldDesc desc{.seed = 5,
                       .ground = Terrain{{2, 2, heights}, {-3, -2}, {9, 8}, Diagonal::kAnti},
                       .layers = {{"paint", Mask{2, 1, paint}}},
                       .species = presets()[1].species,
                       .clearings = {{ClearingId{4}, {Box{.centre = {1, 2}, .yaw = 30}}}},
                       .models = {growStones()},
                       .placedKinds = {{.model = "stones"}},
                       .placed = {{.variant = 2, .position = {1, 0.4, 2}, .tint = {1, 0.5f, 1}}}};
        desc.species[0].density = 60;
        desc.species[0].habitat.layer = "paint";
        return Field(desc);
    }

    const std::vector<float> heights{0, 0.2f, 1, 0.4f};
    const std::vector<std::uint16_t> paint{65535, 20000};
    SwardField* field = nullptr;
};

TEST_F(CApiTest, ItLeavesTheSameMarks) {
    Field same = twin();
    std::array colliders{swardDefaultCollider(kSwardSphere), swardDefaultCollider(kSwardCapsule),
                         swardDefaultCollider(kSwardCuboid)};
    colliders[1].id = 1;
    colliders[1].end = {2, 1, 1};
    colliders[2].id = 2;
    colliders[2].centre = {4, 0.7, 3};
    EXPECT_OK(swardFieldAdvance(field, 2, colliders.data(), colliders.size()));
    same.advance(2, std::vector<Collider>{{ColliderId{0}, Sphere{}},
                                          {ColliderId{1}, Capsule{.end = {2, 1, 1}}},
                                          {ColliderId{2}, Cuboid{{4, 0.7, 3}}}});
    const SwardClearing area = swardDefaultClearing(kSwardCircle);
    for (const SwardTreatmentKind kind : {kSwardCut, kSwardScorch, kSwardFlatten, kSwardRegrow})
        EXPECT_OK(swardFieldTreat(field, &area, {kind, kind == kSwardRegrow ? 0.1f : 0.3f, {0, 1}}));
    for (const Treatment& one : std::vector<Treatment>{Cut{0.3f}, Scorch{0.3f}, Flatten{{0, 1}, 0.3f}, Regrow{0.1f}})
        same.treat({Circle{}}, one);

    std::vector<std::byte> blob;
    const auto keep = [](void* user, const void* bytes, std::size_t count) {
        const auto* first = static_cast<const std::byte*>(bytes);
        static_cast<std::vector<std::byte>*>(user)->assign(first, first + count);
    };
    EXPECT_OK(swardFieldSaveMarks(field, keep, &blob));
    EXPECT_TRUE(blob == same.saveMarks());
    EXPECT_EQ(swardFieldLoadMarks(field, blob.data(), blob.size() - 1), kSwardBadInput);
    EXPECT_OK(swardFieldLoadMarks(field, blob.data(), blob.size()));
    SwardProbe probe{};
    EXPECT_OK(swardFieldProbe(field, {-0.2, 0, INFINITY}, SWARD_ALL_SPECIES, &probe));
    EXPECT_TRUE(probe.pressed == same.probe({-0.2, 0}).pressed && probe.pressed > 0.5f && probe.scorch > 0);
    SwardMarkUsage usage{};
    EXPECT_OK(swardFieldMarkUsage(field, &usage));
    EXPECT_EQ(usage.lastingBytes, same.markUsage().lastingBytes);

    const SwardLocalWind blast = swardDefaultLocalWind(kSwardBlast);
    SwardPoint2 push{};
    EXPECT_OK(swardLocalWindPushAt(&blast, {3, 0, 0}, 0.25, &push));
    EXPECT_EQ(push.x, LocalWind{LocalWindKind::kBlast}.pushAt({3, 0, 0}, 0.25).x);
    EXPECT_GT(push.x, 1);
}

TEST_F(CApiTest, ItGrowsAndDrawsWhatTheCppOneDoes) {
    const Field same = twin();
    std::vector<Plant> plants;
    EXPECT_OK(swardFieldScatter(field, {{-9, -9}, {9, 9}}, collect, &plants));
    EXPECT_TRUE(plants == plantsIn(same) && plants.size() > 1000);
    SwardProbe probe{};
    EXPECT_OK(swardFieldProbe(field, {4, 1, INFINITY}, SWARD_ALL_SPECIES, &probe));
    EXPECT_EQ(probe.ground, same.probe({4, 1}).ground);
    EXPECT_EQ(probe.density, same.probe({4, 1}).density);

    const HostPass pass(context, {});
    const SceneCamera camera{.position = {0, 2, -2}, .lookAt = {1, 0, 2}};
    const Matrix4 matrix = toMatrix(clipFromField(camera, {160, 96}));
    Renderer renderer(context.deviceDesc(), same);
    View view(renderer, {.target = pass.target()});
    const Viewer viewer{camera.position, 116};
    context.run([&](const gpu::Commands& commands) {
        renderer.update(commands.get(),
                        {.time = 3, .viewers = {&viewer, 1}, .sky = {.hazeDistance = 40, .wind = {.strength = 1}}});
        view.prepare(commands.get(), {.clipFromWorld = matrix});
        pass.record(commands, [&] { view.draw(commands.get()); });
    });
    renderer.frameCompleted(FrameId{1});
    const Pixels expected = pass.pixels();

    GuardedAllocator allocator(context.device(), std::byte{0xff});
    const DeviceDesc& own = context.deviceDesc();
    const SwardDeviceDesc device{
        own.getInstanceProcAddr,
        own.instance,
        own.physicalDevice,
        own.device,
        {.int64Atomics = true},
        VK_NULL_HANDLE,
        [](void* user, const VkMemoryRequirements* needs, SwardMemoryUse use, SwardAllocation* result) {
            *result = std::bit_cast<SwardAllocation>(
                static_cast<Allocator*>(user)->allocate(*needs, static_cast<MemoryUse>(use)));
            return true;
        },
        [](void* user, const SwardAllocation* freed) {
            static_cast<Allocator*>(user)->free(std::bit_cast<Allocation>(*freed));
        },
        &allocator};
    SwardRenderer* cRenderer = nullptr;
    EXPECT_OK(swardRendererCreate(&device, field, nullptr, &cRenderer));
    SwardViewDesc desc = swardDefaultViewDesc();
    desc.target = {.size = {160, 96}, .renderPass = pass.target().renderPass, .subpass = 1};
    SwardView* cView = nullptr;
    EXPECT_OK(swardViewCreate(cRenderer, &desc, &cView));
    const SwardViewer cViewer{{0, 2, -2}, 116};
    std::uint64_t cacheBytes = 0;
    EXPECT_OK(swardCacheBytesFor(field, nullptr, &cacheBytes));
    EXPECT_EQ(cacheBytes, renderer.stats().cacheBytes);
    SwardFrameDesc frame = swardDefaultFrameDesc();
    frame = {3, &cViewer, 1, frame.space, frame.sky, frame.detail, frame.densityScale, frame.shown};
    frame.sky.hazeDistance = 40;
    frame.sky.wind.strength = 1;
    SwardViewFrame eye = swardDefaultViewFrame();
    std::ranges::copy(matrix, eye.clipFromWorld.columns);
    std::uint64_t id = 0;
    context.run([&](const gpu::Commands& commands) {
        EXPECT_EQ(swardViewDraw(cView, commands.get()), kSwardBadInput);
        EXPECT_THAT(swardLastError(), HasSubstr("needs a View::prepare"));
        EXPECT_OK(swardRendererUpdate(cRenderer, commands.get(), &frame, &id));
        EXPECT_OK(swardViewPrepare(cView, commands.get(), &eye));
        pass.record(commands, [&] { EXPECT_OK(swardViewDraw(cView, commands.get())); });
    });
    EXPECT_OK(swardRendererFrameCompleted(cRenderer, id));
    EXPECT_EQ(shareApart(pass.pixels(), expected, 0), 0);
    SwardViewStats stats{};
    SwardRendererStats totals{};
    EXPECT_OK(swardViewStats(cView, &stats));
    EXPECT_OK(swardRendererStats(cRenderer, &totals));
    EXPECT_EQ(
        std::tuple(stats.bladesCompute, stats.trianglesDrawn, stats.draws, totals.placedResident, totals.cacheBytes),
        std::tuple(view.stats().bladesCompute, view.stats().trianglesDrawn, 1U, 1U, renderer.stats().cacheBytes));
    swardViewDestroy(cView);
    swardRendererDestroy(cRenderer);
    EXPECT_TRUE(allocator.made() > 0 && allocator.live() == 0);
}

TEST_F(CApiTest, TilesModelsAndScenesCrossIt) {
    SwardFieldDesc* desc = nullptr;
    EXPECT_OK(swardFieldDescCreate(1, &desc));
    std::array<float, 4> level{7, 7, 7, 7};
    const SwardTiledTerrain tiles{{0, 0},
                                  2,
                                  1,
                                  16,
                                  2,
                                  0,
                                  kSwardDiagonalMain,
                                  [](void* user, SwardGridIndex index, SwardTile* tile) {
                                      tile->heights = {2, 2, static_cast<float*>(user)};
                                      return index.column == 1;
                                  },
                                  level.data()};
    EXPECT_OK(swardFieldDescSetTiledTerrain(desc, &tiles));
    SwardModel* model = nullptr;
    EXPECT_OK(swardModelCreate(&model));
    const SwardMaterial material{};
    const std::array<SwardModelVertex, 3> vertices{{{{0, 0, 0}}, {{2, 0, 0}}, {{0, 1, 0}}}};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    const SwardModelPart part{0, 0, 0, 0, vertices.data(), 3, indices.data(), 3};
    EXPECT_OK(swardModelAddMaterial(model, &material));
    EXPECT_OK(swardModelAddPart(model, &part));
    EXPECT_OK(swardFieldDescAddModel(desc, "sail", model));
    SwardSpecies species{};
    EXPECT_OK(swardDefaultSpecies(&species));
    species.model = "sail";
    species.density = 1;
    EXPECT_OK(swardFieldDescAddSpecies(desc, &species, 1));
    SwardField* tiled = nullptr;
    EXPECT_OK(swardFieldCreate(desc, &tiled));
    std::vector<Plant> plants;
    EXPECT_OK(swardFieldScatter(tiled, {{0, 0}, {32, 16}}, collect, &plants));
    EXPECT_NEAR(static_cast<double>(plants.size()), 256, 8);
    EXPECT_TRUE(std::ranges::all_of(
        plants, [](const Plant& p) { return p.root.x >= 16 && p.root.y == 7 && p.width == 2 * p.height; }));
    swardFieldDestroy(tiled);
    swardModelDestroy(model);
    swardFieldDescDestroy(desc);

    SwardScene* scene = nullptr;
    const char* setting = "wind.speed=9";
    EXPECT_OK(swardSceneLoad(sourceFile("scenes/meadow.toml").string().c_str(), &setting, 1, &scene));
    SwardSceneInfo info{};
    SwardSceneCamera camera{};
    EXPECT_OK(swardSceneInfo(scene, &info));
    EXPECT_OK(swardSceneCamera(scene, 1, &camera));
    EXPECT_OK(swardFieldSpecies(info.field, 0, &species));
    EXPECT_EQ(std::tuple(info.sky.wind.speed, std::string(camera.name), species.density, species.tipWidth),
              std::tuple(9.0f, "low", 251.0f, 0.18f));
    swardSceneDestroy(scene);
}

TEST_F(CApiTest, AMissingLayerIsNamed) {
    SwardSpecies species{};
    EXPECT_OK(swardFieldSpecies(field, 1, &species));
    species.habitat.layer = "bog";
    EXPECT_OK(swardFieldSetSpecies(field, 1, &species));
    std::string missing;
    const auto note = [](void* user, std::size_t index, const char* name) {
        *static_cast<std::string*>(user) += std::to_string(index) + name;
    };
    EXPECT_OK(swardFieldMissingLayers(field, note, &missing));
    EXPECT_EQ(missing, "1bog");
}

TEST_F(CApiTest, AFailureIsAStatusAndAMessage) {
    const auto expectRefusal = [](SwardStatus status, const char* cause) {
        EXPECT_EQ(status, kSwardBadInput);
        EXPECT_THAT(swardLastError(), HasSubstr(cause));
    };
    SwardSpecies species{};
    SwardScene* scene = nullptr;
    expectRefusal(swardFieldSpecies(nullptr, 0, &species), "field is null");
    expectRefusal(swardFieldSpecies(field, 3, &species), "index");
    EXPECT_OK(swardFieldSpecies(field, 0, &species));
    species.density = NAN;
    expectRefusal(swardFieldSetSpecies(field, 0, &species), "species.0.density");
    expectRefusal(swardSceneLoad("absent.toml", nullptr, 0, &scene), "absent.toml");
    EXPECT_EQ(scene, nullptr);
    EXPECT_EQ(swardFieldScatter(
                  field, {{-9, -9}, {9, 9}}, [](void*, const SwardPlant*, std::size_t) { throw 1; }, nullptr),
              kSwardSystemError);
}

}  // namespace
}  // namespace sward::test
