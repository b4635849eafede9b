"""Other tools' assistants. Each format is a module with `NAME`, `recognises(path)` and `read(path, language)`."""

from slu_data.importers import home_assistant, rasa, rhasspy, snips, spreadsheet

FORMATS = (home_assistant, rasa, snips, rhasspy, spreadsheet)
