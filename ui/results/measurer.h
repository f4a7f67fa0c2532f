#pragma once

#include "core/analysis/heat_map.h"

#include <QObject>
#include <QThreadPool>
#include <QTimer>

namespace throng::ui {

class Document;
class Player;

/// The measures of a take, ready to draw. They never change, so any thread may keep them.
struct Results {
    std::shared_ptr<const Scene> scene;
    Measures measures;

    // The rest is of one level.
    ActorId level = 0;
    std::shared_ptr<const std::vector<Polygon>> obstacles = {};

    // In the order of `heatKinds`.
    std::vector<HeatMap> maps = {};
    std::vector<double> topsOfScales = {};
};

/// The same results with the maps of another level, which are blank if the run did not have it.
/// 0 is the first. Null stays null.
std::shared_ptr<const Results> onLevel(std::shared_ptr<const Results> results, ActorId level);

/// The level in hand, or 0 if that is the first, which a run with no levels has too.
ActorId levelOfResults(const Document& document);

/// Measures the chosen range of the player's take on a thread of its own, and keeps up as the take grows.
/// The maps are those of the level in hand.
class Measurer : public QObject {
    Q_OBJECT

public:
    Measurer(Document& document, Player& player);
    ~Measurer() override;

    /// It rests while nobody looks at the results.
    void setActive(bool isActive);

    /// Null while nothing of the range is recorded. After an edit the old ones stand until there are new.
    const std::shared_ptr<const Results>& results() const { return _results; }

    /// Whether the results are of the whole range as it is recorded now.
    bool isUpToDate() const;

signals:
    /// The results, or whether they are up to date.
    void changed();

private:
    class Pass;

    std::pair<std::int64_t, std::int64_t> stepsOfRange() const;
    void startOver();
    void schedule();
    void work();
    void receive(const std::shared_ptr<Pass>& pass, std::shared_ptr<const Results> results, bool isLast);

    Document& _document;
    Player& _player;
    bool _isActive = false;
    bool _isBusy = false;
    std::pair<std::int64_t, std::int64_t> _range;
    std::shared_ptr<Pass> _pass;
    std::int64_t _askedUpTo = 0;
    std::shared_ptr<const Results> _results;
    QTimer _pause;
    QThreadPool _worker;
};

} // namespace throng::ui
