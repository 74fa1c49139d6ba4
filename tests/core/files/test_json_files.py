import pytest

from simkit.core.errors import InputError
from simkit.core.files.json_files import read_position


def test_json_pasted_with_its_code_fence_is_read(tmp_path):
    (tmp_path / "position.json").write_text('```json\n{"round": 4}\n```\n')
    assert read_position(tmp_path / "position.json", dict) == {"round": 4}


def test_a_whole_number_with_a_point_keeps_every_digit():
    assert read_position('{"key": 2697553276395720353.0}', dict) == {"key": 2697553276395720353}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "there is nothing in it"),
        ('// Round four\n{"round": 4}', "JSON has no comments"),
        ("{\u201cround\u201d: 4}", "use straight double quotes"),
        ('{"round": 4,\n}', "comma"),
        ('{"supply": ["Drop Ships", ]}', "comma"),
    ],
)
def test_a_slip_in_json_is_named_with_its_cause(tmp_path, text, cause):
    (tmp_path / "position.json").write_text(text, "utf-8")
    with pytest.raises(InputError, match=rf"position.json: line \d, column \d+: .*{cause}"):
        read_position(tmp_path / "position.json", dict)
