"""Other tools' assistants. Each format is a module with `NAME`, `recognises(path)` and `read(path, language)`."""

from types import ModuleType

FORMATS: tuple[ModuleType, ...] = ()
