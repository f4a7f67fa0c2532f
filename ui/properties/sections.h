#pragma once

// The parts of which Properties is put together. All but the last two are about the selection.

#include <string_view>

namespace throng::ui {

class Form;

/// Name, colour, and a person's speed or a crowd's count.
void addEssentials(Form& form);

/// The rest of the property table as far as all selected actors share it, and the size of shapes.
void addPlainProperties(Form& form);

/// Each of these adds nothing unless all selected actors have such a thing.
void addGoalStack(Form& form);
void addKnownPeople(Form& form);
void addMix(Form& form);

/// Either the controller's four constants, or all other settings.
enum class SettingsPart { Constants, Rest };
void addSettings(Form& form, SettingsPart part);

/// The user's own profiles.
void addProfiles(Form& form);

} // namespace throng::ui
