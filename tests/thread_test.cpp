// Views are recorded on threads of their own, as an engine's jobs would.
#include <future>

#include "support/churn.hpp"
#include "support/host.hpp"

namespace sward::test {
namespace {

/// A view with a command buffer of its own.
class Job {
public:
    Job(const app::Context& context, Renderer& renderer)
        : view(renderer,
               {.target = {.size = kSize}, .rasteriser = Rasteriser::kRepeatable, .delivery = Delivery::kImage}),
          pool_(
              context.device().create(vkCreateCommandPool, vkDestroyCommandPool,
                                      VkCommandPoolCreateInfo{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                                              .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                                              .queueFamilyIndex = context.queueFamily()},
                                      "creating a command pool")) {
        const VkCommandBufferAllocateInfo one{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = pool_.get(),
                                              .commandBufferCount = 1};
        gpu::require(vkAllocateCommandBuffers(context.device().handle(), &one, &commands), "allocating commands");
    }

    void record() {
        const VkCommandBufferBeginInfo begin{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
        gpu::require(vkBeginCommandBuffer(commands, &begin), "beginning commands");
        view.prepare(commands, {.clipFromWorld = toMatrix(clipFromField(kAcrossMixed, kSize))});
        gpu::require(vkEndCommandBuffer(commands), "ending commands");
    }

    View view;
    VkCommandBuffer commands = VK_NULL_HANDLE;

private:
    static constexpr VkExtent2D kSize{48, 32};
    gpu::Owned<VkCommandPool> pool_;
};

using ThreadTest = GpuTest;

TEST_F(ThreadTest, ViewsThatAreRecordedAtOnceDrawAlike) {
    Field field(busyField());
    Churn churn(field, 3);
    Renderer renderer(context.deviceDesc(), field, kDraft);
    std::array jobs{Job(context, renderer), Job(context, renderer)};
    const Viewer viewer{kAcrossMixed.position, 60};
    for (std::uint32_t frame = 0; frame < Churn::kKinds; ++frame) {
        churn.edit(frame);
        FrameId id{};
        context.run(
            [&](const gpu::Commands& commands) { id = renderer.update(commands.get(), {.viewers = {&viewer, 1}}); });
        std::future<void> other = std::async(std::launch::async, &Job::record, &jobs[1]);
        jobs[0].record();
        other.get();

        const std::array commands{jobs[0].commands, jobs[1].commands};
        const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                  .commandBufferCount = commands.size(),
                                  .pCommandBuffers = commands.data()};
        gpu::require(vkQueueSubmit(context.queue(), 1, &submit, VK_NULL_HANDLE), "submitting commands");
        gpu::require(vkQueueWaitIdle(context.queue()), "waiting for the GPU");
        renderer.frameCompleted(id);
        const auto [first, second] = std::pair(jobs[0].view.stats(), jobs[1].view.stats());
        EXPECT_GT(first.bladesDrawn(), 100);
        EXPECT_EQ(first.bladesDrawn(), second.bladesDrawn());
        EXPECT_EQ(first.trianglesDrawn, second.trianglesDrawn);
    }
}

}  // namespace
}  // namespace sward::test
