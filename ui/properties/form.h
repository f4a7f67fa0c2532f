#pragma once

#include "ui/properties/field.h"

#include <QWidget>

#include <list>
#include <set>

class QFormLayout;
class QLabel;

namespace throng::ui {

/// What the user has chosen to see. It outlasts the forms that show it.
struct FormState {
    std::optional<std::size_t> profile; ///< Among the scene's `profileNames`.
    std::set<std::size_t> unfolded;     ///< The stack entries or camera keys that show all their rows.
    std::set<std::string> turnedFolds;  ///< Those that are not as the scene would have them.
    std::function<void()> changed = {};
};

/// Rows of fields. It says why an entry is refused just below the row that it was typed in.
class Form : public QWidget {
public:
    explicit Form(Document& document);

    Document& document() const { return _document; }

    void addHeading(const QString& title, const QString& help = {});

    /// A heading that folds away the rows under it. Returns whether those are to be added.
    bool addFold(const char* name, const QString& title, const QString& help, FormState& state,
                 bool isUsuallyOpen);

    void addNote(const QString& text);

    /// Widgets side by side, after a label unless that is empty.
    void addRow(const QString& label, const std::vector<QWidget*>& widgets);

    /// A row with the binding's own label.
    void add(const Binding& binding);

    /// The same for a time, which can also be typed as a frame.
    void addTime(const Binding& binding, const QString& label = {}, QWidget* button = nullptr);

    /// A field that this form refreshes, to be put in a row.
    QWidget* field(const Binding& binding);

    void refresh();

    /// Returns what `read` does now. Once that is something else, the form has the wrong rows.
    /// Each is read only while those before it are as they were.
    template <class Read>
    auto watch(const Read& read) {
        auto value = read();
        _changes.push_back([read, value] { return read() != value; });
        return value;
    }

    bool isStale() const;

private:
    void showFault(QWidget* field, const QString& fault);

    Document& _document;
    QFormLayout* _rows;
    QLabel* _fault = nullptr;
    std::vector<std::function<void()>> _refreshers;
    std::vector<std::function<bool()>> _changes;
    std::list<std::string> _keys; ///< That its fields refer to.
};

/// A button for one of the window's commands, named as that is.
QWidget* commandButton(const Form& form, const char* command, const QString& text);

} // namespace throng::ui
