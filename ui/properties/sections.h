#pragma once

// The parts of which Properties is put together. All but the last three are about the selection.

namespace throng::ui {

class Form;
struct FormState;

/// Name, colour, and what matters most for each kind of actor.
void addEssentials(Form& form);

/// The rest of the property table as far as all selected actors share it, and the size of shapes.
void addPlainProperties(Form& form);

/// Each of these adds nothing unless all selected actors have such a thing.
void addGoalStack(Form& form, FormState& state);
void addKnownPeople(Form& form);
void addMix(Form& form);
void addCasting(Form& form);
void addQueue(Form& form);
void addPlaces(Form& form);
void addSwitches(Form& form);
void addPinning(Form& form);
void addLevelChoice(Form& form);
void addLink(Form& form);
void addStops(Form& form);
void addSpotHeights(Form& form);
void addCamera(Form& form, FormState& state);

/// The profile of the selected creatures, if they are of one kind and no ordinary people.
void addBehaviour(Form& form);

/// The controller's four constants, and all other settings.
void addConstants(Form& form);
void addSettings(Form& form, FormState& state);

/// Any profile, and the making of new ones.
void addProfiles(Form& form, FormState& state);

} // namespace throng::ui
