"""Writing a file without ever leaving half of one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from slu_sdk.errors import SluError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a draft's path. The draft replaces `path` only if the block ends without an error."""
    target = path.resolve()  # write through a link rather than over it
    draft = target.with_name(f".{target.name}.{os.getpid()}.draft")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise SluError(f"{path}: cannot be written: {error.strerror or error}.") from error
    finally:
        if draft.exists():
            draft.unlink()


def check_writable(path: Path) -> None:
    """Fail before long work rather than after it."""
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if path.is_dir():
        raise SluError(f"{path}: is a folder. Name a file.")
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise SluError(f"{path}: cannot be written, since {folder} is not a folder that you may write to.")
