import random

from ttc_lib.sleeping.packing import Row, Tokens, packed


def lessons_in(row):
    """Each token to be learned, after all that its place can see."""
    sees = row.sight(len(row.ids) + 3)
    return [(*(row.ids[at] for at in sees[place].nonzero()[0]), token) for place, token in row.targets]


def test_a_shared_start_takes_its_places_once_and_only_answers_are_learned():
    row = Row()
    assert row.add(Tokens([1, 2, 3, 4, 9], 3), 6) and row.add(Tokens([1, 2, 5, 6, 9], 4), 6)
    assert (row.ids, row.positions) == ([1, 2, 3, 4, 5, 6], [0, 1, 2, 3, 2, 3])
    assert lessons_in(row) == [(1, 2, 3, 4), (1, 2, 3, 4, 9), (1, 2, 5, 6, 9)]
    assert not row.add(Tokens([1, 2, 7, 9], 3), 6) and len(row.ids) == 6


def test_a_pass_teaches_every_lesson_once_in_full_rows_and_none_sees_another():
    chance = random.Random(1)
    lessons = [Tokens([0, 0, *chance.choices(range(4), k=chance.randint(3, 30))], 4) for _ in range(300)]
    lessons.append(Tokens([7] * 150, 149))
    rows = list(packed(lessons, 100, chance))
    wanted = [tuple(ids[: end + 1]) for ids, start in lessons for end in range(start, len(ids))]
    assert sorted(each for row in rows for each in lessons_in(row)) == sorted(wanted)
    assert [len(row.ids) for row in rows if len(row.ids) > 100] == [149]
    assert sum(len(row.ids) for row in rows) > 90 * len(rows)


def test_repeats_of_one_lesson_do_not_pile_up_in_one_row():
    rows = list(packed([Tokens([1, 2, 3, 4], 2)] * 500, 100, random.Random(1)))
    assert [len(row.targets) for row in rows] == [100] * 10
