// PNG, raw, SRTM, ESRI and EXR files, and the paths that name them.
#include "file_test.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <ImfTiledOutputFile.h>
#include <png.h>

#include <map>

namespace sward::test {
namespace {

using testing::ElementsAre;

struct Png {
    int bits = 8;
    int colorType = PNG_COLOR_TYPE_GRAY;
    std::vector<png_byte> bytes;  ///< One for each sample, or two with the high one first.
    png_uint_32 columns = 2;
    bool interlaced = false;
    std::vector<png_color> palette;
    std::vector<png_byte> alphas;
    std::optional<png_uint_16> clearGrey;
};

/// Two rows, with a gamma that a reader of data must ignore.
std::string encode(Png image) {
    std::string file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp writer, png_bytep bytes, std::size_t count) {
        static_cast<std::string*>(png_get_io_ptr(writer))->append(bytes, bytes + count);
    };
    png_set_write_fn(png, &file, append, [](png_structp) {});
    png_set_IHDR(png, info, image.columns, 2, image.bits, image.colorType, image.interlaced ? 1 : 0, 0, 0);
    png_set_gAMA(png, info, 0.3);
    if (!image.palette.empty()) png_set_PLTE(png, info, image.palette.data(), static_cast<int>(image.palette.size()));
    if (!image.alphas.empty())
        png_set_tRNS(png, info, image.alphas.data(), static_cast<int>(image.alphas.size()), nullptr);
    const png_color_16 clear{.gray = image.clearGrey.value_or(0)};
    if (image.clearGrey) png_set_tRNS(png, info, nullptr, 1, &clear);
    std::array rows{image.bytes.data(), image.bytes.data() + image.bytes.size() / 2};
    png_set_rows(png, info, rows.data());
    png_write_png(png, info, PNG_TRANSFORM_PACKING, nullptr);
    png_destroy_write_struct(&png, &info);
    return file;
}

TEST_F(FileTest, PngOfEveryDepthSpansItsRangeInterlacedOrNot) {
    for (const bool interlaced : {false, true}) {
        for (const int bits : {1, 2, 4, 8}) {
            const auto white = static_cast<png_byte>((1 << bits) - 1);
            scratch.write("a.png", encode({.bits = bits, .bytes = {0, 1, white, 0}, .interlaced = interlaced}));
            EXPECT_THAT(amounts("a.png"), ElementsAre(0, 65535 / white, 65535, 0));
            EXPECT_THAT(classes("a.png"), ElementsAre(0, 1, white, 0));
        }
        scratch.write("a.png", encode({.bits = 16, .bytes = {0, 1, 1, 0, 128, 0, 255, 255}, .interlaced = interlaced}));
        EXPECT_THAT(heights("a.png", "height = [0, 655.35]"), heightsAre({0.01f, 2.56f, 327.68f, 655.35f}));
        expectEveryCutRefused("a.png");
    }
    EXPECT_THAT(heights("a.png", "height_unit = 0.5\nno_data = 65535"), heightsAre({0.5f, 128, 16384, kVoid}));
}

TEST_F(FileTest, ATransparentGreyIsAlphaAndLeavesTheGreyAlone) {
    for (const int bits : {2, 8}) {
        scratch.write("a.png", encode({.bits = bits, .bytes = {0, 1, 2, 3}, .clearGrey = 2}));
        EXPECT_THAT(classes("a.png"), ElementsAre(0, 1, 2, 3));
        EXPECT_THAT(amounts("a.png", "channel = 'a'"), ElementsAre(65535, 65535, 0, 65535));
        EXPECT_EQ(amounts("a.png").at(2), bits == 2 ? 43690 : 514);
    }
}

TEST_F(FileTest, APaletteGivesColoursAsAmountsAndIndicesAsClasses) {
    Png image{.bits = 4,
              .colorType = PNG_COLOR_TYPE_PALETTE,
              .bytes = {0, 1, 1, 2},
              .palette = {{255, 255, 255}, {10, 10, 10}, {255, 128, 0}},
              .alphas = {7}};
    scratch.write("a.png", encode(image));
    EXPECT_THAT(classes("a.png"), ElementsAre(0, 1, 1, 2));
    EXPECT_THAT(amounts("a.png", "channel = 'g'"), ElementsAre(65535, 2570, 2570, 128 * 257));
    EXPECT_THAT(amounts("a.png", "channel = 'a'"), ElementsAre(7 * 257, 65535, 65535, 65535));
    const Color orange = layer(readColors, "a.png").at(3);
    EXPECT_THAT((std::vector{orange.r, orange.g, orange.b}), heightsAre({1, 0.2159f, 0}));
    expectRefusal("a.png", "", "terrain.channel is needed: the channels of a.png differ");
    // A colour that no pixel uses is no disagreement.
    image.bytes.back() = 0;
    scratch.write("a.png", encode(image));
    EXPECT_THAT(heights("a.png", "height = [0, 255]"), heightsAre({255, 10, 10, 255}));
}

TEST_F(FileTest, KeysBesideAnotherKeyTakeItsName) {
    scratch.write("a.png", encode({.colorType = PNG_COLOR_TYPE_RGB, .bytes = {1, 2, 3, 1, 2, 4, 1, 2, 5, 1, 2, 6}}));
    const auto holes = [&](const std::string& keys) {
        return withTable("terrain.", keys,
                         [&](SceneTable& table) { return readAmounts(table, "holes", scratch.path()).samples; });
    };
    EXPECT_THAT(holes("holes = 'a.png'\nholes_channel = 'b'"), ElementsAre(3 * 257, 4 * 257, 5 * 257, 6 * 257));
    EXPECT_THAT(holes(""), testing::IsEmpty());
    EXPECT_THAT([&] { holes("holes = 'a.png'"); }, refusesWith("terrain.holes_channel is needed"));
    EXPECT_THAT([&] { holes("holes_chanel = 'r'"); }, refusesWith("did you mean \"holes_channel\""));
    expectRefusal("a.png", "channel = 'a'", "the channels of a.png are: r, g, b");
    expectRefusal("a.png", "samples = [2, 2]", "terrain.samples is only for raw files");
}

TEST_F(FileTest, ARawFileIsASquareUnlessTheSceneSaysOtherwise) {
    const std::string unit = "height = [0, 65535e-3]\n";
    scratch.write("a.R16", bytesOf<std::uint16_t>({1000, 2000, 256, 65535}));
    EXPECT_THAT(heights("a.R16", unit), heightsAre({1, 2, 0.256f, 65.535f}));
    EXPECT_THAT(heights("a.R16", unit + "byte_order = 'big'"), heightsAre({59.395f, 53.255f, 0.001f, 65.535f}));
    EXPECT_THAT(heights("a.R16", "sample_type = 'int16'"), heightsAre({1000, 2000, 256, -1}));
    scratch.write("a.r32", bytesOf<float>({-4.5f, 900, kVoid, -32768}));
    EXPECT_THAT(heights("a.r32"), heightsAre({-4.5f, 900, kVoid, kVoid}));
    EXPECT_THAT([&] { classes("a.r32"); }, refusesWith("a.r32 holds -4.5"));
    scratch.write("odd.raw", std::string(9, '\x33'));
    EXPECT_EQ(amounts("odd.raw"), std::vector<std::uint16_t>(9, 0x3333));

    // As long as a square of bytes, and as a square of floats.
    scratch.write("wide.raw", bytesOf<std::uint16_t>({0, 1, 2, 3, 4, 5, 6, 7}));
    expectRefusal("wide.raw", "", "set terrain.samples = [columns, rows]");
    EXPECT_EQ(terrain("wide.raw", "samples = [4, 2]").size, (Point2{3, 1}));
    EXPECT_EQ(classes("wide.raw", "samples = [4, 2]").at(5), 5);
    EXPECT_EQ(classes("wide.raw", "samples = [4, 4]").at(6), 3);
    expectRefusal("wide.raw", "samples = [5, 2]", "wide.raw: its 16 bytes are not 5 by 2 16-bit samples");
}

TEST_F(FileTest, AnSrtmTileTakesItsLatitudeFromItsName) {
    std::string tile(1201 * 1201 * 2, '\0');
    tile.replace(0, 6, std::string("\x01\x02\xff\xfe\x80\x00", 6));
    for (const std::string name : {"N60E010.hgt", "s61w070.SRTMGL3.HGT"}) {
        scratch.write(name, tile);
        const Terrain ground = terrain(name);
        EXPECT_THAT(std::vector(ground.heights.samples.begin(), ground.heights.samples.begin() + 4),
                    heightsAre({258, -2, kVoid, 0}));
        // Between the tabled degrees at 60 and 61: 55,800 and 54,108 m across, and 111,412 and 111,429 m along.
        EXPECT_NEAR(ground.size.x, 54956, 5);
        EXPECT_NEAR(ground.size.z, 111421, 5);
    }
    scratch.write("alps.hgt", tile);
    expectRefusal("alps.hgt", "", "terrain.size is needed");
    EXPECT_EQ(terrain("alps.hgt", "size = [7, 8]").size, (Point2{7, 8}));
    scratch.write("N01E001.hgt", tile.substr(0, 100000));
    expectRefusal("N01E001.hgt", "", "N01E001.hgt: its 100000 bytes are not a tile");
}

TEST_F(FileTest, AnEsriGridReadsHoweverItIsSpelled) {
    for (const char* text :
         {"ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 0\ncellsize 2.5\nNODATA_value -1\n1 2.5 -1\n-4 5 60\n",
          "\xEF\xBB\xBFNCOLS\t3\r\nNROWS 2\r\nXLLCENTER 5\r\nYLLCENTER 5\r\nDX 2.5\r\nDY 2.5\r\n\r\n 1 2.5\r\n-9999 -4 "
          "+5 6E1",
          "nrows 2\rncols 3\rcellsize 2,5\rnodata_value nan\r1 2,5 nan -4 5 60\r\x1a"}) {
        scratch.write("a.asc", text);
        EXPECT_THAT(heights("a.asc"), heightsAre({1, 2.5f, kVoid, -4, 5, 60}));
        EXPECT_EQ(terrain("a.asc").size, (Point2{5, 2.5}));
    }
    EXPECT_THAT(amounts("a.asc"), ElementsAre(65535, 65535, 0, 0, 65535, 65535));
    expectRefusal("a.asc", "height = [0, 30]", "a.asc holds heights from -4 to 60 m");
}

TEST_F(FileTest, AnEsriGridsUnitComesFromItsPrjOrItsCellSize) {
    const auto write = [&](const std::string& cell) {
        scratch.write("a.asc", "ncols 2\nnrows 2\nxllcorner 10\nyllcenter 60\ncellsize " + cell + "\n0 10 20 30");
    };
    write("0.001");
    EXPECT_NEAR(terrain("a.asc").size.x, 55.8, 0.01);
    write("0.02");
    expectRefusal("a.asc", "", "terrain.size is needed, in metres: a.asc does not say");
    scratch.write("a.PRJ", R"(GEOGCS["GCS_WGS_1984",UNIT["Degree",0.0174532925199433]])");
    EXPECT_NEAR(terrain("a.asc").size.z, 2228.2, 0.1);
    write("10");
    scratch.write("a.PRJ", R"(PROJCS["Oregon",GEOGCS["NAD83",UNIT["Degree",0.01745]],UNIT["Foot",0.3048]])");
    EXPECT_NEAR(terrain("a.asc").size.x, 3.048, 1e-9);
    EXPECT_THAT(heights("a.asc"), heightsAre({0, 3.048f, 6.096f, 9.144f}));
    EXPECT_THAT(heights("a.asc", "height_unit = 1"), heightsAre({0, 10, 20, 30}));
}

TEST_F(FileTest, ABadEsriGridIsRefusedByItsCause) {
    const std::string header = "ncols 2\nnrows 2\ncellsize 1\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {header + "1 2 3", "a.asc: it ends too soon"},
        {header + "1 2\n3 x4", "line 5: \"x4\" is not a number"},
        {header + "1 2 3 4 5", "\"5\" comes after"},
        {header + "-9999 -9999 -9999 -9999", "every sample of a.asc is no-data"},
        {header + "1 2 3 -999999", "terrain.no_data or height_unit is needed"},
        {"ncols 2\nnrows 2\n1 2 3 4", "needs a cellsize"},
        {"ncols 100000\nnrows 100000\ncellsize 1\n1", "the limit is 16385 a side"},
    };
    for (const auto& [text, message] : cases) {
        scratch.write("a.asc", text);
        expectRefusal("a.asc", "", message);
    }
}

TEST_F(FileTest, APathFindsTheOneFileThatDiffersOnlyInCase) {
    scratch.write("Mes Cartes/Relief.R16", bytesOf<std::uint16_t>({1, 2, 3, 4}));
    EXPECT_THAT(classes(".\\mes cartes\\relief.r16"), ElementsAre(1, 2, 3, 4));
    scratch.write("Mes Cartes/RELIEF.r16", "");
    expectRefusal("mes cartes\\relief.r16", "", "could mean any of RELIEF.r16, Relief.R16");
    expectRefusal("maps\terrain.png", "", "in single quotes");
    scratch.write("a.jpg", "picture");
    expectRefusal("a.jpg", "", "a.jpg: its name must end in one of .png");
}

/// Two by two, in a data window away from the origin. A tiled file holds halves.
void writeExr(const std::filesystem::path& file, const std::map<std::string, std::vector<float>>& channels,
              bool tiled = false) {
    const Imath::Box2i window({-3, 7}, {-2, 8});
    Imf::Header header(Imath::Box2i({0, 0}, {9, 9}), window);
    Imf::FrameBuffer frame;
    std::map<std::string, std::vector<Imath::half>> halves;
    for (const auto& [name, values] : channels) {
        halves[name].assign(values.begin(), values.end());
        header.channels().insert(name, Imf::Channel(tiled ? Imf::HALF : Imf::FLOAT));
        frame.insert(name, tiled ? Imf::Slice::Make(Imf::HALF, halves[name].data(), window)
                                 : Imf::Slice::Make(Imf::FLOAT, values.data(), window));
    }
    if (tiled) {
        header.setTileDescription({1, 2});
        Imf::TiledOutputFile out(file.c_str(), header);
        out.setFrameBuffer(frame);
        out.writeTiles(0, 1, 0, 0);
    } else {
        Imf::OutputFile out(file.c_str(), header);
        out.setFrameBuffer(frame);
        out.writePixels(2);
    }
}

TEST_F(FileTest, AnExrGivesTheChannelThatCouldBeMeant) {
    const std::vector<float> ramp{0, 0.25f, 0.5f, 1.25f};
    const std::vector<float> zeros(4);
    const std::filesystem::path file = scratch.path() / "a.exr";
    for (const bool tiled : {false, true}) {
        for (const char* name : {"Y", "R", "Z", "layer.height"}) {
            writeExr(file, {{name, ramp}}, tiled);
            EXPECT_EQ(heights("a.exr"), ramp) << name;
        }
        expectEveryCutRefused("a.exr");
    }
    writeExr(file, {{"R", ramp}, {"G", ramp}, {"B", ramp}, {"A", zeros}});
    EXPECT_THAT(heights("a.exr", "height = [10, 50]"), heightsAre({10, 20, 30, 60}));
    EXPECT_THAT(amounts("a.exr"), ElementsAre(0, 16384, 32768, 65535));
    EXPECT_EQ(layer(readColors, "a.exr").at(2).g, 0.5f);
    writeExr(file, {{"R", zeros}, {"G", ramp}, {"B", zeros}});
    expectRefusal("a.exr", "", "terrain.channel is needed");
    EXPECT_EQ(heights("a.exr", "channel = 'g'"), ramp);
    writeExr(file, {{"Flow", zeros}, {"Height", ramp}});
    expectRefusal("a.exr", "", "terrain.channel must name one of its channels: Flow, Height");
    EXPECT_EQ(heights("a.exr", "channel = 'Height'"), ramp);
}

}  // namespace
}  // namespace sward::test
