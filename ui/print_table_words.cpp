#include "ui/translation/table_words.h"

#include <iostream>

int main() {
    std::cout << throng::ui::tableWordsAsSource();
}
