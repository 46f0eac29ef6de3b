#include "io/placed_file.hpp"

#include <algorithm>
#include <cmath>

#include "io/raster/formats.hpp"

namespace sward {
namespace {

constexpr std::string_view kMark = "sward-placed";
constexpr std::string_view kFormat = "1";
/// Before a name, it stops a spreadsheet from running that as a formula.
constexpr char kTextMark = '\'';
constexpr std::size_t kMaxPlants = 10'000'000;

enum Column : std::size_t {
    kId,
    kKind,
    kVariant,
    kX,
    kY,
    kZ,
    kYaw,
    kScale,
    kUpX,
    kUpY,
    kUpZ,
    kRed,
    kGreen,
    kBlue,
    kErased
};
constexpr std::array<std::string_view, kErased + 1> kColumnNames{
    "id", "kind", "variant", "x", "y", "z", "yaw", "scale", "up_x", "up_y", "up_z", "red", "green", "blue", "erased"};

/// Rows as RFC 4180 has them, less the spaces round their cells. Empty rows are passed over.
class Rows {
public:
    explicit Rows(std::istream& in) : in_(in) {}

    /// The first row is the mark and then the delimiter, whichever that is.
    void readMark() {
        readLine();
        std::string mark = text_;
        if (mark.starts_with(kByteOrderMark)) mark.erase(0, kByteOrderMark.size());
        std::erase(mark, '"');
        if (!mark.starts_with(kMark) || mark.find_first_of(",;\t") != kMark.size())
            refuse("its first line must be \"" + std::string(kMark) + "," + std::string(kFormat) + "\", in UTF-8");
        delimiter = mark[kMark.size()];
        split(mark);
        if (cells[1] != kFormat)
            refuse("it is format " + cells[1] + ", and this version reads format " + std::string(kFormat));
    }

    bool next() {
        while (readLine()) {
            ++line;
            split(text_);
            if (!std::ranges::all_of(cells, &std::string::empty)) return true;
        }
        return false;
    }

    std::vector<std::string> cells;
    std::size_t line = 1;
    char delimiter = ',';

private:
    /// A line ends in CR, LF or both.
    bool readLine() {
        text_.clear();
        std::streambuf& bytes = *in_.rdbuf();
        int byte = bytes.sbumpc();
        for (; byte != EOF && byte != '\r' && byte != '\n'; byte = bytes.sbumpc())
            text_.push_back(static_cast<char>(byte));
        if (byte == '\r' && bytes.sgetc() == '\n') bytes.sbumpc();
        return byte != EOF || !text_.empty();
    }

    void split(const std::string& text) {
        cells.assign(1, {});
        bool quoted = false;
        for (std::size_t i = 0; i < text.size(); ++i) {
            if (text[i] == '"' && (!quoted || text[i + 1] != '"')) {
                quoted = !quoted;
            } else if (text[i] == delimiter && !quoted) {
                cells.emplace_back();
            } else {
                cells.back().push_back(text[i]);
                i += text[i] == '"' ? 1U : 0U;
            }
        }
        if (quoted) refuse("a quote is not closed");
        for (std::string& cell : cells)
            cell.erase(cell.find_last_not_of(" \t") + 1).erase(0, cell.find_first_not_of(" \t"));
    }

    std::istream& in_;
    std::string text_;
};

class PlacedReader {
public:
    PlacedReader(Rows& rows, Field& field, PlacedEdits* edits)
        : rows_(rows), field_(field), edits_(edits), width_(rows.cells.size()) {
        for (std::size_t i = 0; i < width_; ++i) {
            if (rows.cells[i].empty() || rows.cells[i].starts_with('#')) continue;
            const auto* name = std::ranges::find(kColumnNames, lowerCase(rows.cells[i]));
            if (name == kColumnNames.end())
                refuse("\"" + rows.cells[i] + "\" is not one of the columns: " + listOf(kColumnNames) +
                       ". Start its name with # to have it ignored");
            std::optional<std::size_t>& place = places_[static_cast<std::size_t>(name - kColumnNames.begin())];
            if (place) refuse("the column \"" + rows.cells[i] + "\" repeats");
            place = i;
        }
    }

    void readRow() {
        if (rows_.cells.size() != width_)
            refuse("it has " + std::to_string(rows_.cells.size()) + " cells, and the header has " +
                   std::to_string(width_));
        if (++count_ > kMaxPlants) refuse("there are more than the limit of " + std::to_string(kMaxPlants) + " plants");
        if (whole(kErased, 0U) != 0) return erase();
        const auto single = [&](Column column, double usual) { return nearestFloat(number(column).value_or(usual)); };
        Placed plant{.id = PlacedId{whole(kId, count_)},
                     .kind = kind(),
                     .variant = whole(kVariant, std::uint32_t{0}),
                     .position = {needed(kX), 0, needed(kZ)},
                     .up = {number(kUpX).value_or(0), number(kUpY).value_or(1), number(kUpZ).value_or(0)},
                     .yaw = single(kYaw, 0),
                     .scale = single(kScale, 1),
                     .tint = {single(kRed, 1), single(kGreen, 1), single(kBlue, 1)}};
        const std::optional<double> y =
            cell(kY).empty() ? field_.groundHeight({plant.position.x, plant.position.z}) : number(kY);
        if (!y) refuse("it has no y, and there is no ground under it");
        plant.position.y = *y;
        if (field_.findPlaced(plant.id))
            refuse("id " + textOf(static_cast<std::uint64_t>(plant.id)) + " is used twice");
        field_.place(plant);
        if (edits_ != nullptr) edits_->added.push_back(plant);
    }

private:
    /// The position must match too, since the id may have gone to another plant.
    void erase() {
        const Placed named{.id = PlacedId{whole(kId, count_)}, .position = {needed(kX), 0, needed(kZ)}};
        const std::optional<Placed> plant = field_.findPlaced(named.id);
        if (plant && plant->position.x == named.position.x && plant->position.z == named.position.z)
            field_.removePlaced(named.id);
        if (edits_ != nullptr) edits_->erased.push_back(named);
    }

    [[nodiscard]] std::string_view cell(Column column) const {
        const std::optional<std::size_t>& place = places_[column];
        return place ? rows_.cells[*place] : std::string_view();
    }

    [[noreturn]] void refuseCell(Column column, const std::string& cause) const {
        refuse(std::string(kColumnNames[column]) + " is \"" + std::string(cell(column)) + "\", " + cause);
    }

    [[nodiscard]] std::optional<double> number(Column column) const {
        std::string text(cell(column));
        if (text.empty()) return std::nullopt;
        // Spreadsheets that part cells with semicolons write decimal commas.
        if (rows_.delimiter == ';') std::ranges::replace(text, ',', '.');
        const std::optional<double> value = parseNumber(text);
        if (!value || !std::isfinite(*value)) refuseCell(column, "which is not a number");
        return value;
    }

    [[nodiscard]] double needed(Column column) const {
        const std::optional<double> value = number(column);
        if (!value) refuse(std::string(kColumnNames[column]) + " is needed");
        return *value;
    }

    template <class Whole>
    [[nodiscard]] Whole whole(Column column, Whole value) const {
        std::string_view text = cell(column);
        // Tables of floats write whole numbers with a point.
        const std::size_t point = text.find_last_not_of('0');
        if (point != std::string_view::npos && text[point] == '.' && text.size() - point < 4)
            text = text.substr(0, point);
        const std::from_chars_result read = std::from_chars(text.data(), text.data() + text.size(), value);
        if (!text.empty() && (read.ec != std::errc() || read.ptr != text.data() + text.size()))
            refuseCell(column, "which is not a whole number from 0 to " + textOf(std::numeric_limits<Whole>::max()));
        return value;
    }

    [[nodiscard]] std::uint32_t kind() const {
        const std::vector<PlacedKind>& kinds = field_.desc().placedKinds;
        auto found = std::ranges::find(kinds, cell(kKind), &PlacedKind::name);
        if (found == kinds.end() && cell(kKind).starts_with(kTextMark))
            found = std::ranges::find(kinds, cell(kKind).substr(1), &PlacedKind::name);
        if (found != kinds.end()) return static_cast<std::uint32_t>(found - kinds.begin());
        std::vector<std::string> names(kinds.size());
        std::ranges::transform(kinds, names.begin(), &PlacedKind::name);
        refuseCell(kKind, "but the scene's kinds are: " + (kinds.empty() ? "none" : listOf(names)));
    }

    Rows& rows_;
    Field& field_;
    PlacedEdits* edits_;
    std::size_t width_;
    std::array<std::optional<std::size_t>, kColumnNames.size()> places_{};
    std::uint64_t count_ = 0;
};

std::string cellOf(const std::string& name) {
    std::string cell = "\"";
    if (name.find_first_of("=+-@\t\r") == 0) cell += kTextMark;
    for (const char letter : name) cell.append(letter == '"' ? 2 : 1, letter);
    return cell + '"';
}

}  // namespace

std::string placedEditsText(const PlacedEdits& edits, std::span<const PlacedKind> kinds) {
    std::string text = std::string(kMark) + "," + std::string(kFormat) + "\n";
    using Row = std::array<std::string, kColumnNames.size()>;
    const auto write = [&](const auto& row) {
        for (const auto& cell : row) text.append(cell).push_back(&cell == &row.back() ? '\n' : ',');
    };
    write(kColumnNames);
    const auto idOf = [](const Placed& plant) { return textOf(static_cast<std::uint64_t>(plant.id)); };
    for (const Placed& plant : edits.erased) {
        Row row{idOf(plant)};
        row[kX] = textOf(plant.position.x);
        row[kZ] = textOf(plant.position.z);
        row[kErased] = "1";
        write(row);
    }
    for (const Placed& p : edits.added) {
        write(Row{idOf(p), cellOf(kinds[p.kind].name), textOf(p.variant), textOf(p.position.x), textOf(p.position.y),
                  textOf(p.position.z), textOf(p.yaw), textOf(p.scale), textOf(p.up.x), textOf(p.up.y), textOf(p.up.z),
                  textOf(p.tint.r), textOf(p.tint.g), textOf(p.tint.b)});
    }
    return text;
}

void readPlacedFile(const std::filesystem::path& file, Field& field, PlacedEdits* edits) {
    readFile(file, [&](std::istream& stream) {
        checkFileSize(file, 1024, "placed plants");
        Rows rows(stream);
        rows.readMark();
        if (!rows.next()) refuse("it has no header");
        try {
            for (PlacedReader reader(rows, field, edits); rows.next();) reader.readRow();
        } catch (const Error& error) {
            refuse("line " + std::to_string(rows.line) + ": " + error.what());
        }
    });
}

}  // namespace sward
