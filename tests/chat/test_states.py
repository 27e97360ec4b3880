from chat.states import ENDED, Status, may_move


def test_the_legal_moves():
    assert {(old, new) for old in Status for new in Status if may_move(old, new)} == {
        ("accepted", "running"),
        ("accepted", "cancelled"),
        ("accepted", "failed"),
        *(("running", ending) for ending in ENDED),
    }
