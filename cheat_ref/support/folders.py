"""Where the ledger and personal house rules live."""

import os
from pathlib import Path


def default_ledger() -> Path:
    if chosen := os.environ.get("CHEAT_REF_DB"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("cheat-ref", appauthor=False) / "ledger.db"


def personal_rules() -> Path:
    if chosen := os.environ.get("CHEAT_REF_RULES"):
        return Path(chosen).expanduser()
    from platformdirs import user_config_path

    return user_config_path("cheat-ref", appauthor=False) / "rules"


def presets() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    packaged = package / "house_rules"
    return packaged if packaged.is_dir() else package.parent / "house_rules"
