import json
import re
from pathlib import Path

import pytest

from hardfall_protocol.schema import generated_files, json_schema

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("path", generated_files(), ids=str)
def test_the_generated_files_are_up_to_date(path):
    text = (ROOT / path).read_text(encoding="utf-8")
    assert text == generated_files()[path], "Run `python -m hardfall_protocol.schema`."


def test_every_reference_in_the_schema_leads_somewhere():
    schema = json_schema()
    referred = set(re.findall(r'"#/\$defs/(\w+)"', json.dumps(schema)))
    assert referred == schema["$defs"].keys() - {"Event"}
