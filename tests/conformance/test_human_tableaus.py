from collections import Counter

from simkit.rftg import score_tableau
from tests.conformance.reference import records


def test_tableaus_score_as_they_did_for_the_people_who_played_them():
    tableaus = records("human/tableaus.jsonl.gz")
    print(f"tableaus: {dict(Counter(row['set'] for row in tableaus))}")
    assert tableaus
    wrong = [
        (row, score)
        for row in tableaus
        if (score := score_tableau(row["cards"], chips=row["chips"], set=row["set"], edition=1))
        != row["points"]
    ]
    assert not wrong, f"{len(wrong)} of {len(tableaus)} differ, such as {wrong[:3]}"
