#pragma once

#include "ui/properties/field.h"

#include <QWidget>

class QFormLayout;
class QLabel;

namespace throng::ui {

/// Rows of fields. It says why an entry is refused just below the row that it was typed in.
class Form : public QWidget {
public:
    explicit Form(Document& document);

    Document& document() const { return _document; }

    void addHeading(const QString& title, const QString& help = {});
    void addNote(const QString& text);

    /// Widgets side by side, after a label unless that is empty.
    void addRow(const QString& label, const std::vector<QWidget*>& widgets);

    /// A row with the binding's own label.
    void add(const Binding& binding);

    /// A field that this form refreshes, to be put in a row.
    QWidget* field(const Binding& binding);

    void refresh();

private:
    void showFault(QWidget* field, const QString& fault);

    Document& _document;
    QFormLayout* _rows;
    QLabel* _fault = nullptr;
    std::vector<std::function<void()>> _refreshers;
};

/// A label that shows its text as it is.
QLabel* plainLabel(const QString& text = {});

/// A small button with an icon alone.
QWidget* iconButton(const char* icon, const QString& tip, const std::function<void()>& act);

} // namespace throng::ui
