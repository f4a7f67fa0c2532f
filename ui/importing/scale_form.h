#pragma once

#include "core/formats/import/conversion.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QPushButton;

namespace throng::ui {

/// The fields that size and place a plan: its unit and scale, the thickness of lines, and a map's origin.
class ScaleForm : public QWidget {
    Q_OBJECT

public:
    ScaleForm();

    void fill(const Plan& plan, const PlanChoices& choices);

    /// Sets all but the roles. Returns what is wrong with a field, or else nothing.
    QString readInto(PlanChoices& choices) const;

    /// Asks how many metres this length of the drawing is.
    void askAbout(double drawnLength);

signals:
    void changed();
    void measuringChanged(bool isMeasuring);

private:
    void takeDistance();

    QComboBox* _unit;
    QLineEdit* _scale;
    QPushButton* _measure;
    QLineEdit* _distance;
    QLineEdit* _thickness;
    QLineEdit* _origin;
    double _drawnLength = 0;
    bool _isUsersChoice = false;
};

} // namespace throng::ui
