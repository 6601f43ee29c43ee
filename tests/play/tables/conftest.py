import pytest
from support.club import DAY, play


@pytest.fixture
def term(club):
    """Three lessons a week apart, the last on twelve tiles and without Bob. With each one's report."""
    teacher, ann, bob = club.table("Ms Lee", "Ann", "Bob", kind="class", turns=3)
    reports = []
    for week in range(3):
        if week == 2:
            teacher.do("to_lobby")
            teacher.do("change", name="tiles", value="12")
        teacher.do("new_game")
        play([ann] if week == 2 else [ann, bob], choice=-week)
        teacher.do("end_lesson")
        reports.append(teacher.view["report"])
        club.wait(7 * DAY)
    return teacher, ann, bob, reports
