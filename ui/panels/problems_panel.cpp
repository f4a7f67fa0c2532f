#include "ui/panels/problems_panel.h"

#include "core/scene/crowd_members.h"
#include "ui/document/text.h"
#include "ui/widgets/widgets.h"

#include <map>

namespace throng::ui {
namespace {

constexpr std::size_t mostListed = 200;

} // namespace

ProblemsPanel::ProblemsPanel(std::function<void(const Problem&)> goTo) : _goTo(std::move(goTo)) {
    setAccessibleName(tr("Problems"));
    setFrameShape(NoFrame);
    setWordWrap(true);
    setTextElideMode(Qt::ElideNone);
    setResizeMode(Adjust);
    setAlternatingRowColors(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListWidget::itemClicked, this, &ProblemsPanel::goTo);
    connect(this, &QListWidget::itemActivated, this, &ProblemsPanel::goTo);
    setProblems({});
}

void ProblemsPanel::setProblems(const std::vector<Problem>& problems) {
    // The members of a crowd mostly share a problem, and one line stands for them all.
    const auto groupOf = [](const Problem& problem) {
        return std::pair(crowdOf(problem.actor), problem.kind);
    };
    std::map<std::pair<ActorId, Problem::Kind>, int> groupSizes;
    std::size_t unlisted = 0;
    _problems.clear();
    for (const Problem& problem : problems) {
        if (crowdOf(problem.actor) != 0 && ++groupSizes[groupOf(problem)] > 1)
            continue;
        if (_problems.size() < mostListed)
            _problems.push_back(problem);
        else
            ++unlisted;
    }
    clear();
    for (const Problem& problem : _problems) {
        const int others = groupSizes[groupOf(problem)] - 1;
        const QString message = toQt(problem.message);
        addItem(new QListWidgetItem(
            iconNamed("problem"),
            others > 0 ? tr("%1 (and %2 more of that crowd)").arg(message, QString::number(others))
                       : message));
    }
    if (problems.empty() || unlisted > 0) {
        addItem(problems.empty() ? tr("No problems.") : tr("And %1 more.").arg(unlisted));
        item(count() - 1)->setFlags(Qt::NoItemFlags);
    }
}

void ProblemsPanel::goToNext() {
    if (_problems.empty())
        return;
    setCurrentRow((currentRow() + 1) % static_cast<int>(_problems.size()));
    goTo(currentItem());
}

void ProblemsPanel::goTo(const QListWidgetItem* item) const {
    if (const auto index = static_cast<std::size_t>(row(item)); index < _problems.size())
        _goTo(_problems[index]);
}

} // namespace throng::ui
