"""Programs and pickles may name a module that stands in a folder, such as `got.stored.recheck`, as `got.recheck`."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_FOLDERS = {
    "calling": ("method", "stage", "tool"),
    "routing": ("reading", "routes", "session", "translation"),
    "dialogue": ("consulting", "prompts", "replies", "subject"),
    "stored": ("recheck", "saved"),
    "extending": ("grading", "oracle", "plugins", "registry", "stepwise"),
}
HOMES = {f"got.{name}": f"got.{folder}.{name}" for folder, names in _FOLDERS.items() for name in names}


class _OldNames:
    """Both names give the same module, and it is imported only when it is asked for.

    This is a finder and a loader. It does not say so by its bases, because `importlib.abc` is slow to import.
    """

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in HOMES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(HOMES[module.__name__])


def keep_old_names() -> None:
    sys.meta_path.append(_OldNames())
