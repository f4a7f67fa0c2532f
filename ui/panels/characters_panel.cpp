#include "ui/panels/characters_panel.h"

#include "core/scene/clip_states.h"
#include "core/scene/limits.h"
#include "ui/document/character_shelf.h"
#include "ui/document/characters.h"
#include "ui/document/document.h"
#include "ui/document/text.h"
#include "ui/panels/character_preview.h"
#include "ui/properties/form.h"
#include "ui/widgets/widgets.h"

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QScrollArea>
#include <QScrollBar>
#include <QTabBar>

namespace throng::ui {
namespace {

enum CharacterPage : std::uint8_t { ClipsPage, TintsPage, BonesPage };

QComboBox* narrowChoice(const char* name, const QString& label) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(label);
    box->setFocusPolicy(Qt::TabFocus);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(5);
    return box;
}

QWidget* commandIcon(const char* name, const char* icon, const QString& tip,
                     const std::function<void()>& act) {
    QWidget* button = iconButton(icon, tip, act);
    button->setObjectName(name);
    return button;
}

} // namespace

CharactersPanel::CharactersPanel(Document& document, CharacterShelf& shelf, ChooseFile chooseFile)
    : _document(document), _shelf(shelf), _chooseFile(std::move(chooseFile)),
      _list(narrowChoice("characterList", tr("Character"))),
      _state(narrowChoice("previewState", tr("Motion"))), _preview(new CharacterPreview), _pages(new QTabBar),
      _scroller(new QScrollArea) {
    _pages->setObjectName("characterPages");
    _pages->setAccessibleName(tr("Parts of the character"));
    for (const QString& title : {tr("Clips"), tr("Tints"), tr("Bones")})
        _pages->addTab(title);
    _scroller->setWidgetResizable(true);
    _scroller->setFrameShape(QFrame::NoFrame);
    _scroller->setFocusPolicy(Qt::NoFocus);
    _scroller->setMinimumHeight(2 * fontMetrics().lineSpacing());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 4, 0, 0);
    column->setSpacing(3);
    column->addLayout(listRow());
    column->addWidget(_preview, 2);
    column->addLayout(previewRow());
    column->addWidget(_pages);
    column->addWidget(_scroller, 3);
    _needCharacter << _pages << _scroller;
    setMinimumWidth(290);

    const auto later = qOverload<>(&QTimer::start);
    _following.setSingleShot(true);
    connect(&_following, &QTimer::timeout, this, &CharactersPanel::follow);
    connect(&document, &Document::statusChanged, &_following, later);
    connect(&document, &Document::selectionChanged, &_following, later);
    connect(&document, &Document::replaced, this, [this] { _index = 0; });
    connect(&shelf, &CharacterShelf::readingsChanged, &_following, later);
    connect(_pages, &QTabBar::currentChanged, &_following, later);
    connect(_state, &QComboBox::activated, &_following, later);
    connect(_list, &QComboBox::activated, this, [this](int index) {
        _index = static_cast<std::size_t>(index);
        _following.start();
    });
}

QLayout* CharactersPanel::listRow() {
    _needCharacter << _list << commandIcon("removeCharacter", "remove", tr("Remove this character"), [this] {
        if (_index < _document.scene().characters.size())
            _document.apply(tr("Remove Character"), characterChanged(_document.scene(), _index, {}));
    });
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 0, 8, 0);
    row->addWidget(_list, 1);
    row->addWidget(textButton("addCharacter", tr("Add…"), [this] { addCharacter(); }));
    row->addWidget(_needCharacter.last());
    return row;
}

QLayout* CharactersPanel::previewRow() {
    for (std::size_t state = 0; state < clipStateWords.size(); ++state)
        _state->addItem(labelOf(static_cast<ClipState>(state)));
    QWidget* another =
        commandIcon("anotherPerson", "take", tr("Show another person, with other tints and clips"), [this] {
            ++_person;
            _following.start();
        });
    _caster = textButton("castSelection", tr("Cast Selection"), [this] {
        const std::string name = inHand().character().name;
        changeSelection(_document, tr("Cast"), [&](Actor& actor) { cast(actor, name); });
    });
    _caster->setToolTip(tr("Has this character play the selected people, crowds and sources."));
    _needCharacter << _state << another;
    auto* row = new QHBoxLayout;
    row->setContentsMargins(8, 0, 8, 0);
    row->addWidget(_state, 1);
    row->addWidget(another);
    row->addWidget(_caster);
    return row;
}

QString CharactersPanel::chooseRig(const QString& suggestion) const {
    return _chooseFile(tr("Choose a Character"), tr("Characters (*.glb *.gltf *.vrm *.fbx)"), suggestion);
}

void CharactersPanel::addCharacter() {
    if (_document.scene().characters.size() >= mostCharacters)
        return;
    if (const QString file = chooseRig({}); !file.isEmpty()) {
        _index = _document.scene().characters.size();
        _document.apply(tr("Add Character"), characterAdded(_document.scene(), file));
    }
}

void CharactersPanel::replaceFile() {
    const QString before = toQt(inHand().character().file);
    const QString file = chooseRig(before);
    if (file.isEmpty())
        return;
    inHand().change(tr("Change File"), [&](Character& character) {
        character.file = file.toStdString();
        // Clips that have not moved along with it stay where they are.
        const QDir folder = QFileInfo(file).dir();
        for (ClipChoice& clip : character.clips)
            if (const QString old = QFileInfo(before).dir().filePath(toQt(clip.file));
                !clip.file.empty() && !folder.exists(toQt(clip.file)) && QFileInfo::exists(old))
                clip.file = folder.relativeFilePath(old).toStdString();
    });
    _document.commit();
    _shelf.readAgain();
}

void CharactersPanel::addClipFromFile(ClipState state) {
    const QDir folder = QFileInfo(toQt(inHand().character().file)).dir();
    const QString file =
        _chooseFile(tr("Choose a Clip"), tr("Clips (*.bvh *.fbx *.glb *.gltf)"), folder.path() + '/');
    if (file.isEmpty())
        return;
    inHand().changeClips(tr("Add Clip"), state, [&](std::vector<ClipChoice>& clips) {
        clips.push_back({state, {}, folder.relativeFilePath(file).toStdString()});
    });
    _document.commit();
    _state->setCurrentIndex(static_cast<int>(state));
}

void CharactersPanel::goTo(const Problem& problem) {
    for (std::size_t index = 0; index < _document.scene().characters.size(); ++index) {
        const CharacterInHand hand{_document, _shelf, index};
        if (std::ranges::count(warningsOf(hand.character(), hand.reading()), problem.message) > 0)
            _index = index;
    }
    _following.start();
}

void CharactersPanel::showEvent(QShowEvent* /*event*/) {
    follow();
}

void CharactersPanel::follow() {
    if (!isVisible())
        return;
    QStringList names;
    for (const Character& character : _document.scene().characters)
        names.append(toQt(character.name));
    _index = std::min<std::size_t>(_index, std::max<qsizetype>(names.size() - 1, 0));
    if (_list->property("names") != names) {
        _list->setProperty("names", names);
        _list->clear();
        _list->addItems(names);
    }
    _list->setCurrentIndex(static_cast<int>(_index));
    for (QWidget* widget : _needCharacter)
        widget->setEnabled(!names.empty());
    _caster->setEnabled(!names.empty() && anySelected(_document, [](const Actor& actor) {
        return actor.as<Agent>() || charactersOf(actor);
    }));
    followPreview();

    // Typing may change the rows, but the field has to outlast the typing.
    const auto* typed = qobject_cast<QLineEdit*>(focusWidget());
    if (!_form || (!(typed && typed->isModified()) && _form->isStale()))
        rebuild();
    else
        _form->refresh();
}

void CharactersPanel::followPreview() {
    const CharacterInHand hand = inHand();
    const CharacterReading& reading = hand.reading();
    _preview->setShowsBones(_pages->currentIndex() == BonesPage);
    if (!reading.loaded) {
        _shown.reset();
        _preview->say(
            _document.scene().characters.empty()
                ? tr("Add a rigged figure in glTF, GLB, VRM or FBX, and cast it to play people in 3-D.")
            : reading.fault.empty() ? tr("Reading…")
                                    : tr("The built-in figure stands in, as %1.").arg(toQt(reading.fault)));
        return;
    }
    const Shown now{reading.loaded, hand.character().tints, _state->currentIndex(), _person};
    if (std::exchange(_shown, now) == now)
        return;
    const animation::Role role = animation::builtInRole(
        {.name = std::to_string(_person), .colour = {}, .radius = 0.2, .kind = std::string(plainKind)}, 0);
    _preview->play(playedBy(role, hand.character(), reading.loaded), static_cast<ClipState>(now.state));
}

void CharactersPanel::rebuild() {
    // Someone who works by keyboard keeps their place, as far as the new form has it.
    const QWidget* focused = QApplication::focusWidget();
    const QString place = _form && _form->isAncestorOf(focused) ? focused->objectName() : QString();
    const int scrolled = _scroller->verticalScrollBar()->value();
    _form = new Form(_document);
    const auto [index, page, exists] = _form->watch([this] {
        return std::tuple(_index, _pages->currentIndex(), _index < _document.scene().characters.size());
    });
    if (const CharacterInHand hand{_document, _shelf, index}; exists) {
        addNameOf(*_form, hand);
        addFileRow(hand);
        if (page == ClipsPage) // the form may be gone before the dialog is
            addClipsOf(*_form, hand, [this](ClipState state) {
                QTimer::singleShot(0, this, [this, state] { addClipFromFile(state); });
            });
        else if (page == TintsPage)
            addTintsOf(*_form, hand);
        else
            addBonesOf(*_form, hand);
    }
    _scroller->setWidget(_form);
    _scroller->verticalScrollBar()->setValue(scrolled);
    if (auto* same = place.isEmpty() ? nullptr : _form->findChild<QWidget*>(place))
        same->setFocus();
}

void CharactersPanel::addFileRow(const CharacterInHand& hand) {
    const QString file = toQt(_form->watch([hand] { return hand.character().file; }));
    QWidget* chooser =
        textButton("characterFile",
                   plainMenuText(fontMetrics().elidedText(QFileInfo(file).fileName(), Qt::ElideMiddle, 140)),
                   [this] { QTimer::singleShot(0, this, &CharactersPanel::replaceFile); });
    chooser->setToolTip(plainTip(file));
    chooser->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    _form->addRow(tr("File"), {chooser, commandIcon("readAgain", "reset", tr("Read the files again"),
                                                    [this] { _shelf.readAgain(); })});
    const auto faults = _form->watch(
        [hand] { return hand.reading().loaded ? warningsOf(hand.character(), hand.reading()).size() : 0; });
    if (faults > 0)
        _form->addNote(tr("Something of it is left out. Problems says what, and why."));
}

} // namespace throng::ui
