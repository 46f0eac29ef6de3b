// Feeds libFuzzer's bytes to the parser that SWARD_FUZZ names. Anything but an answer or an `Error` is a finding.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>

#include "io/placed_file.hpp"
#include "io/raster/raster_file.hpp"
#include "support/files.hpp"
#include "support/models.hpp"
#include "sward/error.hpp"
#include "sward/scene.hpp"
#include "sward/scene_text.hpp"

namespace sward::test {
namespace {

std::filesystem::path fileOf(const std::string& name, const std::string& bytes) {
    static Scratch scratch;
    return scratch.write(name, bytes);
}

void readGrid(const std::string& bytes) {
    loadScene(fileOf("grid.asc", bytes));
}

/// The first bytes choose the extension and the scene's hints.
void readRaw(const std::string& bytes) {
    if (bytes.size() < 4) return;
    const auto byte = [&](std::size_t i) { return static_cast<std::uint32_t>(static_cast<unsigned char>(bytes[i])); };
    constexpr std::array kNames{"a.raw", "a.r16", "a.r32", "N10E010.hgt"};
    RasterHints hints{.bigEndian = (byte(0) & 4U) != 0};
    if ((byte(0) & 8U) != 0) hints.samples = {byte(1), byte(2) << (byte(3) % 25)};
    readRaster(fileOf(kNames.at(byte(0) % kNames.size()), bytes.substr(4)), hints);
}

void readPlaced(const std::string& bytes) {
    static const Field kEmpty({.models = {cubeModel()}, .placedKinds = {{"oak", "cube"}, {"stone", "cube"}}});
    Field field = kEmpty;
    PlacedEdits edits;
    readPlacedFile(fileOf("placed.csv", bytes), field, &edits);
}

/// What opens must also work, and save to something that opens. The checksum is put right, or little would open.
void readMarks(const std::string& bytes) {
    std::vector<std::uint32_t> words(bytes.size() / sizeof(std::uint32_t));
    if (words.empty()) return;
    std::memcpy(words.data(), bytes.data(), std::span(words).size_bytes());
    words.pop_back();
    words.push_back(
        std::ranges::fold_left(words, 0U, [](auto sum, auto word) { return shader::swardHash(sum + word); }));
    Field field({.marks = {1U << 18U, 1U << 18U}});
    field.loadMarks(std::as_bytes(std::span(words)));
    field.advance(1, std::array{Collider{.body = Sphere{{5, 0.2, 5}}}});
    static_cast<void>(field.probe({5, 5}));
    try {
        field.loadMarks(field.saveMarks());
    } catch (const Error&) {
        std::abort();
    }
}

void readScene(const std::string& bytes) {
    Scene scene = loadScene(fileOf("scene.toml", bytes));
    scene.playTo(0.1);
    const Point3 eye = scene.cameras.front().position;
    static_cast<void>(scene.field.probe({eye.x, eye.z}));
    scene.field.scatter({{eye.x, eye.z}, {eye.x + 0.01, eye.z + 0.01}}, [](std::span<const Plant>) {});
}

const std::function<void(const std::string&)>& chosenParser() {
    static const std::map<std::string, std::function<void(const std::string&)>> kParsers{
        {"asc", readGrid}, {"raw", readRaw}, {"placed", readPlaced}, {"marks", readMarks}, {"scene", readScene}};
    const char* name = std::getenv("SWARD_FUZZ");
    return kParsers.at(name == nullptr ? "scene" : name);
}

}  // namespace
}  // namespace sward::test

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        sward::test::chosenParser()({reinterpret_cast<const char*>(data), size});
    } catch (const sward::Error& error) {
        if (error.kind() != sward::ErrorKind::kBadInput) throw;
    }
    return 0;
}
