// Reads the files that a test writes as a scene's tables would.
#pragma once

#include <limits>

#include "io/scene_ground.hpp"
#include "support/fields.hpp"
#include "support/files.hpp"

namespace sward::test {

constexpr float kVoid = std::numeric_limits<float>::quiet_NaN();

inline auto heightsAre(const std::vector<float>& expected) {
    return testing::Pointwise(testing::NanSensitiveFloatNear(1e-3f), expected);
}

template <class Number>
std::string bytesOf(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

inline Mask readClasses(SceneTable& table, std::string_view key, const std::filesystem::path& folder) {
    return RasterSource(table, key, folder).classes();
}

class FileTest : public testing::Test {
protected:
    Terrain terrain(const std::string& file, const std::string& keys = "") {
        return withTable("terrain.", "heightmap = '" + file + "'\n" + keys,
                         [&](SceneTable& table) { return std::get<Terrain>(readGround(table, scratch.path(), 0)); });
    }

    std::vector<float> heights(const std::string& file, const std::string& keys = "") {
        return terrain(file, keys).heights.samples;
    }

    std::vector<std::uint16_t> amounts(const std::string& file, const std::string& keys = "") {
        return layer(readAmounts, file, keys);
    }

    std::vector<std::uint16_t> classes(const std::string& file, const std::string& keys = "") {
        return layer(readClasses, file, keys);
    }

    template <class Sample>
    std::vector<Sample> layer(Raster<Sample> (*read)(SceneTable&, std::string_view, const std::filesystem::path&),
                              const std::string& file, const std::string& keys = "") {
        return withTable("layer.0.", "file = '" + file + "'\n" + keys,
                         [&](SceneTable& table) { return read(table, "file", scratch.path()).samples; });
    }

    template <class Read>
    static std::invoke_result_t<Read, SceneTable&> withTable(const std::string& path, const std::string& keys,
                                                             Read read) {
        const toml::table document = toml::parse(keys);
        SceneTable table(&document, path);
        auto result = read(table);
        table.finish();
        return result;
    }

    void expectRefusal(const std::string& file, const std::string& keys, const std::string& message) {
        EXPECT_THAT([&] { terrain(file, keys); }, refusesWith(message)) << file;
    }

    void expectEveryCutRefused(const std::string& file) {
        const std::string whole = contentsOf(scratch.path() / file);
        for (std::size_t length = 0; length < whole.size(); ++length) {
            scratch.write("cut_" + file, whole.substr(0, length));
            EXPECT_THAT([&] { terrain("cut_" + file); }, refusesWith("cut_" + file + ": ")) << length;
        }
    }

    Scratch scratch;
};

}  // namespace sward::test
