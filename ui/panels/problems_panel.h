#pragma once

#include "core/scene/problem.h"

#include <QCoreApplication>
#include <QListWidget>

namespace throng::ui {

/// Lists the scene's problems. A click or Enter goes to one.
class ProblemsPanel : public QListWidget {
    Q_DECLARE_TR_FUNCTIONS(throng::ui::ProblemsPanel)

public:
    explicit ProblemsPanel(std::function<void(const Problem&)> goTo);

    void setProblems(const std::vector<Problem>& problems);

    /// Goes to the problem after the current one.
    void goToNext();

    QSize sizeHint() const override { return {220, 150}; }

private:
    void goTo(const QListWidgetItem* item) const;

    std::function<void(const Problem&)> _goTo;
    std::vector<Problem> _problems;
};

} // namespace throng::ui
