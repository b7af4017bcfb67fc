import pytest

from hardfall_rules import Sheet
from hardfall_server.cli.sheet_file import read_sheet
from hardfall_server.errors import HardfallError

JSON = '{\n "wounds": 20,\n "climb_ranks": 4.5,\n "prone": true\n}\n'
TOML = "# Zoë\nwounds = 20\nclimb_ranks = 4.5\nprone = true\n"
SHEET = Sheet(wounds=20, climb_ranks=4.5, prone=True)


@pytest.mark.parametrize(
    ("name", "text"), [("a.json", JSON), ("a.toml", TOML), ("a.json.txt", JSON), ("a", TOML)]
)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_sheet_reads_the_same_however_it_was_saved(tmp_path, name, text, encoding, newline):
    (tmp_path / name).write_text(text, encoding=encoding, newline=newline)
    assert read_sheet(tmp_path / name) == SHEET


@pytest.mark.parametrize("twenty", ["20.0", '"20"'])
def test_a_whole_number_may_be_written_as_a_spreadsheet_does(tmp_path, twenty):
    (tmp_path / "a.json").write_text(JSON.replace("20", twenty), encoding="utf-8")
    assert read_sheet(tmp_path / "a.json") == SHEET


BAD_FILES = [
    ("a.json", b" \n", "is empty"),
    ("a.json", b'{"wounds": 3,\n oops}', "not valid JSON.*line 2"),
    ("a.json", b"[]", "not a sheet"),
    ("a.json", b"[" * 50_000, "not valid JSON"),
    ("a.json", b'{"wounds": 3, "wounds": 4}', "`wounds` is given more than once"),
    ("a.json", b'{"wonds": 3}', "unknown field `wonds`"),
    ("a.json", b'{"wounds": 3.5}', r"\$\.wounds"),
    ("a.json", b'{"fall_ft": NaN}', r"\$\.fall_ft"),
    ("a.json", rb'{"fall_check": "\ud83d"}', "not a sheet.*surrogates"),
    ("a.json", JSON.encode("utf-16"), "not UTF-8"),
    ("a.toml", b"wounds: 3", "not valid TOML.*line 1"),
    ("a.toml", b"#" * 100_001, "too long"),
]


@pytest.mark.parametrize(("name", "content", "cause"), BAD_FILES, ids=[b[2] for b in BAD_FILES])
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(HardfallError, match=f"{name}.*{cause}"):
        read_sheet(tmp_path / name)
