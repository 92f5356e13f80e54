"""The kinds of packet, in the order in which they are asked. Each builds on the answers to those before it."""

from recallboard.review.packet import Task
from recallboard.review.tasks.compare import CompareTask
from recallboard.review.tasks.draft import DraftTask
from recallboard.review.tasks.group import GroupTask
from recallboard.review.tasks.read import ReadTask
from recallboard.review.tasks.week import WeekTask

TASKS: dict[str, Task] = {task.name: task for task in (ReadTask(), GroupTask(), CompareTask(), WeekTask(), DraftTask())}
