// No number that makes no sense gets past a check.
#include "support/models.hpp"
#include "support/rig.hpp"

namespace sward::test {
namespace {

constexpr std::array kNonsense{NAN, HUGE_VALF, -HUGE_VALF, -1e30f};

template <class Owner>
using Members = std::initializer_list<std::pair<std::string, std::function<void(Owner&, float)>>>;

// Pairs the word that a refusal must hold with a way to set a member.
#define SWARD_MEMBER(word, member) {word, [](auto& owner, float value) { owner.member = value; }}

template <class Owner>
void expectEachRefused(const Owner& sound, Members<Owner> members, const std::function<void(const Owner&)>& use) {
    use(sound);
    for (const auto& [word, set] : members) {
        for (const float value : kNonsense) {
            Owner owner = sound;
            set(owner, value);
            EXPECT_THAT([&] { use(owner); }, refusesWith(word)) << word << " = " << value;
        }
    }
}

TEST(Nonsense, InASpeciesIsRefusedByName) {
    Field field(flatField(4));
    expectEachRefused<Species>({.head = {.ribbons = 4}},
                               {SWARD_MEMBER("density", density),
                                SWARD_MEMBER("range", range),
                                SWARD_MEMBER("height", height.min),
                                SWARD_MEMBER("height", height.max),
                                SWARD_MEMBER("width", width.min),
                                SWARD_MEMBER("width", width.max),
                                SWARD_MEMBER("tip", tipWidth),
                                SWARD_MEMBER("fullness", fullness),
                                SWARD_MEMBER("lean", lean),
                                SWARD_MEMBER("droop", droop),
                                SWARD_MEMBER("align", align),

                                SWARD_MEMBER("recovery", recovery),
                                SWARD_MEMBER("fold", fold),
                                SWARD_MEMBER("clump", clumpSize),
                                SWARD_MEMBER("clumping", clumping),
                                SWARD_MEMBER("tufts", tufts),
                                SWARD_MEMBER("root", rootColor.r),
                                SWARD_MEMBER("tip", tipColor.g),
                                SWARD_MEMBER("dry", dryColor.b),
                                SWARD_MEMBER("dryness", dryness),
                                SWARD_MEMBER("tint", tint),
                                SWARD_MEMBER("roundness", roundness),
                                SWARD_MEMBER("translucency", translucency),
                                SWARD_MEMBER("sheen", sheen),
                                SWARD_MEMBER("shadow", selfShadow),
                                SWARD_MEMBER("head.length", head.length),
                                SWARD_MEMBER("head.width", head.width),
                                SWARD_MEMBER("head.spread", head.spread),
                                SWARD_MEMBER("head.colors", head.colors[0].r),
                                SWARD_MEMBER("head.base", head.baseColor.r),
                                SWARD_MEMBER("slope", habitat.slope.min),
                                SWARD_MEMBER("slope", habitat.slope.max),
                                SWARD_MEMBER("altitude", habitat.altitude.max),
                                SWARD_MEMBER("altitude", habitat.altitudeFade),
                                SWARD_MEMBER("patches.size", habitat.patches.size),
                                SWARD_MEMBER("patches.cover", habitat.patches.cover),
                                SWARD_MEMBER("patches.softness", habitat.patches.softness)},
                               [&](const Species& species) { field.setSpecies(0, species); });
    // An infinite one is kRigid.
    EXPECT_THAT([&] { field.setSpecies(0, {.stiffness = NAN}); }, refusesWith("stiffness"));
    EXPECT_THAT([&] { field.setSpecies(0, {.height = {0.5f, 0.2f}}); }, refusesWith("height"));
    EXPECT_THAT([&] { field.setSpecies(0, {.habitat = {.slope = {50, 20}}}); }, refusesWith("slope"));
}

TEST(Nonsense, InTheGroundOrAPlacedKindIsRefusedByName) {
    expectEachRefused<Terrain>({}, {SWARD_MEMBER("size", size.x), SWARD_MEMBER("origin", origin.z)},
                               [](const Terrain& terrain) { Field({.ground = terrain}); });
    EXPECT_THAT([] { plantsIn(Field(flatField(2)), {{1, 1}, {0, 0}}); }, refusesWith("region"));
    expectEachRefused<PlacedKind>(
        {.model = "cube"},
        {SWARD_MEMBER("range", range), SWARD_MEMBER("translucency", translucency), SWARD_MEMBER("color", color.g)},
        [](const PlacedKind& kind) { Field({.models = {cubeModel()}, .placedKinds = {kind}}); });
}

using NonsenseTest = GpuTest;

TEST_F(NonsenseTest, InAFrameIsRefusedByNameAndBeginsNone) {
    const Field field(flatField(4));
    Renderer renderer(context.deviceDesc(), field, kDraft);
    const Viewer viewer{};
    std::uint64_t begun = 0;
    expectEachRefused<FrameDesc>(
        {.viewers = {&viewer, 1}},
        {SWARD_MEMBER("time", time),
         SWARD_MEMBER("metresPerUnit", space.metresPerUnit),
         SWARD_MEMBER("origin", space.origin.y),
         SWARD_MEMBER("densityScale", densityScale),
         SWARD_MEMBER("thinWidth", detail.thinWidth),
         SWARD_MEMBER("curveError", detail.curveError),
         SWARD_MEMBER("rangeScale", detail.rangeScale),
         SWARD_MEMBER("fade", detail.fade),
         SWARD_MEMBER("filtering", detail.filtering),
         SWARD_MEMBER("veilDepth", detail.veilDepth),
         SWARD_MEMBER("sun", sky.sunColor.r),
         SWARD_MEMBER("ambient", sky.ambientColor.g),
         SWARD_MEMBER("haze", sky.hazeColor.b),
         SWARD_MEMBER("haze", sky.hazeDistance),
         SWARD_MEMBER("haze", sky.hazeGlow),
         SWARD_MEMBER("wind.strength", sky.wind.strength),
         SWARD_MEMBER("wind.speed", sky.wind.speed),
         SWARD_MEMBER("wind.gust", sky.wind.gustSize),
         SWARD_MEMBER("wind.turbulence", sky.wind.turbulence),
         SWARD_MEMBER("clouds.cover", sky.clouds.cover),
         SWARD_MEMBER("clouds.size", sky.clouds.size),
         SWARD_MEMBER("clouds.shadow", sky.clouds.shadow)},
        [&](const FrameDesc& frame) {
            FrameId id{};
            context.run([&](const gpu::Commands& commands) { id = renderer.update(commands.get(), frame); });
            renderer.frameCompleted(id);
            ++begun;
        });
    context.run([&](const gpu::Commands& commands) {
        EXPECT_EQ(renderer.update(commands.get(), {.viewers = {&viewer, 1}}), FrameId{begun + 1});
    });
}

}  // namespace
}  // namespace sward::test
