from functools import cache
from pathlib import Path
from typing import Any

import yaml


@cache
def read_data(name: str) -> Any:
    return yaml.safe_load((Path(__file__).parent / "data" / f"{name}.yaml").read_bytes())
