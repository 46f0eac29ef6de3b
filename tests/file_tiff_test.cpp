#include <tiffio.h>

#include <numeric>

#include "file_test.hpp"

namespace sward::test {
namespace {

using testing::ElementsAre;

struct Tiff {
    std::string bytes;  ///< Whole rows, one plane after another if it is planar.
    int bits = 32;
    int format = SAMPLEFORMAT_IEEEFP;
    std::uint32_t columns = 2;
    std::uint32_t rows = 2;
    int channels = 1;
    int model = PHOTOMETRIC_MINISBLACK;
    bool planar = false;
    bool tiled = false;
    bool sparse = false;  ///< Leaves out the first block.
    int compression = COMPRESSION_NONE;
    int orientation = ORIENTATION_TOPLEFT;
    const char* mode = "w";
    std::vector<std::uint16_t> colorMap;
    std::vector<double> pixelScale;
    double north = 0;
    std::vector<double> transformation;
    std::vector<std::pair<std::uint16_t, std::uint16_t>> geoKeys;
    std::string noData;
    std::string metadata;
};

template <class List>
void setList(TIFF* tiff, std::uint32_t tag, TIFFDataType type, const List& list) {
    if (list.empty()) return;
    static std::string name = "unknown";
    const TIFFFieldInfo field{tag, TIFF_VARIABLE,      TIFF_VARIABLE, type, FIELD_CUSTOM,
                              1,   type != TIFF_ASCII, name.data()};
    TIFFMergeFieldInfo(tiff, &field, 1);
    if (type == TIFF_ASCII) {
        TIFFSetField(tiff, tag, list.data());
    } else {
        TIFFSetField(tiff, tag, static_cast<int>(list.size()), list.data());
    }
}

void setGeoTags(TIFF* tiff, const Tiff& image) {
    setList(tiff, 33550, TIFF_DOUBLE, image.pixelScale);
    if (!image.pixelScale.empty()) setList(tiff, 33922, TIFF_DOUBLE, std::vector<double>{0, 0, 0, 10, image.north, 0});
    setList(tiff, 34264, TIFF_DOUBLE, image.transformation);
    std::vector<std::uint16_t> keys{1, 1, 0, static_cast<std::uint16_t>(image.geoKeys.size())};
    for (const auto& [key, value] : image.geoKeys) keys.insert(keys.end(), {key, 0, 1, value});
    if (!image.geoKeys.empty()) setList(tiff, 34735, TIFF_SHORT, keys);
    setList(tiff, 42112, TIFF_ASCII, image.metadata);
    setList(tiff, 42113, TIFF_ASCII, image.noData);
}

/// Tiles of 16 by 16, or strips of 3 rows.
void writeBlocks(TIFF* tiff, const Tiff& image) {
    const std::uint32_t planes = image.planar ? static_cast<std::uint32_t>(image.channels) : 1;
    const std::size_t rowBytes = image.bytes.size() / image.rows / planes;
    const std::size_t width = image.tiled ? 16 * rowBytes / image.columns : rowBytes;
    const std::uint32_t height = image.tiled ? 16 : 3;
    std::uint32_t index = 0;
    for (std::uint32_t plane = 0; plane < planes; ++plane) {
        for (std::uint32_t top = 0; top < image.rows; top += height) {
            for (std::size_t left = 0; left < rowBytes; left += width, ++index) {
                std::string block;
                for (std::uint32_t row = top; row < std::min(top + height, image.rows); ++row) {
                    block += image.bytes.substr((plane * image.rows + row) * rowBytes + left, width);
                    block.resize((row - top + 1) * width);
                }
                if (image.tiled) block.resize(height * width);
                if (image.sparse && index == 0) continue;
                const auto write = image.tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip;
                ASSERT_GT(write(tiff, index, block.data(), static_cast<tmsize_t>(block.size())), 0);
            }
        }
    }
}

class TiffTest : public FileTest {
protected:
    std::string write(const Tiff& image) {
        TIFF* tiff = TIFFOpen((scratch.path() / "a.tif").c_str(), image.mode);
        TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, image.columns);
        TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, image.rows);
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, image.bits);
        TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, image.format);
        TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, image.channels);
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, image.model);
        TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, image.planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, image.compression);
        TIFFSetField(tiff, TIFFTAG_ORIENTATION, image.orientation);
        if (image.tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, 16);
        TIFFSetField(tiff, image.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, image.tiled ? 16 : 3);
        const std::uint16_t* map = image.colorMap.data();
        if (map != nullptr) TIFFSetField(tiff, TIFFTAG_COLORMAP, map, map, map);
        setGeoTags(tiff, image);
        writeBlocks(tiff, image);
        TIFFClose(tiff);
        return "a.tif";
    }

    const std::string square = bytesOf<float>({1, 2, 3, 4});
};

TEST_F(TiffTest, EveryNumberTypeGivesItsValues) {
    const std::vector<Tiff> images{
        {bytesOf<std::int8_t>({0, 1, -2, 100}), 8, SAMPLEFORMAT_INT},
        {bytesOf<std::int16_t>({0, 1, -2, 100}), 16, SAMPLEFORMAT_INT},
        {bytesOf<std::int32_t>({0, 1, -2, 100}), 32, SAMPLEFORMAT_INT},
        {bytesOf<std::uint16_t>({0, 0x3c00, 0xc000, 0x5640}), 16},
        {bytesOf<float>({0, 1, -2, 100}), 32},
        {bytesOf<double>({0, 1, -2, 100}), 64},
    };
    for (Tiff image : images) {
        for (const char* mode : {"wl", "wb", "w8"}) {
            image.mode = mode;
            EXPECT_THAT(heights(write(image)), ElementsAre(0, 1, -2, 100)) << image.bits << mode;
        }
    }
    EXPECT_THAT(amounts(write({bytesOf<std::uint32_t>({0, 0x33333333, 0xffffffff, 0}), 32, SAMPLEFORMAT_UINT})),
                ElementsAre(0, 0x3333, 65535, 0));
    EXPECT_THAT(classes(write({"\x12\xf4", 4, SAMPLEFORMAT_UINT})), ElementsAre(1, 2, 15, 4));
    expectRefusal(write({square + square, 64, SAMPLEFORMAT_COMPLEXIEEEFP}), "", "nor real floats");
}

TEST_F(TiffTest, StripsTilesAndPlanesGiveTheSameChannel) {
    std::vector<std::uint16_t> values(3 * 20 * 17);
    std::ranges::iota(values, 0);
    Tiff image{bytesOf(values), 16, SAMPLEFORMAT_UINT, 20, 17, 3, PHOTOMETRIC_RGB};
    for (const int compression : {COMPRESSION_NONE, COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE}) {
        for (const int layout : {0, 1, 2, 3}) {
            image.compression = compression;
            image.planar = layout % 2 == 1;
            image.tiled = layout >= 2;
            std::vector<std::uint16_t> green(20 * 17);
            for (std::size_t i = 0; i < green.size(); ++i) green[i] = values[image.planar ? 20 * 17 + i : 3 * i + 1];
            EXPECT_EQ(amounts(write(image), "channel = 'g'"), green) << layout;
        }
    }
}

TEST_F(TiffTest, PalettesInversionAndOrientationAreHonoured) {
    Tiff image{.bytes = "\x40\x80", .bits = 1, .format = SAMPLEFORMAT_UINT, .model = PHOTOMETRIC_MINISWHITE};
    EXPECT_THAT(amounts(write(image)), ElementsAre(65535, 0, 0, 65535));
    image.model = PHOTOMETRIC_PALETTE;
    for (const auto& map : std::vector<std::vector<std::uint16_t>>{{0x3333, 0xffff}, {0x3300, 0xff00}, {0x33, 0xff}}) {
        image.colorMap = map;
        EXPECT_THAT(amounts(write(image)), ElementsAre(0x3333, 65535, 65535, 0x3333));
    }
    EXPECT_THAT(classes("a.tif"), ElementsAre(0, 1, 1, 0));
    EXPECT_THAT(heights(write({.bytes = square, .orientation = ORIENTATION_BOTLEFT})), ElementsAre(3, 4, 1, 2));
}

TEST_F(TiffTest, NoDataIsAVoidHoweverItIsWritten) {
    const std::vector<std::pair<std::string, float>> cases{
        {"-9999", -9999}, {"0.1", 0.1f}, {"nan", kVoid}, {"-3.4e38", -3.4028235e38f}, {"", -32768}};
    for (const auto& [text, value] : cases) {
        write({.bytes = bytesOf<float>({1, value, 3, 4}), .noData = text});
        EXPECT_THAT(heights("a.tif"), heightsAre({1, kVoid, 3, 4})) << text;
        EXPECT_THAT(classes("a.tif"), ElementsAre(1, kNoClass, 3, 4));
        EXPECT_EQ(amounts("a.tif").at(1), 0);
    }
    EXPECT_THAT(heights(write({.bytes = square + square, .rows = 4, .sparse = true, .noData = "-1"})),
                heightsAre({kVoid, kVoid, kVoid, kVoid, kVoid, kVoid, 3, 4}));
}

TEST_F(TiffTest, AMapBringsItsSizeInMetresAndPrintsNothing) {
    const auto expectSize = [&](const Tiff& image, Point2 size) {
        write(image);
        testing::internal::CaptureStderr();
        const Terrain ground = terrain("a.tif");
        EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
        EXPECT_NEAR(ground.size.x, size.x, 0.01);
        EXPECT_NEAR(ground.size.z, size.z, 0.01);
        EXPECT_EQ(ground.origin, Point2{});
    };
    expectSize({.bytes = square, .pixelScale = {30, 20, 0}, .geoKeys = {{1024, 1}}}, {30, 20});
    expectSize({.bytes = square, .pixelScale = {1e-3, 1e-3, 0}, .north = -60, .geoKeys = {{1024, 2}}}, {55.80, 111.41});
    // At 60 degrees, where Web Mercator doubles lengths.
    expectSize({.bytes = square, .pixelScale = {10, 10, 0}, .north = 8399738, .geoKeys = {{1024, 1}, {3072, 3857}}},
               {5.013, 5.004});
    expectSize({.bytes = square, .pixelScale = {100, 100, 0}, .geoKeys = {{1024, 1}, {3076, 9002}}}, {30.48, 30.48});
    expectSize({.bytes = square, .transformation = {3, 8, 0, 5e5, 4, -6, 0, 4e6, 0, 0, 0, 0, 0, 0, 0, 1}}, {5, 10});
}

TEST_F(TiffTest, AMapsHeightsAreMetresWithNorthFirst) {
    Tiff image{.bytes = bytesOf<std::uint16_t>({0, 10, 20, 1000}), .bits = 16, .format = SAMPLEFORMAT_UINT};
    image.pixelScale = {1, 1, 0};
    EXPECT_THAT(heights(write(image)), ElementsAre(0, 10, 20, 1000));
    image.geoKeys = {{1024, 1}, {3076, 9001}, {4099, 9002}};
    EXPECT_THAT(heights(write(image)), heightsAre({0, 3.048f, 6.096f, 304.8f}));
    image.geoKeys = {{1024, 1}, {3076, 9002}, {4099, 9001}};
    image.metadata =
        R"(<Item name="OFFSET" sample="0" role="offset">-5</Item><Item name="SCALE" role="scale">0.1</Item>)";
    EXPECT_THAT(heights(write(image)), heightsAre({-5, -4, -3, 95}));
    EXPECT_THAT(heights(write({.bytes = square, .pixelScale = {1, -1, 0}})), ElementsAre(3, 4, 1, 2));
    EXPECT_THAT(heights(write({.bytes = square, .pixelScale = {-1, 1, 0}})), ElementsAre(2, 1, 4, 3));
}

TEST_F(TiffTest, ACutOrOversizedFileIsRefused) {
    expectEveryCutRefused(write({.bytes = square, .pixelScale = {1, 1, 0}, .noData = "-9999"}));
    expectRefusal(
        write({.bytes = std::string(16386, 0), .bits = 8, .format = SAMPLEFORMAT_UINT, .columns = 16386, .rows = 1}),
        "", "16386 by 1 samples, and the limit is 16385 a side");
    EXPECT_THAT([] { RasterFile(16385, 16385, {"r", "g", "b"}, {}); }, refusesWith("the limit is 2 GiB"));
}

}  // namespace
}  // namespace sward::test
