import pytest

from simkit.rftg import score_tableau
from tests.conformance.reference import SETS, records


@pytest.mark.parametrize("card_set", SETS)
def test_tableaus_score_as_they_did_for_the_people_who_played_them(card_set):
    tableaus = [row for row in records("human/tableaus.jsonl.gz") if row["set"] == card_set]
    if not tableaus:
        pytest.skip(f"no {card_set} tableaus among the records")
    wrong = [
        (row, score)
        for row in tableaus
        if (score := score_tableau(row["cards"], chips=row["chips"], set=card_set, edition=1))
        != row["points"]
    ]
    assert not wrong, f"{len(wrong)} of {len(tableaus)} differ, such as {wrong[:3]}"
