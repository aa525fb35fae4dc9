"""The lessons' pages, and the two questions that a lesson asks about the learner's run."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from flask import Blueprint, Response, render_template
from pydantic import Field
from typing_extensions import TypedDict

from honeygrid.errors import Input
from honeygrid.store.library import NotFoundError
from honeygrid.teaching.lessons import Course, Lesson, load_course
from honeygrid.teaching.lessons.commands import View
from honeygrid.teaching.lessons.cover import cover_svg
from honeygrid.teaching.lessons.expressions import fill
from honeygrid.teaching.lessons.lesson import Step
from honeygrid.teaching.lessons.loading import blaming
from honeygrid.teaching.lessons.marking import WedgeMark, mark_wedges, read_guess
from honeygrid.teaching.lessons.scene import Scene
from honeygrid.teaching.lessons.telling import Opening, Outcome, is_done, opening, outcome
from honeygrid.web.context import library, options
from honeygrid.web.endpoint import endpoint
from honeygrid.web.runs_api import Index

blueprint = Blueprint("lessons", __name__)

# All that the page is told of a step beforehand. It holds no answers.
OUTLINE: dict[str, Any] = {
    **dict.fromkeys(("title", "start", "setup", "view", "point"), True),
    "predict": {"unit"},
    "task": {"controls", "button", "press", "help", "wedges"},
}
Typed = Annotated[str, Field(max_length=60)]


class Standing(Input):
    run: Annotated[str, Field(description="The id of the learner's run", max_length=60)]
    step: Annotated[Index, Field(description="Counted from 0")]
    view: View = "q"
    sweep: Index = 0


class Attempt(Standing):
    began: Annotated[tuple[Index, Index], Field(description="The step's first moment and line")]
    guess: Annotated[Typed | None, Field(description="A number, or a choice's index")] = None
    wedges: Annotated[list[Typed], Field(min_length=4, max_length=4)] = [""] * 4
    reveal: Annotated[bool, Field(description="Explain now, whether it is done or not")] = False


class Checked(TypedDict):
    progress: str
    wedges: list[WedgeMark]
    outcome: Outcome | None


@blueprint.get("/lessons")
def index() -> str:
    return render_template("lessons.html", course=_course())


@blueprint.get("/lessons/<name>")
def page(name: str) -> str:
    course = _course()
    lesson, names = _lesson(course, name), list(course.lessons)
    steps = [step.model_dump(include=OUTLINE, exclude_none=True) for step in lesson.steps]
    number = names.index(name) + 1
    return render_template(
        "lesson.html",
        lesson=lesson,
        number=number,
        course=course,
        following=names[number] if number < len(names) else None,
        outline={"name": name, "title": lesson.title, "steps": steps},
    )


@blueprint.get("/lessons/<name>/cover.svg")
def cover(name: str) -> Response:
    picture = cover_svg(_lesson(_course(), name))
    return Response(picture, mimetype="image/svg+xml", headers={"Cache-Control": "max-age=3600"})


@endpoint(blueprint, "POST", "/api/lessons/<name>/open")
def open_step(name: str, body: Standing) -> Opening:
    """A step's text and question, with their figures filled in."""
    with _staged(name, body, None) as (step, scene):
        return opening(step, scene)


@endpoint(blueprint, "POST", "/api/lessons/<name>/check")
def check_step(name: str, body: Attempt) -> Checked:
    """How far the learner has come with a step's task, and once it is done, the explanation."""
    predict = _step(_lesson(_course(), name), body.step).predict
    if predict and body.guess:
        read_guess(predict, body.guess)  # outside the block, as a slip here is not the lesson's
    with _staged(name, body, body.began) as (step, scene):
        tile = step.task and step.task.wedges
        marks = mark_wedges(tile, None if body.reveal else body.wedges, scene) if tile else []
        done = all(mark["right"] for mark in marks) if tile else body.reveal or is_done(step, scene)
        return Checked(
            progress=fill(step.task.progress, scene) if step.task else "",
            wedges=marks,
            outcome=outcome(step, body.guess, scene) if done else None,
        )


def _course() -> Course:
    return load_course(options().lesson_dirs)


def _lesson(course: Course, name: str) -> Lesson:
    if name not in course.lessons:
        raise NotFoundError("There is no such lesson. The Lessons page lists those that there are.")
    return course.lessons[name]


def _step(lesson: Lesson, index: int) -> Step:
    if index >= len(lesson.steps):
        raise NotFoundError("This lesson has no such step. Reload the page.")
    return lesson.steps[index]


@contextmanager
def _staged(name: str, at: Standing, began: tuple[int, int] | None) -> Iterator[tuple[Step, Scene]]:
    course = _course()
    lesson, run = _lesson(course, name), library().copy_of(at.run)
    step = _step(lesson, at.step)
    with blaming(f"{course.files[name]}: step {at.step + 1}"):
        yield step, Scene(run, lesson.figures, began or (run.moment, run.line), at.view, at.sweep)
