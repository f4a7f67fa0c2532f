#include "core/formats/tables/workbook.h"

#ifdef THRONG_HAS_XLSXWRITER

#include <QByteArray>
#include <QScopeGuard>
#include <xlsxwriter.h>

#include <algorithm>
#include <array>
#include <clocale>

namespace throng {
namespace {

/// The library closes a sheet's own work file only when it writes the workbook.
void discard(lxw_workbook* book) {
    for (lxw_worksheet* sheet = STAILQ_FIRST(book->worksheets); sheet != nullptr;
         sheet = STAILQ_NEXT(sheet, list_pointers))
        std::fclose(sheet->optimize_tmpfile);
    lxw_workbook_free(book);
}

/// The library escapes control characters, but not the other two that XML cannot hold.
std::string escaped(std::string_view text) {
    return QByteArray(text.data(), static_cast<qsizetype>(text.size()))
        .replace("\uFFFE", "_xFFFE_")
        .replace("\uFFFF", "_xFFFF_")
        .toStdString();
}

} // namespace

Workbook::Workbook(const std::filesystem::path& path) : _file(path), _book(nullptr, discard) {
    std::string folder = _file.path().parent_path().string();
    lxw_workbook_options options{};
    options.constant_memory = LXW_TRUE;
    options.tmpdir = folder.data();
    _book.reset(workbook_new_opt(_file.path().string().c_str(), &options));
    if (!_book)
        throw std::bad_alloc();
    // With no date given the library takes the clock's, and two exports of one take would differ.
    lxw_doc_properties properties{};
    properties.created = 1;
    call([&] { return workbook_set_properties(_book.get(), &properties); });
}

void Workbook::beginTable(std::string name, std::vector<std::string> headings) {
    _name = std::move(name);
    _headings = std::move(headings);
    _sheets = 0;
    addSheet();
}

void Workbook::addRow(std::span<const Cell> cells) {
    if (_rows == rowsInSheet)
        addSheet();
    write(cells);
}

void Workbook::commit() {
    call([&] { return workbook_close(_book.release()); });
    _file.commit();
}

void Workbook::addSheet() {
    const std::string name = ++_sheets == 1 ? _name : _name + ' ' + std::to_string(_sheets);
    call([&] {
        _sheet = workbook_add_worksheet(_book.get(), name.c_str());
        return _sheet != nullptr ? LXW_NO_ERROR : LXW_ERROR_CREATING_TMPFILE;
    });
    worksheet_freeze_panes(_sheet, 1, 0);
    _rows = 0;
    write(std::vector<Cell>(_headings.begin(), _headings.end()));
}

void Workbook::write(std::span<const Cell> cells) {
    call([&] {
        lxw_error status = LXW_NO_ERROR;
        for (std::size_t i = 0; i < cells.size() && status == LXW_NO_ERROR; ++i) {
            const auto column = static_cast<lxw_col_t>(i);
            if (const auto* text = std::get_if<std::string_view>(&cells[i]))
                status = worksheet_write_string(_sheet, _rows, column, escaped(*text).c_str(), nullptr);
            else if (const auto number = std::get<std::optional<double>>(cells[i]))
                status = worksheet_write_number(_sheet, _rows, column, *number, nullptr);
        }
        return status;
    });
    ++_rows;
}

void Workbook::call(const std::function<int()>& library) const {
#ifdef Q_OS_UNIX
    // It prints numbers in the thread's locale, which Qt sets only here.
    static const locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
    const QScopeGuard restore([usual = uselocale(plain)] { uselocale(usual); });
    constexpr std::array failures{ENOSPC, EDQUOT, EFBIG, EIO};
#else
    constexpr std::array failures{ENOSPC, EFBIG, EIO};
#endif
    errno = 0; // it does not look whether its work files took what it wrote
    const int status = library();
    if (const int cause = errno; std::ranges::count(failures, cause) > 0)
        _file.fail(std::generic_category().message(cause));
    if (status != LXW_NO_ERROR)
        _file.fail(lxw_strerror(static_cast<lxw_error>(status)));
}

} // namespace throng

#else

namespace throng {

Workbook::Workbook(const std::filesystem::path& path) : _file(path), _book(nullptr, nullptr) {
    _file.fail("this build of Throng has no libxlsxwriter, and so cannot write Excel files; export CSV");
}

// As no workbook can be made, nothing calls these.
void Workbook::beginTable(std::string, std::vector<std::string>) {}
void Workbook::addRow(std::span<const Cell>) {}
void Workbook::commit() {}

} // namespace throng

#endif
