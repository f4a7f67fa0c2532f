#pragma once

#include "ui/properties/form.h"

#include <QCoreApplication>
#include <QTimer>
#include <QWidget>

class QScrollArea;

namespace throng::ui {

class ActorPicker;

/// The one Properties window. It edits all that is selected, or the scene when nothing is.
class PropertiesPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::PropertiesPanel)

public:
    explicit PropertiesPanel(Document& document);

    /// Puts the keyboard in the first field.
    void enter();

    QSize sizeHint() const override { return {310, 560}; }

private:
    void follow();
    void rebuild();

    Document& _document;
    ActorPicker* _selector;
    QScrollArea* _scroller;
    Form* _form = nullptr;
    std::vector<ActorId> _selection;
    FormState _state;
    QTimer _following; ///< Deferred, because a field must not be deleted while it acts.
};

} // namespace throng::ui
