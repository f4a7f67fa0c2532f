#pragma once

#include "core/sets/set_model.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QTreeWidget;

namespace throng::ui {

/// The choices for a set: its unit and axis, what people can manage, and the marks on its objects.
class SetForm : public QWidget {
    Q_OBJECT

public:
    explicit SetForm(Set set);

    const Set& set() const { return _set; }

    /// Lists its objects, and names its own unit and axis.
    void show(const SetModel& model);

    /// By their numbers in the model. -1 selects none.
    void select(int object);
    std::vector<int> selection() const;

signals:
    void changed();
    void selectionChanged();

private:
    QDoubleSpinBox* numberField(const char* key, double& value, double step);
    void mark(std::optional<ObjectRole> role);
    void showMarks();

    Set _set;
    QComboBox* _unit;
    QComboBox* _up;
    QTreeWidget* _objects;
};

} // namespace throng::ui
