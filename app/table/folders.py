"""Where the page's files are kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder(name: str) -> Path:
    return Path(os.environ.get("PAIJU_DATA_DIR") or user_data_path("paiju", appauthor=False), name)
