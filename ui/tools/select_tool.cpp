#include "ui/document/actor_kinds.h"
#include "ui/document/markers.h"
#include "ui/document/text.h"
#include "ui/timeline/run.h"
#include "ui/tools/handles.h"
#include "ui/tools/tools.h"

namespace throng::ui {
namespace {

class SelectTool : public Tool {
public:
    using Tool::Tool;

    bool opensProperties(const Pointer& pointer) const override {
        return !pointer.shift() && !(_handle && _handle->role == Handle::Role::Switch);
    }

    Qt::CursorShape cursor() const override {
        const auto handle = handleAt(_stage, pointer().pixel);
        return handle ? cursorFor(*handle) : Qt::ArrowCursor;
    }

protected:
    Drag dragFrom(const Pointer& start) override {
        _handle = handleAt(_stage, start.pixel);
        if (_handle)
            return dragOf(*_handle, start, _stage, _options);
        _picked = _stage.pick(start.place, Stage::Pick::Unlocked);
        _pressedActor = ownerOf(_picked);
        _wasSelected = document().isSelected(_pressedActor);
        // With Shift a rubber band can start anywhere but on a person, so also within a region.
        if (start.shift() && !_wasSelected && !_stage.poseOf(_picked))
            return rubberBand(start);
        if (!_wasSelected)
            selectPressed(start.shift());
        return _pressedActor == 0 ? rubberBand(start)
                                  : movingSelection(_pressedActor, start, _stage, _options);
    }

    void click(const Pointer& pointer) override {
        if (_handle && _handle->role == Handle::Role::Switch)
            document().apply(Text::tr("Open or Shut"), doorsSwitched({*document().find(_handle->actor)},
                                                                     timeOf(stepAt(_stage.frame().time))));
        if (_handle)
            return;
        if (_wasSelected && _picked != _pressedActor &&
            (pointer.shift() ? !document().singledOut().empty() : document().selection().size() == 1)) {
            singleOutPicked(pointer.shift());
        } else if (_wasSelected && pointer.shift()) {
            std::vector<ActorId> selection = document().selection();
            std::erase(selection, _pressedActor);
            document().select(selection);
        } else {
            selectPressed(pointer.shift());
        }
    }

    Sketch hover(const Pointer& pointer) const override {
        if (const auto handle = handleAt(_stage, pointer.pixel))
            return {.label =
                        isMarked(*handle) ? removalWordsFor(*handle).hint : hintFor(*handle, document())};
        const Actor* actor = document().find(ownerOf(_stage.pick(pointer.place, Stage::Pick::Unlocked)));
        if (!actor || document().isSelected(actor->id) || actor->as<Area>() || actor->as<Underlay>() ||
            (mixOf(*actor) && !document().isInHand(*actor)))
            return {};
        Actor ghost = *actor;
        if (auto* camera = ghost.as<Camera>())
            *camera = {_stage.viewpointOf(*actor)};
        if (auto* agent = ghost.as<Agent>(); agent && !pathOf(ghost)) {
            agent->position = _stage.placeOf(ghost.id).value_or(agent->position);
            agent->radius += 3 / _stage.framing.scale;
        }
        return {.ghosts = {ghost}};
    }

    void paintStanding(QPainter& painter) const override {
        const auto hovered = handleAt(_stage, pointer().pixel);
        for (const Handle& handle : handlesOn(_stage))
            drawHandle(painter, handle, isMarked(handle));
        if (hovered)
            drawHandle(painter, *hovered, true);
    }

    bool wantsKey(int key) const override {
        return (key == Qt::Key_Delete || key == Qt::Key_Backspace) && hasMarkedCorner();
    }

    void takeKey(int /*key*/) override {
        if (const auto actor = withoutCorner(*document().find(_handle->actor), *_handle)) {
            document().apply(removalWordsFor(*std::exchange(_handle, {})).step, putting({*actor}));
        }
    }

    bool forget() override {
        const bool hadCorner = hasMarkedCorner();
        _handle.reset();
        return hadCorner;
    }

private:
    struct RemovalWords {
        QString hint;
        QString step;
    };

    RemovalWords removalWordsFor(const Handle& handle) const {
        const Actor& actor = *document().find(handle.actor);
        if (actor.as<Link>())
            return {Text::tr("Delete removes this landing"), Text::tr("Delete Landing")};
        if (handle.role != Handle::Role::Place)
            return {Text::tr("Delete removes this corner"), Text::tr("Delete Corner")};
        if (actor.as<Area>())
            return {Text::tr("Delete removes this spot height"), Text::tr("Delete Spot Height")};
        return {Text::tr("Delete removes this place"), Text::tr("Delete Place")};
    }

    void selectPressed(bool adds) const {
        std::vector<ActorId> selection = adds ? document().selection() : std::vector<ActorId>();
        selection.push_back(_pressedActor);
        document().select(selection);
    }

    void singleOutPicked(bool adds) const {
        std::vector<ActorId> members = document().singledOut();
        if (!adds)
            members = members == std::vector{_picked} ? std::vector<ActorId>() : std::vector{_picked};
        else if (std::erase(members, _picked) == 0)
            members.push_back(_picked);
        members.insert(members.begin(), document().selection().begin(), document().selection().end());
        document().select(members);
    }

    Drag rubberBand(const Pointer& start) const {
        return [this, start](const Pointer& pointer) {
            const Box box = boundsOf(std::array{start.place, pointer.place});
            return Proposal{.sketch = {.ghosts = {{0, {}, Area{rectangle(box)}}}}, .finish = [this, box] {
                                std::vector<ActorId> selection = document().selection();
                                for (const ActorId id : _stage.within(box))
                                    selection.push_back(id);
                                document().select(selection);
                            }};
        };
    }

    /// A corner that has since been dragged, or moved by undo, is no longer marked.
    bool isMarked(const Handle& handle) const {
        return _handle && (_handle->role == Handle::Role::Corner || _handle->role == Handle::Role::Place) &&
               handle.role == _handle->role && handle.actor == _handle->actor &&
               handle.ring == _handle->ring && handle.corner == _handle->corner &&
               handle.pixel == _handle->pixel;
    }

    bool hasMarkedCorner() const {
        const std::vector<Handle> handles = handlesOn(_stage);
        return std::any_of(handles.begin(), handles.end(),
                           [&](const Handle& handle) { return isMarked(handle); });
    }

    std::optional<Handle> _handle; ///< The last that was pressed. Delete removes a corner or a place.
    ActorId _picked = 0;
    ActorId _pressedActor = 0; ///< The same, or the crowd of a member.
    bool _wasSelected = false;
};

} // namespace

std::unique_ptr<Tool> selectTool(Stage& stage, const ToolOptions& options) {
    return std::make_unique<SelectTool>(stage, options);
}

} // namespace throng::ui
