#include "report.hpp"

namespace sward::app {

Json jsonOf(const BenchRow& row) {
    Json json{{"camera", row.camera},
              {"method", row.method},
              {"samples", row.samples},
              {"gpu_ms", row.median.gpuMs},
              {"wall_ms", row.median.wallMs},
              {"cpu_ms", row.median.recordMs},
              {"frame_ms", row.frameMs},
              {"worst_gpu_ms", row.worst.gpuMs},
              {"worst_cpu_ms", row.worst.recordMs},
              {"blades_drawn", row.bladesDrawn},
              {"triangles_drawn", row.trianglesDrawn},
              {"gpu_bytes", row.deviceBytes}};
    if (const std::optional<Workload>& work = row.workload) {
        json.update({{"triangles", work->triangles},
                     {"samples_covered", work->samplesCovered},
                     {"samples_shaded", work->samplesShaded},
                     {"bytes_moved", work->bytesMoved}});
        if (row.library) json["least_bytes"] = work->leastBytes;
    }
    if (row.jump) json.update({{"jump_gpu_ms", row.jump->gpuMs}, {"jump_cpu_ms", row.jump->recordMs}});
    if (row.library) {
        json["pass_ms"] = passesJson(row.library->renderer, row.library->passes);
        json["pass_ms"]["shadow"] = row.library->shadowMs;
        json["tuning_gpu_ms"] = row.tuningMs;
        json["script_ms"] = row.scriptMs;
        json["meshes_drawn"] = row.library->meshesDrawn;
        json["placed_resident"] = row.library->renderer.placedResident;
        json["upload_bytes"] = row.uploadBytes;
        json["cache_bytes"] = row.library->renderer.cacheBytes;
        json["blades_hardware"] = row.library->bladesHardware;
        json["screen_bytes"] = row.library->screenBytes;
    }
    if (row.error)
        json.update({{"rmse", row.error->rmse}, {"block_rmse", row.error->blockRmse}, {"flicker", row.error->flicker}});
    return json;
}

}  // namespace sward::app
