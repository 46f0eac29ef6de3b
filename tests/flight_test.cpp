// Moving fast and jumping must cost the host's thread no allocation, and leave no bare ground.
#include "support/allocations.hpp"
#include "support/host.hpp"

namespace sward::test {
namespace {

using FlightTest = GpuTest;

TEST_F(FlightTest, FlyingAt50MetresASecondAndJumpingAKilometreAllocateNothing) {
    // The validation layer allocates.
    const app::Context plain({});
    const Field field(flatField(2000, {.density = 20, .range = 40, .width = {0.03f, 0.05f}}));
    Renderer renderer(plain.deviceDesc(), field, kDraft);
    constexpr VkExtent2D kSize{64, 48};
    View view(renderer, {.target = {.size = kSize}, .rasteriser = Rasteriser::kCompute, .delivery = Delivery::kImage});
    std::vector<std::uint64_t> drawn;
    for (int frame = 0; frame < 60; ++frame) {
        const double x = 100 + frame * 50 / 60.0 + (frame < 40 ? 0 : 1000);
        const Viewer viewer{{x, 1.8, 500}};
        const Matrix4 clip = toMatrix(clipFromField({.position = viewer.position, .lookAt = {x + 9, 0, 500}}, kSize));
        FrameId id{};
        plain.run([&](const gpu::Commands& commands) {
            const std::size_t before = allocationCount();
            id = renderer.update(commands.get(), {.time = frame / 60.0, .viewers = {&viewer, 1}});
            view.prepare(commands.get(), {.clipFromWorld = clip});
            EXPECT_TRUE(frame < 2 || allocationCount() == before) << frame;
        });
        renderer.frameCompleted(id);
        drawn.push_back(view.stats().bladesDrawn());
    }
    const auto [fewest, most] = std::ranges::minmax(drawn);
    EXPECT_GT(fewest, 5000);
    EXPECT_LT(most, fewest + fewest / 20);
}

}  // namespace
}  // namespace sward::test
