"""Lessons: data files that ask for a prediction, watch a run, and explain it with its numbers."""

from honeygrid.teaching.lessons.lesson import Lesson
from honeygrid.teaching.lessons.loading import Course, load_course, read_lesson
from honeygrid.teaching.lessons.rehearsal import rehearse

__all__ = ["Course", "Lesson", "load_course", "read_lesson", "rehearse"]
