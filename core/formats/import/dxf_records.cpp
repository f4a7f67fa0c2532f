#include "core/formats/import/dxf_records.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace throng {
namespace {

constexpr int commentCode = 999;

int wholeNumber(std::string_view value) {
    return static_cast<int>(std::clamp(dxfNumber(value).value_or(0), -1e9, 1e9));
}

class RecordReader {
public:
    explicit RecordReader(const ImportFile& file) : _file(file), _rest(file.text), _ahead(nextGroup()) {}

    /// Nothing at the end of the text.
    std::optional<DxfRecord> next() {
        if (!_ahead)
            return {};
        DxfRecord record{_ahead->value};
        if (record.type == "EOF")
            return {};
        while ((_ahead = nextGroup()) && _ahead->code != 0)
            if (_ahead->code != commentCode)
                record.groups.push_back(*_ahead);
        return record;
    }

private:
    std::string_view nextLine() {
        const std::string_view line = _rest.substr(0, _rest.find_first_of("\r\n"));
        _rest.remove_prefix(line.size());
        _rest.remove_prefix(std::min<std::size_t>(_rest.starts_with("\r\n") ? 2 : 1, _rest.size()));
        return withoutMargins(line);
    }

    std::optional<DxfGroup> nextGroup() {
        std::string_view line;
        while (line.empty() && !_rest.empty())
            line = nextLine();
        if (line.empty())
            return {};
        int code = 0;
        if (std::from_chars(line.data(), line.data() + line.size(), code).ptr != line.data() + line.size())
            _file.failAt(line.data() - _file.text.data(),
                         "this is no DXF, or is damaged: expected a group code, not " + excerpt(line));
        return DxfGroup{code, nextLine()};
    }

    const ImportFile& _file;
    std::string_view _rest;
    std::optional<DxfGroup> _ahead;
};

void addEntity(std::vector<DxfRecord>& entities, DxfRecord record) {
    if (record.type == "VERTEX" && !entities.empty())
        entities.back().vertices.push_back(std::move(record));
    else if (record.type != "SEQEND")
        entities.push_back(std::move(record));
}

int unitCodeIn(const DxfRecord& header) {
    const auto name = std::ranges::find(header.groups, "$INSUNITS", &DxfGroup::value);
    return header.groups.end() - name >= 2 ? wholeNumber(name[1].value) : 0;
}

} // namespace

std::string_view DxfRecord::text(int code) const {
    const auto found = std::ranges::find(groups, code, &DxfGroup::code);
    return found == groups.end() ? std::string_view() : found->value;
}

double DxfRecord::number(int code) const {
    return dxfNumber(text(code)).value_or(0);
}

bool DxfRecord::hasFlag(int flag) const {
    return (wholeNumber(text(70)) & flag) != 0;
}

DxfDocument parseDxf(const ImportFile& file) {
    DxfDocument document;
    RecordReader reader(file);
    std::string_view section;
    DxfBlock* block = nullptr;
    while (std::optional<DxfRecord> record = reader.next()) {
        if (record->type == "SECTION") {
            section = record->text(2);
            if (section == "HEADER")
                document.unitCode = unitCodeIn(*record);
        } else if (section == "ENTITIES") {
            if (record->type == "ENDSEC") // nothing that is drawn comes later
                return document;
            addEntity(document.entities, std::move(*record));
        } else if (section == "TABLES" && record->type == "LAYER") {
            document.layers.push_back(std::move(*record));
        } else if (section == "BLOCKS" && record->type == "BLOCK") {
            block = &(document.blocks[lowerCase(record->text(2))] = {*record});
        } else if (record->type == "ENDBLK" || record->type == "ENDSEC") {
            block = nullptr;
        } else if (block) {
            addEntity(block->entities, std::move(*record));
        }
    }
    if (section == "ENTITIES" || !withoutMargins(file.text).ends_with("EOF"))
        file.failAt(file.text.size() - 1, "the file is cut off before the end of the drawing");
    return document;
}

std::optional<double> dxfNumber(std::string_view value) {
    if (const auto number = plainNumber(value))
        return number;
    std::string withPoint(value);
    std::ranges::replace(withPoint, ',', '.');
    return plainNumber(withPoint);
}

} // namespace throng
