#include "ui/panels/problems_panel.h"

#include "ui/document/text.h"
#include "ui/window/theme.h"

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
    setSpacing(2);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(this, &QListWidget::itemClicked, this, &ProblemsPanel::goTo);
    connect(this, &QListWidget::itemActivated, this, &ProblemsPanel::goTo);
    setProblems({});
}

void ProblemsPanel::setProblems(const std::vector<Problem>& problems) {
    _problems.assign(problems.begin(),
                     problems.begin() + static_cast<std::ptrdiff_t>(std::min(problems.size(), mostListed)));
    clear();
    for (const Problem& problem : _problems)
        addItem(new QListWidgetItem(iconNamed("problem"), toQt(problem.message)));
    if (problems.empty() || problems.size() > mostListed) {
        addItem(problems.empty() ? tr("No problems.") : tr("And %1 more.").arg(problems.size() - mostListed));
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
