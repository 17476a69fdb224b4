from got.errors import Unread
from got_tasks.polynomial.goals import goal_of


def read(text):
    try:
        return goal_of(text)
    except Exception as e:
        raise Unread(str(e))
